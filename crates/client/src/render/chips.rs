//! The burst of chips from a broken block. They are for the eye alone, and no part of the simulation.

use std::collections::VecDeque;

use adit_world::{ChunkPos, World};
use glam::{DVec3, IVec3, dvec3};
use macroquad::rand::gen_range;

use super::cube::Cube;
use super::frame::Frame;

const CHIPS_A_BLOCK: usize = 22;
/// Beyond this many, the oldest go.
const MAX_CHIPS: usize = 2000;
const GRAVITY: f64 = 16.0;
/// A slower frame slows the chips, which then cannot pass through a block in one step.
const LONGEST_STEP: f64 = 0.05;

struct Chip {
    position: DVec3,
    velocity: DVec3,
    edge: f32,
    seconds_left: f64,
    paint: [u8; 4],
}

#[derive(Default)]
pub(super) struct Chips {
    chips: VecDeque<Chip>,
    seconds: f64,
}

impl Chips {
    pub fn burst(&mut self, cell: IVec3, paint: [u8; 4]) {
        self.chips.extend((0..CHIPS_A_BLOCK).map(|_| {
            let offset = DVec3::from_array([(); 3].map(|()| gen_range(-0.38, 0.38)));
            Chip {
                position: cell.as_dvec3() + 0.5 + offset,
                velocity: offset * 4.5 + dvec3(0.0, gen_range(1.0, 3.0), 0.0),
                edge: gen_range(0.07, 0.17),
                seconds_left: gen_range(0.5, 1.2),
                paint,
            }
        }));
        self.chips.drain(..self.chips.len().saturating_sub(MAX_CHIPS));
    }

    /// Moves the chips on to the time `seconds`.
    pub fn advance(&mut self, world: &World, seconds: f64) {
        let elapsed = (seconds - std::mem::replace(&mut self.seconds, seconds)).max(0.0);
        let step = elapsed.min(LONGEST_STEP);
        let is_solid = |point: DVec3| {
            let cell = point.floor().as_ivec3();
            world
                .loaded(ChunkPos::containing(cell))
                .is_some_and(|chunk| world.registry().block(chunk.get(cell)).is_cube())
        };
        self.chips.retain_mut(|chip| {
            chip.velocity.y -= GRAVITY * step;
            for axis in DVec3::AXES {
                let motion = axis * chip.velocity * step;
                if is_solid(chip.position + motion + motion.normalize_or_zero() * f64::from(chip.edge / 2.0))
                {
                    chip.velocity *= 0.6 - axis * 0.9;
                } else {
                    chip.position += motion;
                }
            }
            chip.seconds_left -= elapsed.min(2.0 * LONGEST_STEP);
            chip.seconds_left > 0.0
        });
    }

    pub fn cubes(&self, frame: &Frame) -> impl Iterator<Item = Cube> {
        self.chips.iter().map(|chip| {
            let left = chip.seconds_left as f32;
            let tumble = left * left * 7.0 + chip.edge * 100.0;
            Cube::new(frame.relative(chip.position), chip.edge * (left * 4.0).min(1.0), chip.paint, tumble)
        })
    }
}
