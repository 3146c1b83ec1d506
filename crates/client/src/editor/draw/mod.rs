//! Drawing structures: the tools, where their points go, and what those would build.

mod aim;
mod drawing;
mod options;
mod plan;
mod preview;
mod tool;

pub(super) use drawing::Drawing;
pub(super) use options::Options;
pub(crate) use tool::DrawTool;
