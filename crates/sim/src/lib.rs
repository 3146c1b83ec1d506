//! A voxel sandbox without a window: commands with undo, a crash-safe world file, a player,
//! falling rock, water, structures and airflow, on [`hecs`].
//!
//! ```
//! use adit_sim::adit_world::{Terrain, World, blocks};
//! use adit_sim::command::{Fill, Undo};
//! use adit_sim::{Sim, glam::ivec3};
//!
//! let mut sim = Sim::new(World::new(Terrain::flat(0)));
//! let reply = sim.apply(Fill::new(ivec3(0, 0, 0), ivec3(9, 2, 0), "brick"))?;
//! assert_eq!(reply.changed(), 30);
//!
//! sim.apply(Undo::new())?;
//! assert_eq!(sim.world().get(ivec3(4, 1, 0))?, blocks::AIR);
//! # Ok::<(), adit_sim::Error>(())
//! ```
//!
//! [`Sim::create`] and [`Sim::open`] keep the same sandbox in a file.
//!
//! | To | Use |
//! |---|---|
//! | change anything, or ask about it | [`Sim::apply`] and the types in [`command`] |
//! | read blocks and structures | [`Sim::world`], [`Sim::structures`] |
//! | run components and systems of your own | [`Sim::entities_mut`], [`Sim::tick`] |
//! | drive it from a game's frame loop | [`Sim::go_live`], [`Sim::submit`], [`Sim::poll`], [`Sim::take_changes`] |
//!
//! [`adit_world`] and [`structure`] are re-exported, so this one dependency is enough. The versions of
//! the re-exported [`glam`] and [`hecs`] are part of this crate's API.

mod airflow;
pub mod command;
mod dynamics;
mod error;
mod history;
mod player;
mod reply;
mod saver;
mod sim;
mod state;
mod streaming;
mod structures;
mod sweep;
mod task;
mod voxel_edit;

pub use adit_mesher::structure;
pub use {adit_world, glam, hecs};

pub use airflow::{Airflow, Airway, FanDuty, Stretch};
pub use command::Command;
pub use dynamics::{Body, Motion};
pub use error::{Error, ErrorCode, Result};
pub use player::{Player, Steering};
pub use reply::{Description, Hit, Listing, Reply};
pub use saver::SaveStatus;
pub use sim::{Changes, Event, Sim};
pub use task::Task;

/// The length of a tick: the simulation runs at a fixed 60 Hz.
pub const TICK_SECONDS: f64 = 1.0 / 60.0;

/// The most ticks that one command may run: over four hours of the world's time.
pub const MAX_TICKS: u64 = 1_000_000;
