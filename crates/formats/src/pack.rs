//! Packs: a folder with a `pack.toml` that defines blocks, and PNG files for their textures.
//!
//! ```toml
//! [ruby]
//! texture = "ruby.png"
//! emission = 6
//! ```

use std::fs;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};

use adit_world::{Definition, Picture, Registry};
use png::{Decoder, Transformations};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue, ValueDeserializer};

use crate::{Error, Result};

/// The name of the file that defines a pack's blocks.
pub const MANIFEST: &str = "pack.toml";
/// The most bytes in that file.
pub const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// The most blocks in a pack.
pub const MAX_BLOCKS: usize = Registry::MAX_TEXTURED;

const KEYS: &str = "texture, top, bottom, color, like, shape, opacity, emission, falls, sound";

/// Reads a pack's TOML file, and the pictures that it names in its folder.
///
/// # Errors
/// [`Error::Line`] for any mistake in the file, and for a picture that is missing, damaged or of a wrong size.
pub fn read(manifest: &Path) -> Result<Vec<Definition>> {
    let mut bytes = Vec::new();
    fs::File::open(manifest)?.take(MAX_MANIFEST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_MANIFEST_BYTES {
        return Err(Error::unusable("the file is larger than the limit of 1 MiB"));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let at = |offset: usize, cause: String| {
        Error::line(text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64 + 1, cause)
    };
    let tables = DeTable::parse(&text)
        .map_err(|error| at(error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let tables = in_order(tables.get_ref());
    Error::check_limit("blocks in a pack", tables.len(), MAX_BLOCKS as u64)?;

    let folder = std::path::absolute(manifest)?.with_file_name("").canonicalize()?;
    let mut pictures = Pictures { folder, read: FxHashMap::default() };
    let (registry, mut names, mut definitions) = (Registry::new(), FxHashSet::default(), Vec::new());
    for (name, table) in tables {
        let at_name = |cause| at(name.span().start, cause);
        let Some(table) = table.get_ref().as_table() else {
            return Err(at_name(format!("`{name}` is in no block; begin each with its name, as in [ruby]")));
        };
        let mut definition = Definition::new(name.get_ref().as_ref());
        let block = definition.to_block(&registry).map_err(|error| at_name(error.to_string()))?;
        if !names.insert(block.name().to_owned()) {
            return Err(at_name(format!("the block {:?} is defined twice", block.name())));
        }
        // Checking after each key finds the line that is at fault.
        for (key, value) in in_order(table) {
            let at_key = |cause| at(key.span().start, cause);
            set(&mut definition, key.get_ref(), value, &mut pictures).map_err(at_key)?;
            definition.to_block(&registry).map_err(|error| at_key(error.to_string()))?;
        }
        definitions.push(definition);
    }
    if definitions.is_empty() {
        return Err(Error::unusable("it defines no block; begin each with its name, as in [ruby]"));
    }
    Ok(definitions)
}

fn in_order<'a, 'i>(table: &'a DeTable<'i>) -> Vec<(&'a Spanned<DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn set(
    block: &mut Definition,
    key: &str,
    value: &Spanned<DeValue<'_>>,
    pictures: &mut Pictures,
) -> Result<(), String> {
    fn parse<'i, T: Deserialize<'i>>(key: &str, value: &Spanned<DeValue<'i>>) -> Result<Option<T>, String> {
        let parsed = T::deserialize(ValueDeserializer::from(value.clone()));
        parsed.map(Some).map_err(|error| format!("{key}: {}", error.message()))
    }
    let mut picture = || {
        let file = value
            .get_ref()
            .as_str()
            .filter(|file| !file.trim().is_empty())
            .ok_or(format!("{key} is a file's name in quotes, as in \"ruby.png\""))?;
        pictures.get(file).map(Some).map_err(|cause| format!("{file}: {cause}"))
    };
    match key {
        "texture" => block.texture = picture()?,
        "top" => block.top = picture()?,
        "bottom" => block.bottom = picture()?,
        "color" => block.color = parse(key, value)?,
        "like" => block.like = parse(key, value)?,
        "shape" => block.shape = parse(key, value)?,
        "opacity" => block.opacity = parse(key, value)?,
        "falls" => block.falls = parse(key, value)?,
        "sound" => block.sound = parse(key, value)?,
        "emission" => {
            block.emission = parse(key, value).map_err(|_| "emission is a whole number from 0 to 15")?;
        }
        _ => return Err(format!("there is no key `{key}`; the keys are: {KEYS}")),
    }
    Ok(())
}

/// The pictures of one pack, each read once.
struct Pictures {
    folder: PathBuf,
    read: FxHashMap<PathBuf, Picture>,
}

impl Pictures {
    fn get(&mut self, file: &str) -> Result<Picture> {
        // A stranger's pack must not copy other pictures from the disk into a world that is then shared.
        let outside = || Error::unusable("a picture must be inside the pack's folder");
        let relative = PathBuf::from(file.replace('\\', "/"));
        if !relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(outside());
        }
        let path = self.folder.join(relative).canonicalize()?;
        if !path.starts_with(&self.folder) {
            return Err(outside());
        }
        if !path.is_file() {
            return Err(Error::unusable("it is not a file"));
        }
        if !self.read.contains_key(&path) {
            self.read.insert(path.clone(), decode(fs::File::open(&path)?)?);
        }
        Ok(self.read[&path].clone())
    }
}

fn decode(file: fs::File) -> Result<Picture> {
    let malformed = |cause| Error::malformed("PNG", cause);
    let mut decoder = Decoder::new(BufReader::new(file));
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(malformed)?;
    let (width, height) = reader.info().size();
    Picture::check_size(width, height)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(malformed)?;
    let texel = |pixel: &[u8]| match *pixel {
        [r, g, b, alpha] => [r, g, b, alpha],
        _ => [pixel[0], pixel[0], pixel[0], pixel[pixel.len() - 1]],
    };
    let texels: Vec<_> = bytes.chunks_exact(frame.color_type.samples()).map(texel).collect();
    Ok(Picture::new(width, &texels)?)
}
