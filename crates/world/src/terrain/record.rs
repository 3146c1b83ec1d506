//! The bytes in which a world file keeps its terrain. `docs/terrain.md` specifies them.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::{Generator, Heightmap, Source, Terrain};
use crate::{Error, MissingGenerator, Result};

const EMPTY: u8 = 0;
const FLAT: u8 = 1;
const NATURAL: u8 = 2;
const HEIGHTMAP: u8 = 3;
const CUSTOM: u8 = 4;

/// Heights are compressed this many at a time, so that no second copy of a large grid is needed.
const BLOCK_SAMPLES: usize = 1 << 16;

pub(super) fn encode(terrain: &Terrain) -> Vec<u8> {
    let mut bytes = terrain.version().to_le_bytes().to_vec();
    match &terrain.0 {
        Source::Empty => bytes.push(EMPTY),
        Source::Flat(flat) => {
            bytes.push(FLAT);
            bytes.extend(flat.ground_height.to_le_bytes());
        }
        Source::Custom(custom) => {
            bytes.push(CUSTOM);
            bytes.extend(custom.seed.to_le_bytes());
            bytes.extend(custom.generator.version().to_le_bytes());
            bytes.push(custom.generator.name().len() as u8);
            bytes.extend(custom.generator.name().bytes());
        }
        Source::Procedural(generator) => {
            let heightmap = terrain.as_heightmap();
            bytes.push(if heightmap.is_some() { HEIGHTMAP } else { NATURAL });
            bytes.extend(generator.seed.to_le_bytes());
            if let Some(heightmap) = heightmap {
                encode_heightmap(heightmap, &mut bytes);
            }
        }
    }
    bytes
}

pub(super) fn decode(bytes: &[u8], generators: &[Arc<dyn Generator>]) -> Result<Terrain> {
    let mut reader = Reader(bytes);
    let version = u32::from_le_bytes(reader.take()?);
    if !(1..=Terrain::VERSION).contains(&version) {
        return Err(Error::Invalid(format!(
            "the terrain was made by generator {version}, which needs a newer Adit"
        )));
    }
    let terrain = match reader.take()? {
        [EMPTY] => Terrain::empty(),
        [FLAT] => Terrain::flat(i32::from_le_bytes(reader.take()?)),
        [NATURAL] => Terrain::natural_of_version(u64::from_le_bytes(reader.take()?), version),
        [HEIGHTMAP] => {
            let seed = u64::from_le_bytes(reader.take()?);
            Terrain::heightmap(decode_heightmap(&mut reader)?, seed)
        }
        [CUSTOM] => decode_custom(&mut reader, generators)?,
        [kind] => {
            return Err(Error::Invalid(format!("the terrain is of kind {kind}, which needs a newer Adit")));
        }
    };
    if reader.0.is_empty() { Ok(terrain) } else { Err(damaged("it goes on past its end")) }
}

fn decode_custom(reader: &mut Reader<'_>, generators: &[Arc<dyn Generator>]) -> Result<Terrain> {
    let seed = u64::from_le_bytes(reader.take()?);
    let version = u32::from_le_bytes(reader.take()?);
    let [length] = reader.take()?;
    let name = reader.0.split_off(..usize::from(length)).ok_or_else(cut_short)?;
    let name = str::from_utf8(name).map_err(|_| damaged("its generator's name is not UTF-8"))?;
    let named = generators.iter().filter(|generator| generator.name() == name);
    match named.clone().find(|generator| generator.version() == version) {
        Some(generator) => Terrain::custom(generator.clone(), seed),
        None => {
            let offered = named.map(|generator| generator.version()).max();
            Err(Error::NeedsGenerator(MissingGenerator { name: name.to_owned(), version, offered }))
        }
    }
}

/// Neighbouring heights differ little, so the high bytes of their differences, put side by side, are
/// nearly all zero and compress to nothing.
fn encode_heightmap(heightmap: &Heightmap, bytes: &mut Vec<u8>) {
    bytes.extend(heightmap.size().to_array().into_iter().flat_map(u32::to_le_bytes));
    let place = [heightmap.origin(), heightmap.cell_size()];
    bytes.extend(place.iter().flat_map(DVec2::to_array).flat_map(f64::to_le_bytes));
    for block in heightmap.steps().chunks(BLOCK_SAMPLES) {
        let mut planes = vec![0; 4 * block.len()];
        let mut previous = 0;
        for (index, &step) in block.iter().enumerate() {
            let difference = step - std::mem::replace(&mut previous, step);
            let zigzag = (difference << 1) ^ (difference >> 31);
            for (plane, byte) in zigzag.to_le_bytes().into_iter().enumerate() {
                planes[plane * block.len() + index] = byte;
            }
        }
        let packed = lz4_flex::block::compress(&planes);
        bytes.extend((packed.len() as u32).to_le_bytes());
        bytes.extend(packed);
    }
}

fn decode_heightmap(reader: &mut Reader<'_>) -> Result<Heightmap> {
    let size = UVec2::new(u32::from_le_bytes(reader.take()?), u32::from_le_bytes(reader.take()?));
    let (origin, cell_size) = (reader.pair()?, reader.pair()?);
    let count = Heightmap::check_grid(size, origin, cell_size)?;
    let mut steps = Vec::new();
    while steps.len() < count {
        let samples = BLOCK_SAMPLES.min(count - steps.len());
        let length = u32::from_le_bytes(reader.take()?) as usize;
        let packed = reader.0.split_off(..length).ok_or_else(cut_short)?;
        let mut planes = vec![0; 4 * samples];
        if lz4_flex::block::decompress_into(packed, &mut planes).ok() != Some(planes.len()) {
            return Err(damaged("its heights cannot be unpacked"));
        }
        let mut step = 0_i32;
        steps.extend((0..samples).map(|index| {
            let zigzag = u32::from_le_bytes(std::array::from_fn(|plane| planes[plane * samples + index]));
            step = step.wrapping_add((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32));
            step
        }));
    }
    steps.shrink_to_fit();
    Heightmap::from_steps(size, steps, origin, cell_size)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn pair(&mut self) -> Result<DVec2> {
        Ok(DVec2::new(f64::from_le_bytes(self.take()?), f64::from_le_bytes(self.take()?)))
    }
}

fn cut_short() -> Error {
    damaged("it is cut short")
}

fn damaged(cause: &str) -> Error {
    Error::Invalid(format!("the terrain record cannot be read: {cause}"))
}
