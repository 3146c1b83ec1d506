//! Drawing structures.

mod tool;

pub(crate) use tool::DrawTool;
