//! Drawing structures: where the points of a tool go, and what those would build.

mod aim;
mod attach;
mod drawing;
mod options;
mod preview;

pub(super) use drawing::Drawing;
pub(super) use options::Options;
