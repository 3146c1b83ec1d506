//! What every panel shares: egui in the window, the theme, common widgets and passing messages.

mod adapter;
mod notices;
mod tabbing;
pub(crate) mod theme;
pub(crate) mod widgets;

pub(crate) use adapter::Gui;
pub(crate) use notices::Notices;
