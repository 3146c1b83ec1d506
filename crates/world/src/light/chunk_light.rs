//! The light of one chunk, ready to be a 3D texture.

use std::fmt;
use std::sync::Arc;

use glam::{IVec3, Vec2, Vec3};

use super::field::Field;
use super::level::Light;
use crate::chunk::SPREAD;
use crate::{CHUNK_SIZE, CellBox};

const SIDE: usize = ChunkLight::SIDE;

/// The light of a chunk and of one cell around it. Cloning is O(1).
#[derive(Clone, PartialEq, Eq)]
pub struct ChunkLight(Cells);

#[derive(Clone, PartialEq, Eq)]
enum Cells {
    Uniform(Light),
    Texels(Arc<[u8]>),
}

impl ChunkLight {
    /// Texels along each edge: a chunk and its border.
    pub const SIDE: usize = CHUNK_SIZE as usize + 2;

    /// The texel of an opaque cell. No open cell has it, because lamps are opaque.
    pub const OPAQUE: u8 = 0xff;

    pub(super) fn new(field: &Field) -> Self {
        Self(match (field.even(), field) {
            (None, Field::Varied { opaque, planes, .. }) => Cells::Texels(interleave(opaque, planes)),
            (even, _) => Cells::Uniform(even.unwrap_or_default()),
        })
    }

    /// The light of every open cell, if it is the same in all, as on a plain or in a dark cave.
    pub fn as_uniform(&self) -> Option<Light> {
        match self.0 {
            Cells::Uniform(light) => Some(light),
            Cells::Texels(_) => None,
        }
    }

    /// A byte a cell, `sky << 4 | lamp` or [`OPAQUE`](Self::OPAQUE), unless the light is
    /// [uniform](Self::as_uniform). Local cell (x, y, z) is at `x + 1 + 34 * (z + 1 + 34 * (y + 1))`.
    ///
    /// Blend texels as [`sample`](Self::sample) does: plain linear filtering lets light through
    /// diagonal gaps.
    pub fn texels(&self) -> Option<&[u8]> {
        match &self.0 {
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
        let at = (local + 1).as_usizevec3();
        match &self.0 {
            Cells::Uniform(light) => Some(*light),
            Cells::Texels(texels) => {
                let texel = texels[at.x + SIDE * (at.z + SIDE * at.y)];
                (texel != Self::OPAQUE).then(|| Light::from_byte(texel))
            }
        }
    }

    /// Sky and lamp light, 0 to 15, at a point in metres from the chunk's origin, blended from the
    /// eight nearest cells. Cells that do not connect to the point's own through faces are left out,
    /// so no light leaks. A point in an opaque cell takes the light of the nearest open one of the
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
                reached |= 1 << (corner ^ 1) | 1 << (corner ^ 2) | 1 << (corner ^ 4);
            }
        }
        Some(sum / total)
    }
}

impl fmt::Debug for ChunkLight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkLight").field("uniform", &self.as_uniform()).finish_non_exhaustive()
    }
}

/// Turns bit planes into a byte a cell, eight cells at a time.
fn interleave(opaque: &[u64], planes: &[(u8, Vec<u64>)]) -> Arc<[u8]> {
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
    texels.into()
}
