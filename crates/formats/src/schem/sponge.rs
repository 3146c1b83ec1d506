//! Sponge's schematics, versions 1 to 3: a palette of names, and a varint for each cell.

use std::collections::BTreeMap;

use adit_world::{BlockId, Model};
use fastnbt::borrow::ByteArray;
use serde::Deserialize;

use super::cells::{cells_of, fill, register};
use super::{malformed, nbt, own_names, stand_ins, versions};
use crate::{Error, Result};

/// Palette indices may have gaps, but they index a table.
const MAX_PALETTE_INDEX: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    /// Version 3 may wrap everything in this.
    #[serde(borrow)]
    schematic: Option<Box<Schematic<'a>>>,
    version: Option<i32>,
    data_version: Option<i32>,
    width: Option<i32>,
    height: Option<i32>,
    length: Option<i32>,
    /// Versions 1 and 2.
    palette: Option<BTreeMap<String, i32>>,
    block_data: Option<ByteArray<'a>>,
    /// Version 3.
    blocks: Option<Cells<'a>>,
    metadata: Option<Metadata<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Cells<'a> {
    palette: BTreeMap<String, i32>,
    #[serde(borrow)]
    data: ByteArray<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Metadata<'a> {
    /// Adit's own blocks, where the file proper has stand-ins for them.
    #[serde(borrow)]
    adit: Option<Cells<'a>>,
}

pub(super) fn read(nbt: &[u8]) -> Result<Model> {
    let root: Schematic = nbt::parse(nbt)?;
    let schematic = match root.schematic {
        Some(inner) => *inner,
        None => root,
    };
    if let Some(version @ 4..) = schematic.version {
        return Err(Error::unusable(format!("this is version {version} of the format; 1 to 3 can be read")));
    }
    let bounds = cells_of([schematic.width, schematic.height, schematic.length])?;
    let flat = schematic.palette.zip(schematic.block_data).map(|(palette, data)| Cells { palette, data });
    let cells = schematic.blocks.or(flat).ok_or_else(|| Error::unusable("the schematic has no blocks"))?;
    // Version 1 of the format states none.
    let version = schematic.data_version.and_then(|it| it.try_into().ok()).unwrap_or(versions::V1_13_2);

    let own = schematic.metadata.and_then(|metadata| metadata.adit);
    let cells = own.filter(|own| is_current(own, &cells)).unwrap_or(cells);
    let mut model = Model::new();
    let blocks = cells.table(|name| match own_names::block(name) {
        Some(block) => Ok(model.register(block)?),
        None => register(&mut model, name, version),
    })?;
    let mut indices = cells.indices();
    fill(&mut model, bounds, |_| {
        let index = indices.next().ok_or_else(|| malformed("it has fewer blocks than cells"))?;
        let known: Option<BlockId> = blocks.get(index).copied().flatten();
        known.ok_or_else(|| malformed("it uses a block that is not in its palette"))
    })?;
    Ok(model)
}

/// Whether Adit's own blocks still match their stand-ins. An editor may change those and keep the metadata.
fn is_current(own: &Cells, in_file: &Cells) -> bool {
    // Names are compared by their numbers here.
    let mut numbers = BTreeMap::new();
    let mut number = |name: &str| {
        let next = numbers.len();
        Ok(*numbers.entry(stand_ins::without_joins(name)).or_insert(next))
    };
    let expected = own.table(|name| match own_names::block(name) {
        Some(block) => number(&stand_ins::name(&block)),
        None => number(name),
    });
    let (Ok(expected), Ok(found)) = (expected, in_file.table(&mut number)) else { return false };
    let expected = own.indices().map(|index| expected.get(index).copied().flatten());
    expected.eq(in_file.indices().map(|index| found.get(index).copied().flatten()))
}

impl Cells<'_> {
    /// What `meaning` gives for the name of each palette index.
    fn table<T: Clone>(&self, mut meaning: impl FnMut(&str) -> Result<T>) -> Result<Vec<Option<T>>> {
        let mut table = Vec::new();
        for (name, &index) in &self.palette {
            let index = usize::try_from(index).map_err(|_| malformed("a palette index is negative"))?;
            Error::check_limit("palette entries", index + 1, MAX_PALETTE_INDEX)?;
            table.resize(table.len().max(index + 1), None);
            table[index] = Some(meaning(name)?);
        }
        Ok(table)
    }

    /// The varints of the data. One that is unfinished or too long comes out as `usize::MAX`.
    fn indices(&self) -> impl Iterator<Item = usize> {
        let mut bytes = self.data.iter().map(|byte| byte as u8);
        std::iter::from_fn(move || {
            let mut byte = bytes.next()?;
            let (mut index, mut shift) = (usize::from(byte & 0x7f), 7);
            while byte >= 0x80 {
                let Some(next) = bytes.next().filter(|_| shift < 28) else { return Some(usize::MAX) };
                byte = next;
                index |= usize::from(byte & 0x7f) << shift;
                shift += 7;
            }
            Some(index)
        })
    }
}
