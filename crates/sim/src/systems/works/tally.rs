//! The count of what has been tipped, by place.

use std::collections::BTreeMap;

use adit_world::{BlockId, CellBox, Registry};
use glam::IVec3;
use serde::{Deserialize, Serialize};

use crate::ledger::{Row, Rows};

/// The blocks that were tipped in one column of cells, by height and kind. Its id is `x,z`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    x: i32,
    z: i32,
    blocks: Vec<(i32, BlockId)>,
}

fn id_of(cell: IVec3) -> String {
    format!("{},{}", cell.x, cell.z)
}

/// The row that counts a block as tipped in `cell`.
pub(super) fn with(block: BlockId, cell: IVec3, rows: &Rows) -> Row {
    let id = id_of(cell);
    let mut blocks = rows.get::<Tally>(&id).map(|tally| tally.blocks.clone()).unwrap_or_default();
    blocks.push((cell.y, block));
    Row::new(id, Some(Tally { x: cell.x, z: cell.z, blocks }))
}

/// The row that no longer counts a block which is taken from `cell`, if it was tipped there.
pub(super) fn without(block: BlockId, cell: IVec3, rows: &Rows) -> Option<Row> {
    let id = id_of(cell);
    let mut tally = rows.get::<Tally>(&id)?.clone();
    let index = tally.blocks.iter().position(|&tipped| tipped == (cell.y, block))?;
    tally.blocks.remove(index);
    Some(Row::new(id, (!tally.blocks.is_empty()).then_some(tally)))
}

/// The m³ of each block, by name, that carts have tipped in these cells and not loaded again.
pub(crate) fn tipped(rows: &Rows, registry: &Registry, cells: CellBox) -> BTreeMap<String, u64> {
    let tallies = rows.iter::<Tally>().map(|(_, tally)| tally);
    let blocks = tallies.flat_map(|&Tally { x, z, ref blocks }| {
        blocks.iter().filter(move |(y, _)| cells.contains(IVec3::new(x, *y, z))).map(|(_, block)| *block)
    });
    by_name(blocks, registry)
}

/// How many of each there are.
pub(super) fn by_name(blocks: impl Iterator<Item = BlockId>, registry: &Registry) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for block in blocks {
        *counts.entry(registry.block(block).name().to_owned()).or_default() += 1;
    }
    counts
}
