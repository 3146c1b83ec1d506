//! The player's record in the world file.

use adit_world::{CellBox, Record};
use glam::DVec3;

use super::Player;
use crate::{Error, Result};

const KIND: &str = "player";
const VERSION: u32 = 1;

impl Player {
    /// Position, velocity and facing as nine little-endian `f64`, then a byte of flags.
    pub(crate) fn to_record(self) -> Record {
        let numbers =
            [self.position, self.velocity, self.facing].into_iter().flat_map(|vector| vector.to_array());
        let flags = u8::from(self.is_on_ground) | u8::from(self.is_flying) << 1;
        Record::new(KIND, "", VERSION, numbers.flat_map(f64::to_le_bytes).chain([flags]).collect())
    }

    /// `None` if no player was saved.
    pub(crate) fn from_records(records: &[Record]) -> Result<Option<Self>> {
        let read = |record| Self::from_record(record).ok_or_else(|| Error::unreadable(record));
        records.iter().find(|record| record.kind == KIND).map(read).transpose()
    }

    fn from_record(record: &Record) -> Option<Self> {
        let (numbers, &[flags]) = record.bytes.as_chunks::<8>() else { return None };
        let numbers = <[_; 9]>::try_from(numbers).ok()?.map(f64::from_le_bytes);
        let [position, velocity, facing] = [0, 3, 6].map(|at| DVec3::from_slice(&numbers[at..]));
        let is_sound = CellBox::WORLD.grown(1).contains_point(position) && velocity.length() < 1000.0;
        (record.version == VERSION && is_sound).then_some(Self {
            velocity,
            facing: facing.normalize_or(DVec3::NEG_Z),
            is_on_ground: flags & 1 != 0,
            is_flying: flags & 2 != 0,
            ..Self::new(position)
        })
    }
}
