//! Commands: planning them, making them on drafts, and the history that takes them back.

mod carry;
mod challenges;
mod draft;
mod entities;
mod execute;
mod fumes;
mod history;
mod job;
mod plan;
mod queries;
mod sandbox;
mod structures;
mod works;

pub(crate) use self::history::Direction;
pub(crate) use self::job::Finished;
pub(crate) use self::plan::Plan;
pub(crate) use self::queries::{hash, raycast};
pub(crate) use self::sandbox::Sandbox;
