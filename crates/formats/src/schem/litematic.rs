//! Litematica's files: named regions, each with a palette and its indices packed into 64-bit words.

use std::collections::BTreeMap;

use adit_world::{CellBox, Model};
use fastnbt::borrow::LongArray;
use glam::{I64Vec3, IVec3, i64vec3};
use serde::Deserialize;

use super::cells::{fill, register};
use super::{MAX_CELLS, malformed, name, nbt, versions};
use crate::{Error, Result};

const MAX_REGIONS: u64 = 4096;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Litematic<'a> {
    minecraft_data_version: Option<u32>,
    #[serde(borrow)]
    regions: BTreeMap<String, Region<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Region<'a> {
    /// One of its corner cells.
    position: Vector,
    /// Negative where it lies on the lower side of that corner. The cells start at its lowest corner all the same.
    size: Vector,
    block_state_palette: Vec<State>,
    #[serde(borrow)]
    block_states: LongArray<'a>,
}

#[derive(Clone, Copy, Deserialize)]
struct Vector {
    x: i32,
    y: i32,
    z: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct State {
    name: String,
    #[serde(default)]
    properties: BTreeMap<String, String>,
}

pub(super) fn read(nbt: &[u8]) -> Result<Model> {
    let file: Litematic = nbt::parse(nbt)?;
    Error::check_limit("regions", file.regions.len(), MAX_REGIONS)?;
    let regions: Vec<_> = file.regions.values().filter(|region| region.volume() > 0).collect();
    let volume = regions.iter().fold(0_u64, |sum, region| sum.saturating_add(region.volume()));
    Error::check_limit("cells", volume, MAX_CELLS)?;
    let origin = regions.iter().map(|region| region.lowest_corner()).fold(I64Vec3::MAX, I64Vec3::min);

    let mut model = Model::new();
    for region in regions {
        let min = region.lowest_corner() - origin;
        let max = min + I64Vec3::from(region.size).abs() - 1;
        if !CellBox::WORLD.contains_point(max.as_dvec3()) {
            return Err(adit_world::Error::OutOfRange(max.as_dvec3()).into());
        }
        let [min, max]: [IVec3; 2] = [min, max].map(|corner| corner.as_ivec3());
        region.fill(
            &mut model,
            CellBox::new(min, max),
            file.minecraft_data_version.unwrap_or(versions::V1_12),
        )?;
    }
    Ok(model)
}

impl Region<'_> {
    fn volume(&self) -> u64 {
        let sides = I64Vec3::from(self.size).to_array();
        sides.into_iter().fold(1, |volume, side| volume.saturating_mul(side.unsigned_abs()))
    }

    fn lowest_corner(&self) -> I64Vec3 {
        I64Vec3::from(self.position) + (I64Vec3::from(self.size) + 1).min(I64Vec3::ZERO)
    }

    fn fill(&self, model: &mut Model, cells: CellBox, version: u32) -> Result<()> {
        let mut blocks = Vec::new();
        for state in &self.block_state_palette {
            blocks.push(register(model, &name::joined(&state.name, &state.properties), version)?);
        }
        // Indices start at the lowest bit, and run on from one word into the next.
        let bits = blocks.len().next_power_of_two().ilog2().max(2);
        let (mut words, mut held, mut held_bits) = (self.block_states.iter(), 0_u128, 0);
        fill(model, cells, |_| {
            if held_bits < bits {
                let word = words.next().ok_or_else(|| malformed("it has fewer blocks than cells"))?;
                held |= u128::from(word as u64) << held_bits;
                held_bits += 64;
            }
            let index = held as usize & ((1 << bits) - 1);
            held >>= bits;
            held_bits -= bits;
            blocks.get(index).copied().ok_or_else(|| malformed("it uses a block that is not in its palette"))
        })
    }
}

impl From<Vector> for I64Vec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        i64vec3(x.into(), y.into(), z.into())
    }
}
