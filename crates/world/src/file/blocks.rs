//! The `blocks` table.

use std::sync::Arc;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};
use rustc_hash::FxHashMap;

use super::fault::Fault;
use super::styles;
use crate::block_id::{FIRST_ADDED, NO_BLOCK};
use crate::{Block, BlockId, FileFault, Opacity, Pose, Registry, Shape, Style};

/// A value's number on disk is its place here.
const SHAPES: [Shape; 22] = {
    use Shape::*;
    [
        Empty, Cube, Liquid, Cross, Slab, Stairs, Fence, Gate, Wall, Pane, Ladder, Door, Trapdoor, Torch,
        Lantern, Carpet, Post, Rod, Sign, Button, Chest, Pot,
    ]
};
const OPACITIES: [Opacity; 3] = [Opacity::Opaque, Opacity::SeeThrough, Opacity::CutOut];

pub(super) struct SavedBlocks {
    pub registry: Registry,
    /// One more than the highest id in the file.
    pub ids: usize,
    pub faults: Vec<Fault>,
}

/// A damaged row is reported, and stays as it is. Its block keeps its id, and as much else as can be read.
///
/// `registry` holds the blocks that the terrain brings.
pub(super) fn read(db: &Connection, format_version: u32, registry: Registry) -> Result<SavedBlocks, Fault> {
    let has_checksums = format_version >= 2;
    let mut saved = SavedBlocks { registry, ids: 0, faults: Vec::new() };
    let styles = if has_checksums { styles::read(db, &mut saved.faults)? } else { FxHashMap::default() };
    let mut select = db.prepare("SELECT * FROM blocks ORDER BY id")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let Some(id) = row.get("id").ok().filter(|&id| id != NO_BLOCK) else {
            saved.faults.push(Fault::damaged("a block has an id that is out of range"));
            continue;
        };
        let block = read_block(row, &styles);
        if has_checksums && row.get("checksum").ok() != Some(checksum(row)?) {
            saved.faults.push(Fault::damaged(format!("block {id} fails its checksum")));
        } else if block.is_none() {
            saved.faults.push(Fault::damaged(format!("block {id} has a field that is out of range")));
        } else if let Some((in_file, given)) = block.as_ref().zip(saved.registry.get(id))
            && id >= FIRST_ADDED
            && in_file.name() != given.name()
        {
            let [saved, given] = [in_file, given].map(|block| block.name().to_owned());
            return Err(FileFault::OtherBlocks { id, saved, given }.into());
        }
        saved.ids = usize::from(id) + 1;
        match (saved.registry.get(id), block) {
            (None, Some(block)) => saved.registry.insert(id, block),
            (None, None) => saved.registry.insert(id, Block::named(format!("damaged:{id}"), [255, 0, 255])),
            (Some(given), Some(Block { style: style @ Some(_), .. })) => {
                saved.registry.insert(id, Block { style, ..given.clone() });
            }
            (Some(_), _) => {}
        }
    }
    Ok(saved)
}

fn read_block(row: &Row, styles: &FxHashMap<i64, Arc<Style>>) -> Option<Block> {
    let byte = |column| row.get::<_, u8>(column).ok();
    let [_, r, g, b] = row.get::<_, u32>("color").ok()?.to_be_bytes();
    let name: String = row.get("name").ok()?;
    let shape = *SHAPES.get(usize::from(byte("shape")?))?;
    // Format 1 lacks these columns.
    let added_text = |column| row.get::<_, String>(column).ok().map(Into::into);
    Some(Block {
        pose: Pose::of(&name, shape),
        name: name.into(),
        state: byte("state")?,
        shape,
        style: row.get("style").ok().and_then(|id: i64| styles.get(&id)).cloned(),
        material: added_text("material"),
        source_version: row.get("source_version").ok(),
        opacity: *OPACITIES.get(usize::from(byte("opacity")?))?,
        cull_group: row.get("cull_group").ok()?,
        color: [r, g, b],
        look: row.get("look").ok()?,
        emission: byte("emission").filter(|&emission| emission <= 15)?,
        falls: row.get("falls").ok()?,
    })
}

pub(super) fn write<'a>(
    db: &Connection,
    blocks: impl Iterator<Item = (BlockId, &'a Block)>,
) -> Result<(), Fault> {
    let mut insert = db.prepare_cached(
        "INSERT OR REPLACE INTO blocks
        (id, name, state, shape, opacity, cull_group, color, look, emission, falls, style, material, source_version)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let mut style_ids = FxHashMap::default();
    let mut has_written = false;
    for (id, block) in blocks {
        has_written = true;
        let Block {
            name, state, shape, opacity, cull_group, color: [r, g, b], look, emission, falls, ..
        } = block;
        let (name, material) = (&**name, block.material.as_deref());
        if let Some(style) = block.style().filter(|style| !style_ids.contains_key(style)) {
            style_ids.insert(style, styles::write(db, style)?);
        }
        let style = block.style().map(|style| style_ids[style]);
        let shape = (0u8..).zip(SHAPES).find_map(|(code, known)| (known == *shape).then_some(code));
        let opacity = (0u8..).zip(OPACITIES).find_map(|(code, known)| (known == *opacity).then_some(code));
        let color = u32::from_be_bytes([0, *r, *g, *b]);
        insert.execute(params![
            id,
            name,
            state,
            shape,
            opacity,
            cull_group,
            color,
            look,
            emission,
            falls,
            style,
            material,
            block.source_version
        ])?;
        add_checksum(db, id.into())?;
    }
    if has_written {
        styles::delete_unused(db)?;
    }
    Ok(())
}

/// Vouches for every row as it stands.
pub(super) fn add_checksums(db: &Connection) -> Result<(), Fault> {
    let mut select = db.prepare("SELECT id FROM blocks")?;
    let ids: Vec<i64> = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    ids.into_iter().try_for_each(|id| add_checksum(db, id))
}

fn add_checksum(db: &Connection, id: i64) -> Result<(), Fault> {
    let sum = db.prepare_cached("SELECT * FROM blocks WHERE id = ?")?.query_row([id], checksum)?;
    db.prepare_cached("UPDATE blocks SET checksum = ? WHERE id = ?")?.execute(params![sum, id])?;
    Ok(())
}

/// Covers every other column that is not NULL, so that one can be added without a new rule.
fn checksum(row: &Row) -> rusqlite::Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    for column in 0..row.as_ref().column_count() {
        let name = row.as_ref().column_name(column)?;
        let value = match row.get_ref(column)? {
            _ if name == "checksum" => continue,
            ValueRef::Null => continue,
            ValueRef::Integer(number) => &number.to_le_bytes(),
            ValueRef::Real(number) => &number.to_le_bytes(),
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes,
        };
        hasher.update(name.as_bytes());
        hasher.update(value);
    }
    Ok(hasher.finalize())
}
