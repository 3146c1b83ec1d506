//! Making a world from the choices that the command line and the menu share.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use adit_formats::Elevations;
use adit_sim::command::Batch;
use adit_sim::{Command, Sim};
use adit_world::Terrain;
use anyhow::{Result, ensure};

use crate::exchange::HeightmapChoices;
use crate::{challenges, first_view, interrupt};

/// The key of the note that marks the demo's world.
pub(crate) const DEMO_NOTE: &str = "demo";

/// How to make a world.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "A new world")]
pub(crate) struct Recipe {
    /// The same seed gives the same terrain [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// What the world starts as [default: natural]
    #[arg(long, value_enum)]
    pub terrain: Option<Landscape>,
    /// Raise flat terrain by this many blocks; its grass is at y = H - 1
    #[arg(long, value_name = "H", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-8191..=8190))]
    pub ground_height: Option<i32>,
    /// A working mine that shows all that Adit does
    #[arg(long, conflicts_with_all = ["seed", "terrain", "ground_height"])]
    pub demo: bool,
    /// Start a challenge: fumes, short-circuit, recirculation, flood, haul or gold, or a script of your own
    #[arg(long, value_name = "NAME", conflicts_with = "demo")]
    pub challenge: Option<String>,
    #[command(flatten)]
    pub heightmap: HeightmapChoices,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Landscape {
    /// Plains, forests, mountains, sea and caves
    Natural,
    /// Grass on stone
    Flat,
    /// Nothing but air
    Empty,
}

impl Recipe {
    /// Makes the world file and opens it.
    pub fn create(&self, path: &Path) -> Result<Sim> {
        self.create_on(path, self.heightmap.read()?.as_ref())
    }

    /// As [`Self::create`], for a caller that has read the heightmap to report on it.
    pub fn create_on(&self, path: &Path, elevations: Option<&Elevations>) -> Result<Sim> {
        // It takes more than one commit, and a signal must not leave half a world.
        interrupt::defer();
        if self.demo {
            return create_demo(path);
        }
        if let Some(name) = &self.challenge {
            let chooses_terrain =
                self.seed.is_some() || self.terrain.is_some() || self.ground_height.is_some();
            return challenges::create(path, name, chooses_terrain.then(|| self.to_terrain()).transpose()?);
        }
        let Some(elevations) = elevations else { return Ok(Sim::create(path, self.to_terrain()?)?) };
        let terrain = Terrain::heightmap(elevations.heightmap.clone(), self.seed.unwrap_or(0));
        let turn = first_view::towards_open_ground(&terrain);
        let mut sim = Sim::create(path, terrain)?;
        sim.apply(turn)?;
        Ok(sim)
    }

    /// What to tell a user who gave a seed to terrain that has none.
    pub fn warning(&self) -> Option<&'static str> {
        let is_unused = self.seed.is_some() && self.landscape() != Landscape::Natural;
        is_unused.then_some("--seed is not used, since flat and empty terrain are always the same")
    }

    fn landscape(&self) -> Landscape {
        let default = if self.ground_height.is_some() { Landscape::Flat } else { Landscape::Natural };
        self.terrain.unwrap_or(default)
    }

    fn to_terrain(&self) -> Result<Terrain> {
        let landscape = self.landscape();
        ensure!(
            self.ground_height.is_none() || landscape == Landscape::Flat,
            "--ground-height is for flat terrain"
        );
        Ok(match landscape {
            // Six digits are easy to pass on.
            Landscape::Natural => {
                Terrain::natural(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000))
            }
            Landscape::Flat => Terrain::flat(self.ground_height.unwrap_or(0)),
            Landscape::Empty => Terrain::empty(),
        })
    }
}

fn create_demo(path: &Path) -> Result<Sim> {
    let lines = adit_assets::DEMO_SCRIPT.lines().filter(|line| !line.is_empty());
    let commands = lines.map(Command::from_json).collect::<Result<Vec<_>, _>>()?;
    let mut sim = Sim::create(path, Terrain::natural(adit_assets::DEMO_SEED))?;
    sim.set_note(DEMO_NOTE, []);
    sim.apply(Batch::new(commands))?;
    drop(sim);
    // Opened afresh, so that the player's first undo does not take the mine away.
    Ok(Sim::open(path)?)
}

/// Any 64-bit number, with or without a sign.
pub(crate) fn seed(text: &str) -> Result<u64, String> {
    text.parse()
        .or_else(|_| text.parse().map(i64::cast_unsigned))
        .map_err(|_| "expected a whole number".into())
}
