//! Bodies in flight and pending work in the world file. docs/simulation.md gives the layouts.

use std::collections::BTreeMap;

use adit_world::glam::{DVec3, IVec3};
use adit_world::{CellBox, ChunkPos, Record, RecordChanges, World};

use super::bodies::{self, Body, Crater, Motion, Parts};
use super::journal::Cause;
use super::state::Dynamics;
use crate::Error;

const WAKE: &str = "wake";
const BODIES: &str = "bodies";
const VERSION: u32 = 1;

/// Serials to a record, so that a command which adds bodies need not write all the others again.
const PAGE: u64 = 4096;

impl Dynamics {
    /// Adds the records that have changed since the last call.
    pub(crate) fn save(&mut self, entities: &hecs::World, records: &mut RecordChanges) {
        for (pos, woken) in self.wakes.take_unsaved() {
            let id = format!("{},{},{}", pos.x, pos.y, pos.z);
            match woken {
                Some(cells) => records.put(Record::new(WAKE, id, VERSION, encode_wake(pos, cells))),
                None => records.delete(WAKE, &id),
            }
        }
        let Some(first_page) = self.bodies.unsaved_from.take().map(|serial| serial / PAGE) else { return };
        let mut pages = BTreeMap::<u64, Vec<u8>>::new();
        for parts in bodies::collect(entities, first_page * PAGE) {
            encode_body(parts, pages.entry(parts.0.serial / PAGE).or_default());
        }
        for page in self.bodies.saved_pages.split_off(&first_page) {
            records.delete(BODIES, &page.to_string());
        }
        for (page, bytes) in pages {
            self.bodies.saved_pages.insert(page);
            records.put(Record::new(BODIES, page.to_string(), VERSION, bytes));
        }
    }

    /// Takes the records that are its own. Those that it cannot read go to `faults`, and none of them is
    /// used. What was changed in `world` before is woken too.
    pub(crate) fn load(
        records: &[Record],
        world: &mut World,
        entities: &mut hecs::World,
        faults: &mut Vec<Error>,
    ) -> Self {
        let mut dynamics = Self::default();
        for record in records {
            let is_read = match record.kind.as_str() {
                WAKE | BODIES if record.version != VERSION => None,
                WAKE => decode_wake(&record.id, &record.bytes)
                    .map(|(pos, cells)| dynamics.wakes.restore(pos, cells)),
                BODIES => dynamics.load_bodies(record, world, entities),
                _ => Some(()),
            };
            faults.extend(is_read.is_none().then(|| Error::unreadable(record)));
        }
        let mut draft = dynamics.draft(world, entities);
        draft.wake_changes();
        dynamics.adopt(draft, world, entities);
        dynamics
    }

    fn load_bodies(&mut self, record: &Record, world: &World, entities: &mut hecs::World) -> Option<()> {
        let page: u64 = record.id.parse().ok().filter(|page| *page < i64::MAX as u64 / PAGE)?;
        // Even if it cannot be read, so that new bodies are not saved over it.
        self.bodies.next_serial = self.bodies.next_serial.max((page + 1) * PAGE);
        let mut rest = record.bytes.as_slice();
        let decoded = std::iter::from_fn(|| (!rest.is_empty()).then(|| decode_body(page, &mut rest, world)));
        decoded.collect::<Option<Vec<_>>>()?.into_iter().for_each(|parts| bodies::spawn(entities, parts));
        self.bodies.saved_pages.insert(page);
        Some(())
    }
}

fn encode_wake(pos: ChunkPos, cells: CellBox) -> Vec<u8> {
    [cells.min(), cells.max()]
        .map(|corner| (corner - pos.origin()).to_array().map(|axis| axis as u8))
        .concat()
}

fn decode_wake(id: &str, mut bytes: &[u8]) -> Option<(ChunkPos, CellBox)> {
    let axes: Vec<i32> = id.split(',').map(|axis| axis.parse().ok()).collect::<Option<_>>()?;
    let pos =
        Some(ChunkPos::from(IVec3::from_array(axes.try_into().ok()?))).filter(|pos| pos.is_in_world())?;
    let mut corner =
        || Some(pos.origin() + IVec3::from(take::<3>(&mut bytes)?.map(|axis| i32::from(axis as i8))));
    let (cells, reach) = (CellBox::new(corner()?, corner()?), pos.cells().grown(1));
    (bytes.is_empty() && reach.union(cells) == reach).then_some((pos, cells))
}

fn encode_body((body, motion, crater): Parts, bytes: &mut Vec<u8>) {
    bytes.extend(((body.serial % PAGE) as u16).to_le_bytes());
    bytes.extend(body.block.to_le_bytes());
    bytes.push(crater.is_some().into());
    let mut put = |numbers: &[f64]| numbers.iter().for_each(|number| bytes.extend(number.to_le_bytes()));
    put(&motion.position.to_array());
    put(&motion.velocity.to_array());
    if let Some(crater) = crater {
        put(&crater.centre.extend(crater.radius).to_array());
    }
}

fn decode_body(page: u64, bytes: &mut &[u8], world: &World) -> Option<Parts> {
    let number = |bytes: &mut &[u8]| take(bytes).map(f64::from_le_bytes);
    let vector = |bytes: &mut &[u8]| Some(DVec3::new(number(bytes)?, number(bytes)?, number(bytes)?));
    let place = u64::from(u16::from_le_bytes(take(bytes)?));
    let block = u16::from_le_bytes(take(bytes)?);
    let [kind] = take(bytes)?;
    let motion = Motion::new(vector(bytes)?, vector(bytes)?);
    let crater = match kind {
        0 if world.registry().get(block)?.falls() => None,
        1 => Some(Crater { centre: vector(bytes)?, radius: number(bytes)? }),
        _ => return None,
    };
    let is_sound = place < PAGE
        && CellBox::WORLD.contains_point(motion.position)
        && motion.velocity.abs().cmple(DVec3::splat(Motion::MAX_SPEED)).all()
        && crater.is_none_or(|crater| crater.region().is_ok());
    let body =
        Body { block, is_debris: crater.is_some(), serial: page * PAGE + place, cause: Cause::default() };
    is_sound.then_some((body, motion, crater))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}
