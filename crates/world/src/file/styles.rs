//! The `styles` table: the textures and sounds that packs have given to blocks.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, params};
use rustc_hash::FxHashMap;

use super::fault::Fault;
use crate::{Picture, Sound, Style};

const VERSION: u8 = 1;
/// The byte for a sound that is not given.
const NO_SOUND: u8 = u8::MAX;

/// By id. A damaged row is left out, and reported in `faults`.
pub(super) fn read(db: &Connection, faults: &mut Vec<Fault>) -> Result<FxHashMap<i64, Arc<Style>>, Fault> {
    let mut styles = FxHashMap::default();
    let mut select = db.prepare("SELECT id, checksum, data FROM styles")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let data =
            row.get::<_, Vec<u8>>(2).ok().filter(|data| row.get(1).ok() == Some(crc32fast::hash(data)));
        match data.as_deref().and_then(decode) {
            Some(style) => _ = styles.insert(id, Arc::new(style)),
            None => faults.push(Fault::damaged(format!("style {id} cannot be read; import its pack again"))),
        }
    }
    Ok(styles)
}

/// The id of the row that holds `style`, which is added if there is none.
pub(super) fn write(db: &Connection, style: &Style) -> Result<i64, Fault> {
    let data = encode(style);
    let row = params![crc32fast::hash(&data), data];
    let mut select = db.prepare_cached("SELECT id FROM styles WHERE checksum = ? AND data = ?")?;
    match select.query_row(row, |row| row.get(0)).optional()? {
        Some(id) => Ok(id),
        None => Ok(db.prepare_cached("INSERT INTO styles (checksum, data) VALUES (?, ?)")?.insert(row)?),
    }
}

pub(super) fn delete_unused(db: &Connection) -> Result<(), Fault> {
    let unused = "DELETE FROM styles WHERE id NOT IN (SELECT style FROM blocks WHERE style IS NOT NULL)";
    db.prepare_cached(unused)?.execute([])?;
    Ok(())
}

fn encode(style: &Style) -> Vec<u8> {
    let sound = Sound::ALL.iter().position(|&sound| Some(sound) == style.sound);
    let [r, g, b] = style.color.unwrap_or_default();
    let flags = u8::from(style.is_restyling) | u8::from(style.color.is_some()) << 1;
    let mut data = vec![VERSION, flags, sound.map_or(NO_SOUND, |place| place as u8), r, g, b];
    data.extend(style.pictures.each_ref().map(|picture| picture.as_ref().map_or(0, |it| it.size() as u8)));
    let pictures = style.pictures.iter().flatten();
    let texels: Vec<u8> = pictures.flat_map(|picture| picture.texels().as_flattened()).copied().collect();
    data.extend(lz4_flex::compress(&texels));
    data
}

fn decode(data: &[u8]) -> Option<Style> {
    let (&[VERSION, flags, sound, r, g, b, top, sides, bottom], packed) = data.split_first_chunk()? else {
        return None;
    };
    let sizes = [top, sides, bottom].map(usize::from);
    let bytes = lz4_flex::decompress(packed, sizes.iter().map(|size| size * size * 4).sum()).ok()?;
    let mut texels: &[[u8; 4]] = bytes.as_chunks().0;
    let mut pictures = [None, None, None];
    for (picture, size) in pictures.iter_mut().zip(sizes).filter(|(_, size)| *size > 0) {
        *picture = Some(Picture::new(size as u32, texels.split_off(..size * size)?).ok()?);
    }
    Some(Style {
        is_restyling: flags & 1 != 0,
        sound: Sound::ALL.get(usize::from(sound)).copied(),
        color: (flags & 2 != 0).then_some([r, g, b]),
        pictures,
    })
}
