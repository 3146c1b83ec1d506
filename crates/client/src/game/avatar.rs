//! The player's head and legs: looking, steering and the headlamp.

use std::f64::consts::{FRAC_PI_2, TAU};

use adit_sim::{Sim, Steering, Task};
use adit_world::World;
use glam::{DVec3, UVec2};

use super::profile::Settings;
use crate::input::{Action, Input};
use crate::render::{Camera, Projection};

/// Radians for each count of the mouse, at speed 1.
const TURN_RATE: f64 = 0.0025;
/// Short of straight up, so that a saved direction still tells the heading.
const MOST_PITCH: f64 = FRAC_PI_2 - 1e-3;

pub(super) struct Avatar {
    yaw: f64,
    pitch: f64,
    /// Jump was pressed, and no tick has seen it yet.
    owes_jump: bool,
}

impl Avatar {
    pub(super) fn facing(direction: DVec3) -> Self {
        let Camera { yaw, pitch, .. } = Camera::looking_at(DVec3::ZERO, direction, UVec2::ONE);
        Self { yaw, pitch, owes_jump: false }
    }

    /// Turns the view, and steers the player in the `ticks` that are about to run.
    pub(super) fn control(&mut self, sim: &mut Sim, input: &Input, settings: &Settings, ticks: u32) {
        let turn = input.look().as_dvec2() * TURN_RATE * settings.mouse_speed;
        if turn != glam::DVec2::ZERO {
            self.yaw = (self.yaw - turn.x).rem_euclid(TAU);
            let rise = if settings.invert_mouse { turn.y } else { -turn.y };
            self.pitch = (self.pitch + rise).clamp(-MOST_PITCH, MOST_PITCH);
            sim.look(self.camera(DVec3::ZERO, settings, UVec2::ONE).forward());
        }
        let axis = |more, less| f64::from(i8::from(input.held(more)) - i8::from(input.held(less)));
        let wish = DVec3::new(axis(Action::Right, Action::Left), 0.0, axis(Action::Back, Action::Forward));
        let mut steering = Steering::towards(wish.normalize_or_zero().rotate_y(self.yaw));
        steering.rise = input.held(Action::Jump) || self.owes_jump;
        steering.sink = input.held(Action::Sink);
        steering.sneak = steering.sink;
        steering.sprint = input.held(Action::Sprint);
        self.owes_jump = steering.rise && ticks == 0;
        sim.steer(steering);
    }

    pub(super) fn camera(&self, eye: DVec3, settings: &Settings, viewport: UVec2) -> Camera {
        let projection = Projection::Perspective { fov_y: settings.field_of_view.to_radians() };
        Camera { eye, yaw: self.yaw, pitch: self.pitch, projection, viewport }
    }
}

/// Comes on underground and goes off in the open. In between, it stays as the player switched it.
#[derive(Default)]
pub(super) struct Headlamp {
    pub(super) is_on: bool,
    is_underground: bool,
    sky_light: Task<Option<u8>>,
    next_look: f64,
}

impl Headlamp {
    pub(super) fn follow(&mut self, world: &World, eye: DVec3, seconds: f64) {
        if let Some(Some(sky)) = self.sky_light.poll() {
            self.see(sky);
        }
        if seconds >= self.next_look && !self.sky_light.is_running() {
            self.next_look = seconds + 0.4;
            let world = world.clone();
            self.sky_light = Task::spawn(move || Some(world.light(eye.floor().as_ivec3()).ok()?.sky()));
        }
    }

    fn see(&mut self, sky_light: u8) {
        // Two thresholds, so that it does not flicker at a tunnel's mouth.
        let is_underground = sky_light < if self.is_underground { 11 } else { 7 };
        if is_underground != self.is_underground {
            (self.is_underground, self.is_on) = (is_underground, is_underground);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headlamp_follows_the_sky_but_respects_the_switch() {
        let mut lamp = Headlamp::default();
        let mut walk = |skies: &[u8], switch: bool| {
            lamp.is_on ^= switch;
            skies.iter().for_each(|&sky| lamp.see(sky));
            lamp.is_on
        };
        assert!(!walk(&[15, 8], false));
        assert!(walk(&[6, 8], false));
        assert!(!walk(&[0, 3], true));
        assert!(walk(&[15, 0], false));
    }
}
