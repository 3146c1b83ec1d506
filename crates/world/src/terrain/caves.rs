//! Winding tunnels and caverns.
//!
//! A tunnel runs where two noise fields are both near zero: each is zero on a sheet, and two sheets
//! meet in a line. A cavern opens where a third field peaks.

use std::array::from_fn;

use glam::{DVec3, IVec3};

use super::random::{Purpose, Seed, ramp};
use super::tile::{TILE_AREA, blend};
use crate::{CHUNK_SIZE, ChunkPos};

/// No cave lies below this height.
pub(super) const CAVE_FLOOR: i32 = -320;
/// Metres between the nodes at which the fields are computed.
const SPACING: i32 = 8;
const SIDE: usize = (CHUNK_SIZE / SPACING + 1) as usize;
/// Metres between the bumps of a wall.
const GRAIN: i32 = SPACING / 2;
/// The most that a bump adds to each value of a node.
const BUMP: Node = [0.0, 0.0, 0.016, 0.035];

/// The two tunnel fields, the distance from zero within which they hollow the rock, and the cavern field.
type Node = [f32; 4];

/// The nodes at the corners of a cube, by y, z and x.
type Cube = [[[Node; 2]; 2]; 2];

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
            from_fn(|z| from_fn(|x| node(x, z)))
        };
        let mut below = layer(0);
        for y in (0..CHUNK_SIZE.min(roof - origin.y)).step_by(SPACING as usize) {
            let above = layer(y + SPACING);
            for z in 0..SIDE - 1 {
                for x in 0..SIDE - 1 {
                    let cube =
                        [&below, &above].map(|nodes| [z, z + 1].map(|z| [nodes[z][x], nodes[z][x + 1]]));
                    if may_be_hollow(&cube, BUMP) {
                        let low = IVec3::new(x as i32 * SPACING, y, z as i32 * SPACING);
                        self.roughen(&cube, origin + low, &mut hollows);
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
        let width = (0.086 + 0.06 * cavern) * above_floor - 0.02;
        let cavern_from = 1.1 - 0.58 * ramp(10.0, -50.0, at.y) * above_floor;
        [level_sheet, upright_sheet, width, cavern - cavern_from].map(|value| value as f32)
    }

    /// Splits a cube in eight, puts a bump on every corner, and hollows out the parts.
    fn roughen(&self, cube: &Cube, low: IVec3, hollows: &mut Hollows) {
        let node = |x: usize, y: usize, z: usize| -> Node {
            let step = IVec3::new(x as i32, y as i32, z as i32);
            let [west, east] = row(cube, 0.5 * y as f32, 0.5 * z as f32);
            let smooth = blend(west, east, 0.5 * x as f32);
            let bump = self.walls.dice_at(low + GRAIN * step).between(-1.0, 1.0);
            from_fn(|field| smooth[field] + bump * BUMP[field])
        };
        let nodes: [[[Node; 3]; 3]; 3] = from_fn(|y| from_fn(|z| from_fn(|x| node(x, y, z))));
        for [x, y, z] in (0..8).map(|part| [part & 1, part >> 2, part >> 1 & 1]) {
            let part = [y, y + 1].map(|y| [z, z + 1].map(|z| [nodes[y][z][x], nodes[y][z][x + 1]]));
            if may_be_hollow(&part, [0.0; 4]) {
                let low = (low & (CHUNK_SIZE - 1)) + GRAIN * IVec3::new(x as i32, y as i32, z as i32);
                hollow_out(&part, low, hollows);
            }
        }
    }
}

/// Interpolated values stay between those of the corners, so most cubes are solid at a glance.
fn may_be_hollow(cube: &Cube, slack: Node) -> bool {
    let corners = cube.as_flattened().as_flattened();
    let near_zero = |field: usize| {
        let width = |node: &Node| node[2] + slack[2];
        corners.iter().any(|node| node[field] < width(node))
            && corners.iter().any(|node| node[field] > -width(node))
    };
    (near_zero(0) && near_zero(1)) || corners.iter().any(|node| node[3] + slack[3] > 0.0)
}

/// The values at both ends of a line through a cube along x.
#[inline]
fn row([below, above]: &Cube, y: f32, z: f32) -> [Node; 2] {
    [0, 1].map(|x| blend(blend(below[0][x], above[0][x], y), blend(below[1][x], above[1][x], y), z))
}

fn hollow_out(cube: &Cube, low: IVec3, hollows: &mut Hollows) {
    let along = |step: i32| step as f32 / GRAIN as f32;
    for y in 0..GRAIN {
        for z in 0..GRAIN {
            let [west, east] = row(cube, along(y), along(z));
            for x in 0..GRAIN {
                let [a, b, width, cavern] = blend(west, east, along(x));
                let hollow = (a * a + b * b < width * width.abs()) | (cavern > 0.0);
                hollows[(low.z + z + CHUNK_SIZE * (low.y + y)) as usize] |= u32::from(hollow) << (low.x + x);
            }
        }
    }
}
