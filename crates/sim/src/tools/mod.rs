//! What a builder's tools do to the blocks of a world.

mod boxes;
mod canvas;
mod flood;
mod ground;
mod sculpt;
mod trees;

pub(crate) use self::boxes::{clear_carved, clear_outside, hollow, walls};
pub(crate) use self::flood::{FLOOD_REACH, flood};
pub(crate) use self::ground::Disc;
pub(crate) use self::sculpt::{Sculpting, sculpt};
pub(crate) use self::trees::plant;
