//! Models as serde sees them, so that a paste can be sent elsewhere. This is no part of the world format.

use std::collections::BTreeMap;

use glam::IVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::blocks::BUILT_IN;
use crate::{Block, BlockId, CellBox, Chunk, Error, Model, Opacity, Result, Shape};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FlatModel {
    /// The lowest and the highest cell.
    frame: Option<[IVec3; 2]>,
    /// Those that are not built in.
    blocks: Vec<FlatBlock>,
    chunks: Vec<FlatChunk>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FlatBlock {
    id: BlockId,
    name: String,
    color: [u8; 3],
    shape: String,
    opacity: Opacity,
    look: Option<BlockId>,
    texture: Option<String>,
    material: Option<String>,
    source_version: Option<u32>,
    emission: u8,
    falls: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FlatChunk {
    /// In chunks.
    at: IVec3,
    /// A block and how many cells hold it, in the order of [`cell_index`](crate::cell_index).
    runs: Vec<(BlockId, u16)>,
}

impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let blocks = self.registry().iter_from(BUILT_IN.len()).map(|(id, block)| FlatBlock {
            id,
            name: block.name().to_owned(),
            color: block.color,
            shape: block.shape.name().to_owned(),
            opacity: block.opacity,
            look: block.look,
            texture: block.texture.as_deref().map(Into::into),
            material: block.material.as_deref().map(Into::into),
            source_version: block.source_version,
            emission: block.emission,
            falls: block.falls,
        });
        let chunks = self.chunks().map(|(pos, chunk)| {
            let mut runs = Vec::new();
            chunk.for_each_run(|id, length| runs.push((id, length as u16)));
            FlatChunk { at: IVec3::new(pos.x, pos.y, pos.z), runs }
        });
        let frame = self.frame().map(|frame| [frame.min(), frame.max()]);
        FlatModel { frame, blocks: blocks.collect(), chunks: chunks.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        unflatten(FlatModel::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Any number of quarter turns, as 0 to 3.
pub(crate) fn quarter_turns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    Ok(i64::deserialize(deserializer)?.rem_euclid(4) as u8)
}

fn unflatten(flat: FlatModel) -> Result<Model> {
    let mut model = Model::new();
    let mut ids: BTreeMap<_, _> = model.registry().iter().map(|(id, _)| (id, id)).collect();
    for FlatBlock {
        id,
        name,
        color,
        shape,
        opacity,
        look,
        texture,
        material,
        source_version,
        emission,
        falls,
    } in flat.blocks
    {
        let shape =
            Shape::from_name(&shape).ok_or_else(|| Error::Invalid(format!("{shape:?} is no shape")))?;
        let plain = Block::named(name, color).with_shape(shape);
        let (texture, material) = (texture.map(Into::into), material.map(Into::into));
        let block = look.map_or(plain.clone(), |look| plain.with_look(look)).glowing(emission);
        ids.insert(
            id,
            model.register(Block { color, opacity, texture, material, source_version, falls, ..block })?,
        );
    }
    for FlatChunk { at, runs } in flat.chunks {
        let mut runs = runs.into_iter();
        let next_run = || {
            let (id, length) = runs.next().filter(|(_, length)| *length > 0)?;
            Some((*ids.get(&id)?, length.into()))
        };
        let chunk = Chunk::from_runs(next_run).filter(|_| runs.next().is_none());
        let fault = || Error::Invalid(format!("the runs of chunk {at} are not 32,768 cells of known blocks"));
        model.set_chunk(at.into(), chunk.ok_or_else(fault)?)?;
    }
    if let Some([min, max]) = flat.frame {
        model.set_frame(CellBox::new(min, max));
    }
    Ok(model)
}
