//! The game in a real window, driven by keyboard and mouse.

mod challenges;
mod desktop;
mod drivers;
mod editor;
mod feedback;
mod importing;
mod menus;
mod playing;
