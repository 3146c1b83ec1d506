//! The columns of chunks that are drawn at full detail.

use adit_world::CHUNK_SIZE;
use glam::{DVec3, IVec2, Vec3Swizzles, ivec2};

/// The columns that come within `reach` metres of `focus`.
pub fn disc(focus: DVec3, reach: f64) -> Vec<IVec2> {
    let (centre, radius) = (focus.xz() / f64::from(CHUNK_SIZE), reach / f64::from(CHUNK_SIZE));
    let (min, max) = ((centre - radius).floor().as_ivec2(), (centre + radius).floor().as_ivec2());
    let square = (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| ivec2(x, z)));
    square
        .filter(|column| centre.clamp(column.as_dvec2(), column.as_dvec2() + 1.0).distance(centre) < radius)
        .collect()
}
