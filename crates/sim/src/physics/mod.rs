//! What stops a moving box.

mod chunks;
mod sweep;

pub(crate) use self::chunks::Chunks;
pub(crate) use self::sweep::{cells_inside, cells_swept, sweep, top_of_overlap};
