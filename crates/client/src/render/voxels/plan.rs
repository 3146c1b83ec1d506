//! Chooses the chunks to mesh and to load. It runs in the background.
//!
//! Most chunks are sky or buried, and cannot be seen. Chosen are those that the sky shines on, those
//! that are edited or carved, and all that are near the focus, where one may look into a cave.

use adit_world::{CHUNK_SIZE, CellBox, ChunkPos, World};
use glam::{IVec2, IVec3, Vec3Swizzles, ivec2, ivec3};
use rustc_hash::{FxHashMap, FxHashSet};

/// All chunks are meshed within this many of the focus's own: above the ground, and below it.
const NEARBY: [f32; 2] = [1.8, 3.2];

/// What a plan is made for.
#[derive(Clone, PartialEq)]
pub(super) struct Brief {
    /// The columns to draw at full detail.
    pub columns: Vec<IVec2>,
    pub focus: ChunkPos,
    /// Chunks above and below the focus that fog does not hide.
    pub vertical_reach: i32,
    pub cutaway: Option<i32>,
}

#[derive(Default)]
pub(super) struct Plan {
    /// The chunks to mesh, most wanted first.
    pub meshed: Vec<ChunkPos>,
    /// Those and their neighbours, most wanted first.
    pub loaded: Vec<ChunkPos>,
    pub touched: FxHashSet<ChunkPos>,
    /// For each column of the brief, its layers of chunks that the sky shines on or that are touched.
    pub surfaces: FxHashMap<IVec2, Vec<i32>>,
    /// [`adit_world::Terrain::height_range`] of those columns and of the next ones.
    pub heights: FxHashMap<IVec2, Option<(i32, i32)>>,
}

impl Plan {
    /// `known` are heights that need not be worked out again.
    pub fn new(world: &World, brief: &Brief, known: &FxHashMap<IVec2, Option<(i32, i32)>>) -> Self {
        let mut plan = Self::default();
        let layers = brief.focus.y - brief.vertical_reach..=brief.focus.y + brief.vertical_reach;
        let layer_of = |height: i32| height.div_euclid(CHUNK_SIZE);
        let mut meshed = FxHashSet::default();
        for &column in &brief.columns {
            let [own, beside @ ..] =
                [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| {
                    let next = column + step;
                    let find = || {
                        known
                            .get(&next)
                            .copied()
                            .unwrap_or_else(|| world.terrain().height_range(next.x, next.y))
                    };
                    *plan.heights.entry(next).or_insert_with(find)
                });
            // A cliff shows its side down to the foot of the next column.
            let foot = |low: i32| {
                beside.iter().map(|range| range.map_or(i32::MIN, |(low, _)| low)).fold(low, i32::min)
            };
            let surface = own.map(|(low, high)| {
                let cut = brief.cutaway.unwrap_or(i32::MAX);
                layer_of(foot(low).min(cut.saturating_sub(8))).max(*layers.start())
                    ..=layer_of(high.min(cut)).min(*layers.end())
            });
            let surface: Vec<i32> = surface.into_iter().flatten().collect();
            meshed.extend(surface.iter().map(|&y| ChunkPos::new(column.x, y, column.y)));
            plan.surfaces.insert(column, surface);
        }

        let underground = plan.is_buried(brief.focus);
        let nearby = NEARBY[usize::from(underground)];
        let offsets = CellBox::from(IVec3::ZERO).grown(nearby as u16).cells();
        meshed.extend(
            offsets
                .filter(|offset| offset.as_vec3().length() < nearby)
                .map(|offset| brief.focus.offset(offset)),
        );

        let corners = brief
            .columns
            .iter()
            .flat_map(|at| [*layers.start(), *layers.end()].map(|y| ChunkPos::new(at.x, y, at.y)));
        if let Some(cells) = corners.map(ChunkPos::cells).reduce(CellBox::union) {
            plan.touched = world.touched_chunks(cells).into_iter().collect();
        }
        for pos in &plan.touched {
            plan.surfaces.entry(ivec2(pos.x, pos.z)).and_modify(|layers| layers.push(pos.y));
        }
        // The walls of a hollow may belong to the next chunk.
        let sides = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([IVec3::ZERO]);
        meshed.extend(sides.flat_map(|side| plan.touched.iter().map(move |pos| pos.offset(side))));

        let mut meshed: Vec<_> = meshed.into_iter().filter(|&pos| plan.covers(pos)).collect();
        meshed.sort_by_cached_key(|&pos| {
            let range = (IVec3::from(pos) - IVec3::from(brief.focus)).as_i64vec3().length_squared();
            (if plan.is_buried(pos) == underground { range } else { range * 2 + 2 }, pos)
        });
        let mut seen = FxHashSet::default();
        plan.loaded = meshed.iter().flat_map(|&pos| around(pos)).filter(|&pos| seen.insert(pos)).collect();
        plan.meshed = meshed;
        plan
    }

    /// Whether the chunk is in the world, and in a column of the brief.
    pub fn covers(&self, pos: ChunkPos) -> bool {
        pos.is_in_world() && self.surfaces.contains_key(&IVec3::from(pos).xz())
    }

    /// Whether the chunk lies below all of its column's ground that the sky shines on.
    pub fn is_buried(&self, pos: ChunkPos) -> bool {
        let heights = self.heights.get(&ivec2(pos.x, pos.z)).copied().flatten();
        heights.is_some_and(|(low, _)| pos.y < low.div_euclid(CHUNK_SIZE))
    }
}

/// A chunk and those that touch it, as far as they are in the world.
pub(super) fn around(pos: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    (0..27).map(move |n| pos.offset(neighbour_offset(n))).filter(|pos| pos.is_in_world())
}

/// The offsets from -1 to 1, numbered from 0 to 26.
pub(super) fn neighbour_offset(number: i32) -> IVec3 {
    ivec3(number % 3, number / 9, number / 3 % 3) - 1
}
