//! Drawing and reshaping structures with the mouse. Every change is a command to the sim.

mod actions;
mod adding;
mod commit;
mod drag;
mod draw;
mod form;
mod frame;
mod gizmo;
mod handle;
mod help;
mod icon;
mod joining;
mod kinds;
mod leg;
mod marks;
mod modes;
mod orbit;
mod outlines;
mod panels;
mod pointer;
mod reshape;
mod selection;
mod sight;
mod snap;
#[cfg(test)]
mod tests;
mod viewpoint;

pub(crate) use self::commit::explain;
pub(crate) use frame::Frame;
pub(crate) use help::help;
pub(crate) use icon::Icon;
pub(crate) use kinds::DrawTool;
pub(crate) use modes::Editor;
