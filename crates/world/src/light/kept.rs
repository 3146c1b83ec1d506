//! The light that is kept for chunks, read and written a cell at a time.

use std::borrow::Cow;
use std::ops::Range;

use glam::{BVec3, IVec3};
use rustc_hash::FxHashMap;

use super::chunk_light::{ChunkLight, Texels};
use super::heights::read_chunk;
use super::level::Light;
use crate::{Block, CHUNK_SIZE, CellBox, Chunk, ChunkPos, ClosedWays, Traffic, World};

/// The steps to a cell's neighbours. The axis of each is half its index.
pub(super) const STEPS: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

/// A chunk that has been given a job.
pub(super) struct Watched {
    /// Light from an earlier revision than this is stale.
    pub needed: u64,
    pub light: Option<ChunkLight>,
}

impl Watched {
    pub fn is_current(&self) -> bool {
        self.light.as_ref().is_some_and(|light| light.revision >= self.needed)
    }
}

/// Takes the texels of chunks out as they are needed, and puts them back at the [`finish`](Self::finish).
///
/// A cell is *known* if its chunk has current light. Asking for another is no error, but the light in
/// reach of it can then no longer be trusted.
pub(super) struct KeptCells<'a> {
    world: &'a World,
    watched: &'a mut FxHashMap<ChunkPos, Watched>,
    parts: Vec<Part<'a>>,
    /// The index of the part that was used last.
    last: usize,
}

/// What is at hand of one chunk.
struct Part<'a> {
    pos: ChunkPos,
    /// `None` if it has no current light.
    texels: Option<Texels>,
    /// The layers of its texels that were written.
    written: Option<Range<usize>>,
    /// Round the cells that were needed of it while it has no current light.
    missed: Option<CellBox>,
    blocks: Option<Cow<'a, Chunk>>,
    thin_ways: Option<ClosedWays>,
}

impl<'a> KeptCells<'a> {
    pub fn new(world: &'a World, watched: &'a mut FxHashMap<ChunkPos, Watched>) -> Self {
        Self { world, watched, parts: Vec::new(), last: 0 }
    }

    pub fn is_known(&mut self, cell: IVec3) -> bool {
        self.part_of(cell).texels.is_some()
    }

    /// The texel of a cell. `None`, which is noted, if it is not known.
    #[inline]
    pub fn get(&mut self, cell: IVec3) -> Option<u8> {
        let part = self.part_of(cell);
        match &part.texels {
            Some(Texels::Varied(texels)) => Some(texels[ChunkLight::index(cell & (CHUNK_SIZE - 1))]),
            &Some(Texels::Uniform(texel)) => Some(self.texel_in_uniform(cell, texel)),
            None => {
                part.miss(cell);
                None
            }
        }
    }

    /// The texels one of the [`STEPS`] away from a known cell, whether those are known or not.
    /// `None` beyond a closed face.
    #[inline]
    pub fn around(&mut self, cell: IVec3) -> [Option<u8>; 6] {
        let mut around = match &self.part_of(cell).texels {
            Some(Texels::Varied(texels)) => {
                STEPS.map(|step| Some(texels[ChunkLight::index((cell & (CHUNK_SIZE - 1)) + step)]))
            }
            &Some(Texels::Uniform(texel)) => {
                STEPS.map(|step| Some(self.texel_in_uniform(cell + step, texel)))
            }
            None => [None; 6],
        };
        if self.world.has_barriers() || self.world.registry().has_shapes() {
            for (index, step) in STEPS.into_iter().enumerate() {
                let lower = cell.min(cell + step);
                if self.thin_ways(lower).is_face_closed(lower, index / 2) {
                    around[index] = None;
                }
            }
        }
        around
    }

    /// Writes a known cell: in its own chunk, and in the borders of those that it touches.
    #[inline]
    pub fn set(&mut self, cell: IVec3, texel: u8) {
        let own = ChunkPos::containing(cell);
        self.write(own, cell, texel);
        let local = cell & (CHUNK_SIZE - 1);
        let outward =
            IVec3::from(local.cmpeq(IVec3::splat(CHUNK_SIZE - 1))) - IVec3::from(local.cmpeq(IVec3::ZERO));
        if outward != IVec3::ZERO {
            let at_border = outward.cmpne(IVec3::ZERO).bitmask();
            for axes in (1..8).filter(|axes| axes & !at_border == 0) {
                let axes = BVec3::new(axes & 1 != 0, axes & 2 != 0, axes & 4 != 0);
                self.write(own.offset(IVec3::select(axes, outward, IVec3::ZERO)), cell, texel);
            }
        }
    }

