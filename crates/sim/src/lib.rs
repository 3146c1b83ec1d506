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
//! | run components and systems of your own | [`Sim::register`], [`Sim::add_system`], [`Sim::entities_mut`] |
//! | have the game draw an entity | [`Transform`], [`Cuboid`] |
//! | move an entity among blocks and structures | [`Collider`], [`Surroundings::slide`], [`Sim::sweep`] |
//! | drive it from a game's frame loop | [`Sim::go_live`], [`Sim::submit`], [`Sim::poll`], [`Sim::take_changes`] |
//!
//! [`adit_world`] and [`structure`] are re-exported, so this one dependency is enough. The versions of
//! the re-exported [`glam`] and [`hecs`] are part of this crate's API.

mod blueprint;
mod census;
mod changes;
pub mod command;
mod components;
mod edit;
mod entity_id;
mod error;
mod host;
mod json;
mod ledger;
mod physics;
mod systems;
mod tools;

pub use adit_mesher::structure;
pub use {adit_world, glam, hecs};

pub use blueprint::{Blueprint, Machines};
pub use changes::Changes;
pub use command::Command;
pub use command::reply::{Description, Hit, Listing, Reply};
pub use components::{Collider, Cuboid, Paint, Transform};
pub use entity_id::EntityId;
pub use error::{Error, ErrorCode, Result};
pub use host::{Event, SaveStatus, Sim, Task, Ticket};
pub use ledger::{Component, Transient};
pub use systems::Surroundings;
pub use systems::air::gas::{Gas, Wisp};
pub use systems::air::{Airflow, AirflowSolver, Airway, FanDuty, Passage, Stretch};
pub use systems::challenge::{Attempt, GoalProgress, Outcome, Progress};
pub use systems::dynamics::{Body, Motion};
pub use systems::player::{Player, Steering};
pub use systems::works::{CartStatus, Drive, PumpStatus, SeepStatus, WorksReport};

/// The length of a tick: the simulation runs at a fixed 60 Hz.
pub const TICK_SECONDS: f64 = 1.0 / 60.0;

/// In m/s², for machines and the flow of water.
const EARTH_GRAVITY: f64 = 9.81;

/// The most ticks that one command may run: over four hours of the world's time.
pub const MAX_TICKS: u64 = 1_000_000;
