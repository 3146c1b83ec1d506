//! Winding tunnels and caverns.
//!
//! A tunnel runs where two noise fields are both near zero: each is zero on a sheet, and two sheets
//! meet in a line. A cavern opens where a third field peaks.

use glam::{DVec3, IVec3};

use super::random::{Purpose, Seed, ramp};
use super::tile::{TILE_AREA, blend};
use crate::{CHUNK_SIZE, ChunkPos};

/// No cave lies below this height.
pub(super) const CAVE_FLOOR: i32 = -320;
/// Metres between the nodes at which the fields are computed.
const SPACING: i32 = 4;
const SIDE: usize = (CHUNK_SIZE / SPACING + 1) as usize;

/// The two tunnel fields, the distance from zero within which they hollow the rock, and the cavern field.
type Node = [f32; 4];

/// The hollow cells of a chunk: bit `x` of row `z + 32 * y`.
pub(super) type Hollows = [u32; TILE_AREA];

pub(super) struct Caves {
    tunnels: [Seed; 2],
    caverns: Seed,
    walls: Seed,
}

impl Caves {
    pub fn new(seed: u64) -> Self {
        Self {
            tunnels: [Purpose::TunnelsA, Purpose::TunnelsB].map(|purpose| Seed::new(seed, purpose)),
            caverns: Seed::new(seed, Purpose::Caverns),
            walls: Seed::new(seed, Purpose::CaveWalls),
        }
    }

    /// The hollows of a chunk, leaving out some or all of those at or above the height `roof`.
    pub fn hollows(&self, pos: ChunkPos, roof: i32) -> Hollows {
        let origin = pos.origin();
        let mut hollows = [0; TILE_AREA];
        if origin.y < CAVE_FLOOR || origin.y >= roof {
            return hollows;
        }
        let layer = |y: i32| -> [[Node; SIDE]; SIDE] {
            let node = |x, z| self.node(origin + IVec3::new(x as i32 * SPACING, y, z as i32 * SPACING));
            std::array::from_fn(|z| std::array::from_fn(|x| node(x, z)))
        };
        let mut below = layer(0);
        for y in (0..CHUNK_SIZE.min(roof - origin.y)).step_by(SPACING as usize) {
            let above = layer(y + SPACING);
            for z in 0..SIDE - 1 {
                for x in 0..SIDE - 1 {
                    let square = |nodes: &[[Node; SIDE]; SIDE]| {
                        [nodes[z][x], nodes[z][x + 1], nodes[z + 1][x], nodes[z + 1][x + 1]]
                    };
                    let corners = [square(&below), square(&above)];
                    if may_be_hollow(corners.as_flattened()) {
                        hollow_out(
                            corners,
                            IVec3::new(x as i32 * SPACING, y, z as i32 * SPACING),
                            &mut hollows,
                        );
                    }
                }
            }
            below = above;
        }
        hollows
    }

    fn node(&self, cell: IVec3) -> Node {
        let at = cell.as_dvec3();
        // The first sheet is nearly level, which keeps most tunnels walkable.
        let level_sheet =
            self.tunnels[0].noise_3d(at * DVec3::new(1.0 / 110.0, 1.0 / 46.0, 1.0 / 110.0) + 0.31);
        let upright_sheet =
            self.tunnels[1].noise_3d(at * DVec3::new(1.0 / 58.0, 1.0 / 90.0, 1.0 / 58.0) + 0.57);
        let cavern = self.caverns.noise_3d(at * DVec3::new(1.0 / 84.0, 1.0 / 38.0, 1.0 / 84.0) + 0.13);
        let above_floor = ramp(f64::from(CAVE_FLOOR), f64::from(CAVE_FLOOR + 24), at.y);
        let roughness = f64::from(self.walls.dice_at(cell).between(-1.0, 1.0));
        let width = (0.062 + 0.06 * cavern + 0.014 * roughness) * above_floor;
        let cavern_from = 1.1 - 0.58 * ramp(10.0, -50.0, at.y) * above_floor;
        [level_sheet, upright_sheet, width.max(0.0), cavern + 0.03 * roughness - cavern_from]
            .map(|value| value as f32)
    }
}

/// Interpolated values stay between those of the corners, so most cubes are solid at a glance.
fn may_be_hollow(corners: &[Node]) -> bool {
    let near_zero = |field: usize| {
        corners.iter().any(|node| node[field] < node[2]) && corners.iter().any(|node| node[field] > -node[2])
    };
    (near_zero(0) && near_zero(1)) || corners.iter().any(|node| node[3] > 0.0)
}

fn hollow_out([below, above]: [[Node; 4]; 2], low: IVec3, hollows: &mut Hollows) {
    let along = |step: i32| step as f32 / SPACING as f32;
    for y in 0..SPACING {
        let square: [Node; 4] = std::array::from_fn(|corner| blend(below[corner], above[corner], along(y)));
        for z in 0..SPACING {
            let (west, east) = (blend(square[0], square[2], along(z)), blend(square[1], square[3], along(z)));
            for x in 0..SPACING {
                let [a, b, width, cavern] = blend(west, east, along(x));
                let hollow = (a * a + b * b < width * width) | (cavern > 0.0);
                hollows[(low.z + z + CHUNK_SIZE * (low.y + y)) as usize] |= u32::from(hollow) << (low.x + x);
            }
        }
    }
}
