//! Putting a model into the world, moved, mirrored and turned.

use std::collections::BTreeSet;

use glam::IVec3;

use super::{Patch, World};
use crate::blocks::AIR;
use crate::limits::check_cell;
use crate::{
    BlockId, CellBox, Chunk, ChunkPos, Error, Mirror, Model, Orientation, Registry, Result, cell_index,
};

/// Where and how a [`Model`] is pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Placement {
    at: IVec3,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serialized::quarter_turns"))]
    turns: u8,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    mirror: Option<Mirror>,
    with_air: bool,
}

impl Placement {
    /// The lowest corner of the model's [frame](Model::frame) goes to `cell`, and its air is left out.
    pub fn at(cell: IVec3) -> Self {
        Self { at: cell, turns: 0, mirror: None, with_air: false }
    }

    /// Turns the model first, by quarter turns anticlockwise as seen from above: one takes +x to -z.
    #[must_use]
    pub fn turned(self, quarter_turns: i32) -> Self {
        Self { turns: quarter_turns.rem_euclid(4) as u8, ..self }
    }

    /// Mirrors the model before it is turned.
    #[must_use]
    pub fn mirrored(self, mirror: Option<Mirror>) -> Self {
        Self { mirror, ..self }
    }

    /// Its mirroring and its turns together. The states of the model's blocks follow them.
    pub fn orientation(self) -> Orientation {
        Orientation::new(self.mirror, self.turns.into())
    }

    /// Whether air in the model's frame clears the world's cells.
    #[must_use]
    pub fn with_air(self, with_air: bool) -> Self {
        Self { with_air, ..self }
    }

    /// The cells that a model with this frame will cover.
    ///
    /// # Errors
    /// If they leave the world.
    pub fn target(self, frame: CellBox) -> Result<CellBox> {
        let size = frame.size();
        let size = if self.turns % 2 == 1 { size.with_x(size.z).with_z(size.x) } else { size };
        let far_corner = (self.at.as_i64vec3() + size - 1).as_dvec3();
        for cell in [frame.min(), frame.max(), self.at] {
            check_cell(cell)?;
        }
        if !CellBox::WORLD.contains_point(far_corner) {
            return Err(Error::OutOfRange(far_corner));
        }
        Ok(CellBox::new(self.at, far_corner.as_ivec3()))
    }
}

/// Takes the cells of one box to those of another, turning them on the way.
#[derive(Clone, Copy)]
struct Mapping {
    from: CellBox,
    to: CellBox,
    orientation: Orientation,
}

impl Mapping {
    #[inline]
    fn cell(self, cell: IVec3) -> IVec3 {
        let is_reversed = self.orientation.apply(IVec3::ONE).cmplt(IVec3::ZERO);
        IVec3::select(is_reversed, self.to.max(), self.to.min())
            + self.orientation.apply(cell - self.from.min())
    }

    /// The image of the part of a chunk that lies in the first box.
    fn chunk(self, pos: ChunkPos) -> Option<CellBox> {
        let cells = self.from.intersection(pos.cells())?;
        Some(CellBox::new(self.cell(cells.min()), self.cell(cells.max())))
    }

    fn inverse(self) -> Self {
        Self { from: self.to, to: self.from, orientation: self.orientation.inverse() }
    }
}

impl World {
    /// Pastes `model`, registering the blocks that it uses. All or nothing.
    ///
    /// # Errors
    /// If it would leave the world, or pass the limits of an edit or of the registry.
    pub fn paste(&mut self, model: &Model, placement: Placement) -> Result<Patch> {
        let Some(frame) = model.frame() else { return Ok(Patch::default()) };
        let forward =
            Mapping { from: frame, to: placement.target(frame)?, orientation: placement.orientation() };
        let chunks: Vec<_> = if placement.with_air {
            forward.to.check_editable()?;
            forward.to.chunks().collect()
        } else {
            let images = model.chunks().filter_map(|(pos, _)| forward.chunk(pos));
            images.flat_map(CellBox::chunks).collect::<BTreeSet<_>>().into_iter().collect()
        };
        let mut pasted = self.clone();
        let ids = register_used(model, forward.orientation, &mut pasted.registry)?;
        let source = Source { model, ids, forward, with_air: placement.with_air };
        let patch = pasted.repaint(&chunks, |pos, chunk| source.paint(pos, chunk))?;
        *self = pasted;
        Ok(patch)
    }
}

struct Source<'a> {
    model: &'a Model,
    /// The world's id for each of the model's.
    ids: Vec<BlockId>,
    forward: Mapping,
    with_air: bool,
}

impl Source<'_> {
    fn paint(&self, pos: ChunkPos, chunk: &Chunk) -> Option<Chunk> {
        const EMPTY: &Chunk = &Chunk::uniform(AIR);
        let source = self.forward.inverse().chunk(pos)?;
        let parts = || source.chunks().map(|pos| (pos, self.model.chunk(pos).unwrap_or(EMPTY)));
        if let Some(id) = parts().next()?.1.as_uniform()
            && source.volume() == pos.cells().volume()
            && parts().all(|(_, part)| part.as_uniform() == Some(id))
        {
            return self.pasted(id).map(Chunk::uniform);
        }
        let mut cells = chunk.to_cells();
        for (part_pos, part) in parts().filter(|(_, part)| self.with_air || part.as_uniform() != Some(AIR)) {
            let (within, part) = (source.intersection(part_pos.cells())?, part.to_cells());
            let step = self.forward.orientation.apply(IVec3::X);
            let stride = (step.x + 32 * step.z) as isize;
            for row in within.rows() {
                let mut target = cell_index(self.forward.cell(row));
                for &id in &part[cell_index(row)..][..within.size().x as usize] {
                    cells[target] = self.pasted(id).unwrap_or(cells[target]);
                    target = target.wrapping_add_signed(stride);
                }
            }
        }
        Some(Chunk::from_cells(&cells))
    }

    #[inline]
    fn pasted(&self, id: BlockId) -> Option<BlockId> {
        (self.with_air || id != AIR).then(|| self.ids[usize::from(id)])
    }
}

fn register_used(model: &Model, orientation: Orientation, registry: &mut Registry) -> Result<Vec<BlockId>> {
    let mut used = vec![false; 1 << 16];
    for (_, chunk) in model.chunks() {
        chunk.may_contain(|id| {
            used[usize::from(id)] = true;
            false
        });
    }
    let id_in_world = |(id, is_used): (BlockId, bool)| match model.registry().get(id) {
        _ if !is_used => Ok(AIR),
        Some(block) => registry.register(block.oriented(orientation)),
        None => Err(Error::Invalid(format!("the model holds the id {id}, which its registry lacks"))),
    };
    (0..=BlockId::MAX).zip(used).map(id_in_world).collect()
}
