//! The light of one chunk, ready to be a 3D texture.

use std::fmt;
use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};

use super::field::Field;
use super::flood::Obstacles;
use super::heights::closed_to_light;
use super::level::Light;
use crate::chunk::SPREAD;
use crate::{CHUNK_SIZE, CellBox, ChunkPos, World};

const SIDE: usize = ChunkLight::SIDE;

/// The light of a chunk and of one cell around it. Cloning is O(1).
#[derive(Clone)]
pub struct ChunkLight {
    cells: Cells,
    /// The update of its [`Lighting`](super::Lighting) that it was made for.
    pub(super) revision: u64,
}

#[derive(Clone, PartialEq, Eq)]
enum Cells {
    Uniform(Light),
    Texels(Arc<Vec<u8>>),
}

/// The light of a chunk while it is being changed.
pub(super) enum Texels {
    Uniform(u8),
    Varied(Vec<u8>),
}

impl Texels {
    /// A texel for each cell of the chunk at `pos`, whose open cells all have the light `even`.
    pub fn spelled_out(world: &World, pos: ChunkPos, even: u8) -> Self {
        let target = pos.cells().grown(1);
        let mut obstacles = Obstacles::around(target);
        for pos in target.chunks() {
            obstacles.add_chunk(pos, &closed_to_light(world, pos));
        }
        let mut texels = interleave(&obstacles.opaque_rows(), &[]);
        for texel in &mut texels {
            *texel |= even;
        }
        Self::Varied(texels)
    }
}

impl ChunkLight {
    /// Texels along each edge: a chunk and its border.
    pub const SIDE: usize = CHUNK_SIZE as usize + 2;

    /// The texel of a cell that an opaque block or barrier fills.
    pub const OPAQUE: u8 = 0xff;

    /// The most lamp light that is kept for an open cell, so that none is taken for [`OPAQUE`](Self::OPAQUE).
    /// Only the cell of a lantern, or of another clear block that gives 15, has more.
    pub const BRIGHTEST_LAMP: u8 = Light::MAX - 1;

    pub(super) fn new(mut field: Field, revision: u64) -> Self {
        field.dim_brightest_lamps();
        let texels = match (field.even(), &field) {
            (None, Field::Varied { opaque, planes, .. }) => Texels::Varied(interleave(opaque, planes)),
            (even, _) => Texels::Uniform(even.unwrap_or_default().to_byte()),
        };
        Self::from_texels(texels, revision)
    }

    pub(super) fn from_texels(texels: Texels, revision: u64) -> Self {
        let cells = match texels {
            Texels::Uniform(texel) => Cells::Uniform(Light::from_byte(texel)),
            Texels::Varied(texels) => Cells::Texels(Arc::new(texels)),
        };
        Self { cells, revision }
    }

    /// They are copied only if a clone shares them.
    pub(super) fn into_texels(self) -> Texels {
        match self.cells {
            Cells::Uniform(light) => Texels::Uniform(light.to_byte()),
            Cells::Texels(texels) => Texels::Varied(Arc::unwrap_or_clone(texels)),
        }
    }

    /// Where the texel of a cell lies, from -1 to 32 on each axis.
    #[inline]
    pub(super) fn index(local: IVec3) -> usize {
        let side = SIDE as i32;
        (local.x + 1 + side * (local.z + 1 + side * (local.y + 1))) as usize
    }

    /// The light of every open cell, if it is the same in all, as on a plain or in a dark cave.
    /// Light that has become the same through small edits may still have texels.
    pub fn as_uniform(&self) -> Option<Light> {
        match self.cells {
            Cells::Uniform(light) => Some(light),
            Cells::Texels(_) => None,
        }
    }

