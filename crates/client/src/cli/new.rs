//! `adit new`.

use std::fmt;
use std::path::PathBuf;

use adit_formats::Elevations;
use anyhow::Result;
use serde::Serialize;

use super::arguments;
use super::report::{Output, warn};
use crate::creation::Recipe;

/// Make a world, never over an existing file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit new hills.adit --seed 7
  adit new mine.adit --demo
  adit new first.adit --challenge fumes
  adit new alps.adit --heightmap alps.png --cell-size 30 --height-range 450,4810")]
pub(super) struct Args {
    /// The file to make; its name ends in .adit
    #[arg(value_parser = arguments::world_path)]
    world: PathBuf,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    world: String,
    seed: u64,
    #[serde(flatten)]
    heightmap: Option<HeightmapReport>,
}

#[derive(Serialize)]
struct HeightmapReport {
    size: [u32; 2],
    min: f64,
    max: f64,
    void_cells: u64,
    /// The world's x and z at the north-west corner.
    origin: [f64; 2],
    cell_size: [f64; 2],
    warnings: Vec<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let elevations = args.recipe.heightmap.read()?;
    let sim = args.recipe.create_on(&args.world, elevations.as_ref())?;
    args.recipe.warning().iter().for_each(warn);
    elevations.iter().flat_map(|elevations| &elevations.warnings).for_each(warn);
    args.output.print(&Report {
        world: args.world.display().to_string(),
        seed: sim.world().terrain().seed(),
        heightmap: elevations.map(HeightmapReport::from),
    })
}

impl From<Elevations> for HeightmapReport {
    fn from(Elevations { heightmap, min, max, void_cells, warnings, .. }: Elevations) -> Self {
        let (origin, cell_size) = (heightmap.origin().into(), heightmap.cell_size().into());
        Self { size: heightmap.size().into(), min, max, void_cells, origin, cell_size, warnings }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(map) = &self.heightmap {
            let ([columns, rows], [width, depth], [x, z]) = (map.size, map.cell_size, map.origin);
            writeln!(
                f,
                "samples  {columns} x {rows}, from {} to {}; {} voids filled",
                map.min as f32, map.max as f32, map.void_cells
            )?;
            writeln!(f, "cells    {width:.2} x {depth:.2} m, from x = {x:.0}, z = {z:.0}")?;
        }
        write!(f, "Made {0}. Play it with: adit {0}", self.world)
    }
}
