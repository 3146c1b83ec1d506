//! Models as serde sees them, so that a paste can be sent elsewhere. This is no part of the world format.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::registry::BUILT_IN;
use crate::{Block, BlockId, CellBox, Chunk, Error, Model, Opacity, Result, Shape, Style};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FlatModel {
    /// The lowest and the highest cell.
    frame: Option<[IVec3; 2]>,
    /// Those that are not built in.
    blocks: Vec<FlatBlock>,
    styles: Vec<Style>,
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
    /// Its place among the model's `styles`.
    style: Option<usize>,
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
        // Pictures are large, so only those in use go along.
        let mut is_used = vec![false; self.registry().id_count()];
        for (_, chunk) in self.chunks() {
            chunk.for_each_run(|id, _| {
                if let Some(is_used) = is_used.get_mut(usize::from(id)) {
                    *is_used = true;
                }
            });
        }
        let mut styles = Vec::new();
        let mut place_of = |style: &Style| {
            styles.iter().position(|known| known == style).unwrap_or_else(|| {
                styles.push(style.clone());
                styles.len() - 1
            })
        };
        let blocks = self.registry().iter_from(BUILT_IN.len());
        let blocks = blocks.filter(|&(id, block)| is_used[usize::from(id)] || !block.is_defined()).map(
            |(id, block)| FlatBlock {
                id,
                name: block.name().to_owned(),
                color: block.color,
                shape: block.shape.name().to_owned(),
                opacity: block.opacity,
                look: block.look,
                style: block.style().filter(|_| block.is_defined()).map(|style| place_of(style)),
                material: block.material.as_deref().map(Into::into),
                source_version: block.source_version,
                emission: block.emission,
                falls: block.falls,
            },
        );
        let blocks = blocks.collect();
        let chunks = self.chunks().map(|(pos, chunk)| {
            let mut runs = Vec::new();
            chunk.for_each_run(|id, length| runs.push((id, length as u16)));
            FlatChunk { at: IVec3::new(pos.x, pos.y, pos.z), runs }
        });
        let frame = self.frame().map(|frame| [frame.min(), frame.max()]);
        FlatModel { frame, blocks, styles, chunks: chunks.collect() }.serialize(serializer)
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
    let styles: Vec<_> = flat.styles.into_iter().map(Arc::new).collect();
    for FlatBlock {
        id,
        name,
        color,
        shape,
        opacity,
        look,
        style,
        material,
        source_version,
        emission,
        falls,
    } in flat.blocks
    {
        let shape =
            Shape::from_name(&shape).ok_or_else(|| Error::Invalid(format!("{shape:?} is no shape")))?;
        let plain = Block::named(name, color).with_shape(shape);
        let style = style.and_then(|place| styles.get(place)).cloned();
        let material = material.map(Into::into);
        let block = look.map_or(plain.clone(), |look| plain.with_look(look)).glowing(emission);
        ids.insert(
            id,
            model.register(Block { color, opacity, style, material, source_version, falls, ..block })?,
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
