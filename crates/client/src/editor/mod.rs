//! Drawing and reshaping structures with the mouse. Every change is a command to the sim.

mod actions;
mod commit;
mod drag;
mod draw;
mod frame;
mod handle;
mod help;
mod kinds;
mod leg;
mod marks;
mod modes;
mod orbit;
mod panels;
mod pointer;
mod selection;
mod sight;
mod snap;
#[cfg(test)]
mod tests;
mod viewpoint;

pub(crate) use self::commit::explain;
pub(crate) use draw::Icon;
pub(crate) use frame::Frame;
pub(crate) use help::help;
pub(crate) use kinds::DrawTool;
pub(crate) use modes::Editor;