    /// Whether light cannot enter a cell now.
    pub fn is_opaque(&mut self, cell: IVec3) -> bool {
        Traffic::Light.is_stopped_by(self.block(cell))
            || self.world.has_barriers() && self.thin_ways(cell).is_filled(cell)
    }

    /// The lamp light that a cell gives, from its block or from a lamp that hangs in it.
    pub fn emission(&mut self, cell: IVec3) -> u8 {
        let block = self.block(cell);
        let has_lamp = !block.is_opaque()
            && self.world.has_barriers()
            && self.thin_ways(cell).lamps().is_some_and(|lamps| lamps.contains(cell));
        if has_lamp { Light::MAX } else { block.emission() }
    }

    /// As [`emission`](Self::emission), for a cell that light can enter, such as a torch's.
    #[inline]
    pub fn open_emission(&mut self, cell: IVec3) -> u8 {
        self.block(cell).emission()
    }

    fn block(&mut self, cell: IVec3) -> &'a Block {
        let world = self.world;
        let part = self.part_of(cell);
        world.registry().block(part.blocks.get_or_insert_with(|| read_chunk(world, part.pos)).get(cell))
    }

    /// Puts the light back as that of `revision`, and lists the layers that were written in `adjusted`.
    /// Gives boxes, each in one chunk, round the cells that were needed and not known.
    pub fn finish(self, revision: u64, adjusted: &mut Vec<(ChunkPos, Range<usize>)>) -> Vec<CellBox> {
        let mut missed = Vec::new();
        for part in self.parts {
            missed.extend(part.missed);
            adjusted.extend(part.written.map(|layers| (part.pos, layers)));
            if let Some(texels) = part.texels
                && let Some(watched) = self.watched.get_mut(&part.pos)
            {
                watched.light = Some(ChunkLight::from_texels(texels, revision));
            }
        }
        missed
    }

    /// Uniform light does not know which cells are opaque.
    fn texel_in_uniform(&mut self, cell: IVec3, texel: u8) -> u8 {
        if self.is_opaque(cell) { ChunkLight::OPAQUE } else { texel }
    }

    #[inline]
    fn write(&mut self, pos: ChunkPos, cell: IVec3, texel: u8) {
        let (world, local) = (self.world, cell - pos.origin());
        let part = self.part(pos);
        if let Some(Texels::Uniform(even)) = part.texels {
            if texel == even || texel == ChunkLight::OPAQUE {
                return;
            }
            part.texels = Some(Texels::spelled_out(world, pos, even));
            part.written = Some(0..ChunkLight::SIDE);
        }
        if let Some(Texels::Varied(texels)) = &mut part.texels {
            texels[ChunkLight::index(local)] = texel;
            let layer = (local.y + 1) as usize;
            let written = part.written.get_or_insert(layer..layer + 1);
            *written = written.start.min(layer)..written.end.max(layer + 1);
        } else if self.watched.contains_key(&pos) {
            // A job that is running for it does not see this.
            self.part(pos).miss(cell.clamp(pos.cells().min(), pos.cells().max()));
        }
    }

    fn thin_ways(&mut self, cell: IVec3) -> &ClosedWays {
        let world = self.world;
        let part = self.part_of(cell);
        part.thin_ways.get_or_insert_with(|| world.thin_ways(part.pos, Traffic::Light))
    }

    #[inline]
    fn part_of(&mut self, cell: IVec3) -> &mut Part<'a> {
        self.part(ChunkPos::containing(cell))
    }

    #[inline]
    fn part(&mut self, pos: ChunkPos) -> &mut Part<'a> {
        if self.parts.get(self.last).is_none_or(|part| part.pos != pos) {
            self.last =
                self.parts.iter().position(|part| part.pos == pos).unwrap_or_else(|| self.take_out(pos));
        }
        &mut self.parts[self.last]
    }

    fn take_out(&mut self, pos: ChunkPos) -> usize {
        let current = self.watched.get_mut(&pos).filter(|watched| watched.is_current());
        let texels = current.and_then(|watched| watched.light.take()).map(ChunkLight::into_texels);
        self.parts.push(Part { pos, texels, written: None, missed: None, blocks: None, thin_ways: None });
        self.parts.len() - 1
    }
}

impl Part<'_> {
    fn miss(&mut self, cell: IVec3) {
        self.missed = Some(self.missed.map_or(cell.into(), |missed| missed.union(cell.into())));
    }
}
