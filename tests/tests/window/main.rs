//! The game in a real window, driven by keyboard and mouse.

mod editor;
mod menus;
mod playing;
