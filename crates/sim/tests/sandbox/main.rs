//! Commands, undo, the player, the live mode and airflow, through the public API.

mod airflow;
mod carrying;
mod challenges;
mod commands;
mod extending;
mod gas;
mod land;
mod live;
mod matter;
mod own_blocks;
mod player;
mod saving;
mod serialized;
mod shapes;
mod simulation;
mod structures;
mod undo;
mod walls;
mod works;

use adit_sim::command::Undo;
use adit_sim::{Command, Error, Sim};
use adit_world::{Terrain, World};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn flat() -> Sim {
    Sim::new(World::new(Terrain::flat(0)))
}

fn empty() -> Sim {
    Sim::new(World::new(Terrain::empty()))
}

/// Runs a script command, and gives its reply as a script would see it.
fn attempt(sim: &mut Sim, command: &Value) -> Result<Value, Error> {
    let reply = sim.apply(Command::from_json(&command.to_string())?)?;
    Ok(serde_json::to_value(reply).unwrap())
}

#[track_caller]
fn ask(sim: &mut Sim, command: Value) -> Value {
    attempt(sim, &command).unwrap()
}

/// Lets `ticks` pass after each step.
fn undo_everything(sim: &mut Sim, ticks: u64) {
    loop {
        match sim.apply(Undo::new()) {
            Ok(_) => _ = ask(sim, json!({"op": "tick", "count": ticks})),
            Err(error) => return assert_eq!(error, Error::NothingToUndo),
        }
    }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}
