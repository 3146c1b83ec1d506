//! Structures as records of the world file.
//!
//! The types that are saved are their own, in `saved`, so that no change to the components can alter a
//! saved world.

mod convert;
mod saved;

use adit_mesher::structure::{Cable, CableChain, Structure};
use adit_world::Record;
use glam::DVec3;

/// The kind of a structure's record. Its id is the structure's, and its bytes are JSON.
pub(in crate::systems) const STRUCTURE: &str = "structure";
/// The kind of the record of where a cable's joints are.
pub(in crate::systems) const CHAIN: &str = "cable-joints";

/// The version and the bytes of its record.
pub(in crate::systems) fn write_structure(structure: &Structure) -> (u32, Vec<u8>) {
    let saved = convert::to_saved(structure);
    let bytes = serde_json::to_vec(&saved).expect("the saved types hold no maps");
    (saved.version(), bytes)
}

pub(in crate::systems) fn read_structure(record: &Record) -> Option<Structure> {
    match record.version {
        1..=saved::Structure::LATEST_VERSION => {
            convert::from_saved(record.id.as_str().into(), serde_json::from_slice(&record.bytes).ok()?)
        }
        _ => None,
    }
}

/// One byte that is 1 if the cable sleeps, then x, y and z of each joint as little-endian f64.
pub(in crate::systems) fn write_chain(chain: &CableChain) -> (u32, Vec<u8>) {
    let joints = chain.points().into_iter().flat_map(|point| point.to_array()).flat_map(f64::to_le_bytes);
    (1, [u8::from(chain.is_asleep())].into_iter().chain(joints).collect())
}

pub(in crate::systems) fn read_chain(record: &Record, cable: &Cable) -> Option<CableChain> {
    let (&is_asleep, joints) = record.bytes.split_first().filter(|_| record.version == 1)?;
    let numbers: Vec<_> = joints.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect();
    let points: Vec<_> = numbers.as_chunks().0.iter().map(|&point| DVec3::from_array(point)).collect();
    let mut chain = CableChain::from_points(cable, &points).ok()?;
    if is_asleep == 1 {
        chain.sleep();
    }
    Some(chain)
}
