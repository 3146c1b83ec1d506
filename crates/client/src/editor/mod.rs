//! Drawing and reshaping structures with the mouse. Every change is a command to the sim.

mod actions;
mod commit;
mod drag;
mod draw;
mod frame;
mod handle;
mod help;
mod leg;
mod marks;
mod modes;
mod orbit;
mod panels;
mod parts;
mod pointer;
mod selection;
mod sight;
mod snap;
mod stoppings;
#[cfg(test)]
mod tests;
mod viewpoint;

pub(crate) use draw::DrawTool;
pub(crate) use frame::Frame;
pub(crate) use help::help;
pub(crate) use modes::Editor;
