//! Tells the three formats apart.

use adit_world::Model;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{litematic, mcedit, nbt, sponge};
use crate::{Error, Result};

/// Fields that only one of the formats has.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Marks {
    regions: Option<IgnoredAny>,
    data: Option<IgnoredAny>,
}

/// Reads a Sponge schematic of version 1 to 3, a Litematica file or an MCEdit schematic, whichever the content is.
/// Its lowest corner is at the origin.
///
/// Every block keeps its whole name, such as `minecraft:oak_stairs[facing=east]`, and gets the shape and the material
/// of its family: see [`block`](super::block). MCEdit's numbers become the names of Minecraft 1.16. Entities, block
/// entities and biomes are left out.
///
/// # Errors
/// If the file is damaged or all air, unpacks to over 1 GiB, nests over 512 levels deep, or has over 2^28 cells or
/// 4,096 regions.
pub fn read(file: &[u8]) -> Result<Model> {
    let nbt = nbt::unpack(file)?;
    let model = match nbt::parse(&nbt)? {
        Marks { regions: Some(_), .. } => litematic::read(&nbt)?,
        Marks { data: Some(_), .. } => mcedit::read(&nbt)?,
        _ => sponge::read(&nbt)?,
    };
    if model.chunks().len() == 0 {
        return Err(Error::unusable("the schematic holds only air"));
    }
    Ok(model)
}
