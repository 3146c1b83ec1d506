//! The player's record in the world file.

use adit_world::{CellBox, Record};
use glam::DVec3;

use super::Player;

pub(super) const KIND: &str = "player";
pub(super) const VERSION: u32 = 1;

impl Player {
    /// Position, velocity and facing as nine little-endian `f64`, then a byte of flags.
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let numbers =
            [self.position, self.velocity, self.facing].into_iter().flat_map(|vector| vector.to_array());
        let flags = u8::from(self.is_on_ground) | u8::from(self.is_flying) << 1;
        numbers.flat_map(f64::to_le_bytes).chain([flags]).collect()
    }

    pub(super) fn from_record(record: &Record) -> Option<Self> {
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
