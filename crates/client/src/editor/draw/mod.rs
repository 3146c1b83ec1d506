//! Drawing structures: the tools, where their points go, and what those would build.

mod aim;
mod attach;
mod drawing;
mod icon;
mod options;
mod preview;
mod tool;

pub(super) use drawing::{Drawing, Next};
pub(crate) use icon::Icon;
pub(super) use options::Options;
pub(super) use tool::{Clicks, Footing, Size, Tape, Tool};
