//! What the commands that change blocks do to a world.

use std::sync::Arc;

use adit_world::{CellBox, Chunk, Model, Patch, Placement, Region, Species, World, blocks, cell_index};
use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::Toggle;
use super::block_ref::BlockRef;
use crate::Result;
use crate::tools::{self, Disc, Sculpting};

/// Which cells of its shape a brush changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// All of them.
    #[default]
    All,
    /// Only those without a solid block: air, water and plants.
    Add,
    /// Only those with a solid block.
    Paint,
}

/// A checked edit that needs nothing but a world, and so can run on another thread.
#[derive(Clone, Debug)]
pub(crate) enum VoxelEdit {
    Brush { region: Region, block: BlockRef, replace: Option<BlockRef>, mode: Mode },
    Toggle(Toggle),
    Flatten { cells: CellBox, ground_height: u64 },
    Paste { model: Arc<Model>, placement: Placement },
    Sculpt { disc: Disc, sculpting: Sculpting },
    Plant { disc: Disc, species: Option<Species> },
    Flood { from: IVec3, level: i32 },
    Hollow { cells: CellBox, thickness: usize },
    Walls { cells: CellBox, block: BlockRef },
}

impl VoxelEdit {
    /// A box around all that it may change, if that is known without reading a large model.
    pub fn reach(&self) -> Option<CellBox> {
        match self {
            Self::Brush { region, .. } => Some(region.bounds()),
            Self::Toggle(toggle) => Some(toggle.reach()),
            Self::Flatten { cells, .. } | Self::Hollow { cells, .. } | Self::Walls { cells, .. } => {
                Some(*cells)
            }
            Self::Sculpt { disc, .. } | Self::Plant { disc, .. } => Some(disc.bounds()),
            Self::Flood { .. } => None,
            Self::Paste { model, .. } if model.chunks().len() > 64 => None,
            Self::Paste { model, placement } => placement.target(model.frame()?).ok(),
        }
    }

    /// On failure it may have registered a block: drop the world for a snapshot.
    pub fn apply(&self, world: &mut World) -> Result<Patch> {
        match self {
            Self::Brush { region, block, replace, mode } => {
                let id = block.resolve(world)?;
                let replace = replace.as_ref().map(|block| block.matches(world)).transpose()?;
                let registry = world.registry().clone();
                Ok(world.fill_where(region, id, |old| {
                    replace.as_ref().is_none_or(|ids| ids.binary_search(&old).is_ok())
                        && (*mode == Mode::All || (*mode == Mode::Paint) == registry.block(old).is_solid())
                })?)
            }
            Self::Toggle(toggle) => toggle.apply(world),
            Self::Flatten { cells, ground_height } => flatten(world, *cells, *ground_height),
            Self::Paste { model, placement } => Ok(world.paste(model, *placement)?),
            Self::Sculpt { disc, sculpting } => tools::sculpt(world, *disc, *sculpting),
            Self::Plant { disc, species } => tools::plant(world, *disc, *species),
            Self::Flood { from, level } => tools::flood(world, *from, *level),
            Self::Hollow { cells, thickness } => tools::hollow(world, *cells, *thickness),
            Self::Walls { cells, block } => {
                let id = block.resolve(world)?;
                tools::walls(world, *cells, id)
            }
        }
    }
}

fn flatten(world: &mut World, cells: CellBox, ground_height: u64) -> Result<Patch> {
    let surface = cells.min().y + ground_height.min(cells.size().y as u64) as i32 - 1;
    let layer = |y: i32| match surface - y {
        ..0 => blocks::AIR,
        0 => blocks::GRASS,
        1..=3 => blocks::DIRT,
        _ => blocks::STONE,
    };
    Ok(world.repaint(&cells.chunks().collect::<Vec<_>>(), |pos, chunk| {
        let part = cells.intersection(pos.cells())?;
        if part == pos.cells() && layer(part.min().y) == layer(part.max().y) {
            return Some(Chunk::uniform(layer(part.min().y)));
        }
        let mut ids = chunk.to_cells();
        part.rows().for_each(|row| ids[cell_index(row)..][..part.size().x as usize].fill(layer(row.y)));
        Some(Chunk::from_cells(&ids))
    })?)
}