    /// A byte a cell, `sky << 4 | lamp` or [`OPAQUE`](Self::OPAQUE), unless the light is
    /// [uniform](Self::as_uniform). Local cell (x, y, z) is at `x + 1 + 34 * (z + 1 + 34 * (y + 1))`.
    ///
    /// Blend texels as [`sample`](Self::sample) does: plain linear filtering lets light through
    /// diagonal gaps and barriers.
    pub fn texels(&self) -> Option<&[u8]> {
        match &self.cells {
            Cells::Uniform(_) => None,
            Cells::Texels(texels) => Some(texels),
        }
    }

    /// The light in a cell, from -1 to 32 on each axis. `None` outside that range, and in an opaque
    /// cell; but uniform light does not know which cells are opaque, and gives itself for them.
    pub fn get(&self, local: IVec3) -> Option<Light> {
        if !CellBox::new(IVec3::NEG_ONE, IVec3::splat(CHUNK_SIZE)).contains(local) {
            return None;
        }
        match &self.cells {
            Cells::Uniform(light) => Some(*light),
            Cells::Texels(texels) => {
                let texel = texels[Self::index(local)];
                (texel != Self::OPAQUE).then(|| Light::from_byte(texel))
            }
        }
    }

    /// Sky and lamp light, 0 to 15, at a point in metres from the chunk's origin, blended from the
    /// eight nearest cells. Cells that do not connect to the point's own through faces are left out,
    /// as are those whose light shows that a barrier is between, so no light leaks. A point in an opaque cell takes the light of the nearest open one of the
    /// eight; `None` if there is none.
    pub fn sample(&self, point: Vec3) -> Option<Vec2> {
        let lowest = (point - 0.5).floor();
        let share = point - 0.5 - lowest;
        let corners: [_; 8] = std::array::from_fn(|corner| {
            let high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let light = self.get((lowest + Vec3::from(high)).as_ivec3())?;
            // The floor keeps the sum above zero when the point is at the centre of an opaque cell.
            Some((light, Vec3::select(high, share, 1.0 - share).element_product().max(1e-6)))
        });
        let open = (0..8).filter_map(|corner| Some((corner, corners[corner]?.1)));
        let mut unvisited = corners;
        let mut reached = 1_u8 << open.max_by(|a, b| a.1.total_cmp(&b.1))?.0;
        let (mut sum, mut total) = (Vec2::ZERO, 0.0);
        while reached != 0 {
            let corner = reached.trailing_zeros() as usize;
            reached &= reached - 1;
            if let Some((light, weight)) = unvisited[corner].take() {
                sum += weight * Vec2::new(light.sky().into(), light.lamp().into());
                total += weight;
                for next in [corner ^ 1, corner ^ 2, corner ^ 4] {
                    let is_joined = corners[next].is_some_and(|(other, _)| light.is_within_a_step_of(other));
                    reached |= u8::from(is_joined) << next;
                }
            }
        }
        Some(sum / total)
    }
}

/// Equal if stored alike: uniform light differs from texels that are all the same.
impl PartialEq for ChunkLight {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for ChunkLight {}

impl fmt::Debug for ChunkLight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkLight").field("uniform", &self.as_uniform()).finish_non_exhaustive()
    }
}

/// Turns bit planes into a byte a cell, eight cells at a time.
fn interleave(opaque: &[u64], planes: &[(u8, Vec<u64>)]) -> Vec<u8> {
    let spread = |row: u64| -> [u64; SIDE.div_ceil(8)] {
        std::array::from_fn(|group| SPREAD[usize::from(row.to_le_bytes()[group])])
    };
    let mut texels = Vec::with_capacity(SIDE.pow(3));
    for (index, opaque) in opaque.iter().enumerate() {
        let mut groups = spread(*opaque).map(|bytes| bytes * u64::from(ChunkLight::OPAQUE));
        for (bit, rows) in planes.iter().filter(|(_, rows)| rows[index] != 0) {
            groups.iter_mut().zip(spread(rows[index])).for_each(|(group, bytes)| *group |= bytes << bit);
        }
        texels.extend_from_slice(&groups.map(u64::to_le_bytes).as_flattened()[..SIDE]);
    }
    texels
}
