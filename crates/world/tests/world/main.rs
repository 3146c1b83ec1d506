//! Edits, rays and the world file, through the public API.
#![cfg(feature = "store")]

mod edits;
mod file;
mod generators;
mod rays;
mod safety;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}
