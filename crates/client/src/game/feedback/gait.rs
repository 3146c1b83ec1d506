//! The player's steps, strokes and landings.

use std::f64::consts::PI;

use adit_sim::{Player, Sim};
use adit_world::{Sound, World};
use glam::{DVec3, Vec2, dvec3};

use super::{is_water, sound_of};
use crate::sound::{Cue, Effect, block_at};

/// In m/s. A faster fall is heard when it ends.
const HARD_LANDING: f64 = 5.0;

#[derive(Default)]
pub(super) struct Gait {
    /// Counts steps, and their fractions.
    steps: f64,
    /// From 0 at rest to 1 at a walk. It follows the speed with a lag.
    vigour: f64,
    /// In the last frame.
    falling_speed: f64,
    was_swimming: bool,
}

impl Gait {
    /// Follows the player through `seconds`, and gives the sound that they have made.
    pub fn advance(&mut self, sim: &Sim, seconds: f64) -> Option<Cue> {
        let player = sim.player();
        let fall = std::mem::replace(&mut self.falling_speed, -player.velocity().y);
        let was_swimming = std::mem::replace(&mut self.was_swimming, player.is_swimming());
        let has_footing =
            !player.is_flying() && sim.riding().is_none() && (player.is_on_ground() || player.is_swimming());
        let speed = if has_footing { player.velocity().with_y(0.0).length() } else { 0.0 };
        self.vigour += ((speed / 4.5).min(1.3) - self.vigour) * (seconds * 8.0).min(1.0);
        // Who goes faster takes longer steps too.
        let stride = if player.is_swimming() { 2.2 } else { 0.7 + 0.25 * speed };
        let whole_steps = self.steps.floor();
        self.steps += speed * seconds / stride;

        if player.is_swimming() && !was_swimming && fall > HARD_LANDING / 2.0 {
            return Some(Cue::new(Effect::Splash).level((fall / 10.0).min(1.5) as f32));
        }
        let level = if has_footing && !player.is_swimming() && fall > HARD_LANDING {
            (fall / HARD_LANDING).min(3.0)
        } else if self.steps.floor() > whole_steps {
            0.2 + speed / 6.0
        } else {
            return None;
        };
        Some(Cue::new(Effect::Step(underfoot(sim.world(), player.position()))).level(level as f32))
    }

    /// How far walking has moved the hand, to the right and up, from -1 to 1.
    pub fn sway(&self) -> Vec2 {
        let swing = (self.steps * PI).sin();
        Vec2::new(swing as f32, swing.abs() as f32 - 0.5) * self.vigour as f32
    }
}

/// Where no block is under the soles, they are on a laneway's floor or another structure.
fn underfoot(world: &World, feet: DVec3) -> Sound {
    if is_water(world, feet + DVec3::Y * 0.05) {
        return Sound::Water;
    }
    let half = Player::WIDTH / 2.0;
    let soles = [(0.0, 0.0), (-half, -half), (half, half), (-half, half), (half, -half)];
    let cells = soles.map(|(x, z)| (feet + dvec3(x, -0.03, z)).floor().as_ivec3());
    let mut blocks = cells.into_iter().filter_map(|cell| block_at(world, cell));
    blocks.find(|&id| world.registry().block(id).is_solid()).map_or(Sound::Stone, |id| sound_of(world, id))
}

#[cfg(test)]
mod tests {
    use adit_sim::command::{Fill, Teleport};
    use adit_sim::{Steering, TICK_SECONDS};
    use adit_world::Terrain;
    use glam::ivec3;

    use super::*;

    #[test]
    fn steps_sound_of_the_ground_and_stop_with_the_feet() {
        let mut sim = Sim::new(World::new(Terrain::flat(0)));
        sim.apply(Fill::new(ivec3(8, -1, -2), ivec3(30, -1, 2), "planks")).unwrap();
        sim.apply(Fill::new(ivec3(-20, -4, -2), ivec3(-16, -1, 2), "water")).unwrap();
        let mut gait = Gait::default();
        let mut heard = |sim: &mut Sim, direction, ticks| {
            sim.steer(Steering::towards(direction));
            let tick = |_| {
                sim.tick();
                gait.advance(sim, TICK_SECONDS)
            };
            (0..ticks).filter_map(tick).map(|cue| cue.effect).collect::<Vec<_>>()
        };
        let walk = heard(&mut sim, DVec3::X, 240);
        assert!((8..=11).contains(&walk.len()), "{walk:?}");
        assert_eq!([walk[0], walk[7]], [Sound::Soil, Sound::Wood].map(Effect::Step));
        heard(&mut sim, DVec3::ZERO, 30);
        assert_eq!(heard(&mut sim, DVec3::ZERO, 60), []);
        for (x, landing) in [(20.0, Effect::Step(Sound::Wood)), (-18.0, Effect::Splash)] {
            sim.apply(Teleport::new(dvec3(x, 3.0, 0.0))).unwrap();
            assert_eq!(heard(&mut sim, DVec3::ZERO, 50), [landing]);
        }
    }
}
