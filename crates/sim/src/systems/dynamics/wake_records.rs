//! Pending work in the world file. docs/simulation.md gives the layout.

use adit_world::glam::IVec3;
use adit_world::{CellBox, ChunkPos, Record, RecordChanges};

use super::wakes::Wakes;
use crate::Error;
use crate::ledger::Ledger;

/// The kind of these records.
pub(crate) const WAKE_RECORDS: &str = "wake";
const VERSION: u32 = 1;

pub(super) fn save(wakes: &mut Wakes, records: &mut RecordChanges) {
    for (pos, woken) in wakes.take_unsaved() {
        let id = format!("{},{},{}", pos.x, pos.y, pos.z);
        match woken {
            Some(cells) => records.put(Record::new(WAKE_RECORDS, id, VERSION, encode(pos, cells))),
            None => records.delete(WAKE_RECORDS, &id),
        }
    }
}

/// Records that cannot be read go to `faults`.
pub(super) fn load(ledger: &mut Ledger, faults: &mut Vec<Error>) -> Wakes {
    let mut wakes = Wakes::default();
    for record in ledger.claim(WAKE_RECORDS) {
        match decode(&record) {
            Some((pos, cells)) => wakes.restore(pos, cells),
            None => faults.push(Error::unreadable(&record)),
        }
    }
    wakes
}

fn encode(pos: ChunkPos, cells: CellBox) -> Vec<u8> {
    [cells.min(), cells.max()]
        .map(|corner| (corner - pos.origin()).to_array().map(|axis| axis as u8))
        .concat()
}

fn decode(record: &Record) -> Option<(ChunkPos, CellBox)> {
    let axes: Vec<i32> = record.id.split(',').map(|axis| axis.parse().ok()).collect::<Option<_>>()?;
    let pos =
        Some(ChunkPos::from(IVec3::from_array(axes.try_into().ok()?))).filter(|pos| pos.is_in_world())?;
    let (&[min, max], []) = record.bytes.as_chunks::<3>() else { return None };
    let corner = |bytes: [u8; 3]| pos.origin() + IVec3::from(bytes.map(|axis| i32::from(axis as i8)));
    let (cells, reach) = (CellBox::new(corner(min), corner(max)), pos.cells().grown(1));
    (record.version == VERSION && reach.union(cells) == reach).then_some((pos, cells))
}
