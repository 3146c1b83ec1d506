//! MCEdit's schematics, which WorldEdit and Schematica also wrote up to Minecraft 1.12: a number and four bits a cell.

use std::collections::BTreeMap;

use adit_world::Model;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cells::{cells_of, fill, register};
use super::numbered::Numbered;
use super::{malformed, nbt, versions};
use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    materials: Option<String>,
    width: Option<i32>,
    height: Option<i32>,
    length: Option<i32>,
    blocks: &'a [u8],
    data: &'a [u8],
    /// The next four bits of each number, two cells to a byte.
    add_blocks: Option<&'a [u8]>,
    /// The same in old files of Schematica, one cell to a byte.
    add: Option<&'a [u8]>,
    /// Marks a file of WorldEdit.
    #[serde(rename = "WEOffsetX")]
    world_edit_offset: Option<IgnoredAny>,
    #[serde(default)]
    schematica_mapping: BTreeMap<String, i32>,
    /// MCEdit's own table, from numbers to names.
    #[serde(default, rename = "BlockIDs")]
    block_ids: BTreeMap<String, String>,
}

pub(super) fn read(nbt: &[u8]) -> Result<Model> {
    let file: Schematic = nbt::parse(nbt)?;
    if let Some(edition) = file.materials.as_ref().filter(|&materials| materials != "Alpha") {
        return Err(Error::unusable(format!(
            "its blocks have the numbers of the {edition:?} edition; only those of the Java edition can be read"
        )));
    }
    let cells = cells_of([file.width, file.height, file.length])?;
    if (file.blocks.len().min(file.data.len()) as u64) < cells.volume() {
        return Err(malformed("it has fewer blocks than cells"));
    }
    let (mod_names, layer) = (file.mod_names(), (cells.size().x * cells.size().z) as usize);

    let (mut model, mut known, mut indices) = (Model::new(), FxHashMap::default(), 0..);
    fill(&mut model, cells, |model| {
        let index = indices.next().unwrap_or_default();
        let mut block = Numbered { id: file.id(index), data: file.data[index] & 15, other_half: 0 };
        if let Some(step) = block.step_to_other_half() {
            let other = index.checked_add_signed(step * layer as isize);
            let other = other.filter(|&other| (other as u64) < cells.volume() && file.id(other) == block.id);
            block.other_half = other.map_or(0, |other| file.data[other] & 15);
        }
        if let Some(&id) = known.get(&block) {
            return Ok(id);
        }
        let id = register(model, &block.name(mod_names.get(&block.id).copied()), versions::V1_16_5)?;
        known.insert(block, id);
        Ok(id)
    })?;
    Ok(model)
}

impl Schematic<'_> {
    fn id(&self, index: usize) -> u16 {
        let high = match (self.add_blocks, self.add) {
            (Some(pairs), _) => {
                // WorldEdit has the first of two cells in the low bits, and the other programs in the high ones.
                let is_low = index.is_multiple_of(2) == self.world_edit_offset.is_some();
                pairs.get(index / 2).map_or(0, |pair| if is_low { pair & 15 } else { pair >> 4 })
            }
            (None, bytes) => bytes.and_then(|bytes| bytes.get(index)).map_or(0, |byte| byte & 15),
        };
        u16::from_be_bytes([high, self.blocks[index]])
    }

    /// Minecraft's own numbers are fixed, but those of mods differ from world to world.
    fn mod_names(&self) -> BTreeMap<u16, &str> {
        let of_schematica = self.schematica_mapping.iter().map(|(name, &id)| (u16::try_from(id).ok(), name));
        let of_mcedit = self.block_ids.iter().map(|(id, name)| (id.parse().ok(), name));
        let all = of_schematica.chain(of_mcedit).filter_map(|(id, name)| Some((id?, name.as_str())));
        all.filter(|(_, name)| name.split_once(':').is_some_and(|(namespace, _)| namespace != "minecraft"))
            .collect()
    }
}
