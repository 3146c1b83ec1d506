//! The game in a real window, driven by keyboard and mouse.

mod menus;
mod playing;
