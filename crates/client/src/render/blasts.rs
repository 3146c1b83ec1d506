//! The flash and the dust of a blast. They are for the eye alone, and no part of the simulation.

use std::collections::VecDeque;

use adit_world::{Block, World};
use fastrand::Rng;
use glam::{DVec3, Vec3, Vec4};

use super::camera::Camera;
use super::cubes::Cube;
use super::frame::Frame;
use super::textures::PLAIN_LAYER;

/// Beyond this many, the oldest go.
const MAX_BLASTS: usize = 6;
const MOTES_A_BLAST: usize = 420;
const FLASH_SECONDS: f64 = 0.35;
const DUST_SECONDS: f64 = 4.0;
const FIRE: Vec3 = Vec3::new(255.0, 170.0, 60.0);
const DUST: Vec3 = Vec3::new(176.0, 166.0, 150.0);

/// A speck of dust. Its place follows from the time alone.
struct Mote {
    /// From the centre to where it comes to rest, short of any rock.
    flight: DVec3,
    /// From 0 to 1. Great ones are large, pale and soon gone.
    weight: f64,
}

struct Blast {
    centre: DVec3,
    radius: f64,
    /// In the scenery's seconds.
    time: f64,
    flashes: bool,
    motes: Vec<Mote>,
}

impl Blast {
    /// From 1 down to 0.
    fn glow(&self, seconds: f64) -> f64 {
        if self.flashes { (1.0 - (seconds - self.time) / FLASH_SECONDS).max(0.0).powi(2) } else { 0.0 }
    }

    fn cube(&self, mote: &Mote, frame: &Frame) -> Option<Cube> {
        let seconds = frame.view.scenery.seconds;
        let age = seconds - self.time;
        let left = 1.0 - age / (DUST_SECONDS * (1.0 - 0.8 * mote.weight));
        // The air soon stops it.
        let centre = frame.relative(self.centre + mote.flight * (age + 0.06) / (age + 0.3));
        let glow = self.glow(seconds);
        let edge = (0.04 + 0.2 * mote.weight.powi(2)) * self.radius.sqrt() * (left.sqrt() + 2.0 * glow);
        // One that came right up to the eye would fill the picture.
        let edge = (edge as f32).min(centre.length() * 0.08);
        let color = (DUST * (0.8 + 0.3 * mote.weight as f32)).lerp(FIRE, glow.sqrt() as f32).as_u8vec3();
        let tumble = (mote.weight * 40.0 + age.sqrt() * 3.0) as f32;
        (left > 0.0).then(|| Cube::new(centre, edge, [color.x, color.y, color.z, PLAIN_LAYER], tumble))
    }
}

#[derive(Default)]
pub(super) struct Blasts {
    blasts: VecDeque<Blast>,
    dice: Rng,
}

impl Blasts {
    /// Starts one at `time`, in the scenery's seconds.
    pub fn set_off(&mut self, world: &World, centre: DVec3, radius: f64, time: f64, flashes: bool) {
        let mut mote = || {
            let direction = DVec3::from_array([(); 3].map(|()| self.dice.f64() - 0.5)).normalize_or(DVec3::Y);
            let most = 2.0 * radius + 5.0;
            // A large crater is not yet dug, but will be.
            let rock = world.raycast(centre, direction, most, Block::is_solid).ok().flatten();
            let room = rock.map_or(most, |hit| hit.distance.max(radius));
            Mote { flight: direction * room * self.dice.f64().sqrt(), weight: self.dice.f64() }
        };
        let motes = (0..MOTES_A_BLAST).map(|_| mote()).collect();
        self.blasts.push_front(Blast { centre, radius, time, flashes, motes });
        self.blasts.truncate(MAX_BLASTS);
    }

    pub fn forget_before(&mut self, seconds: f64) {
        self.blasts.retain(|blast| seconds < blast.time + DUST_SECONDS);
    }

    /// The place of the latest flash, as shaders get it, and its strength.
    pub fn flash(&self, camera: &Camera, seconds: f64) -> Vec4 {
        self.blasts.front().map_or(Vec4::ZERO, |blast| {
            camera.relative(blast.centre).extend((blast.glow(seconds) * blast.radius * 45.0) as f32)
        })
    }

    pub fn cubes(&self, frame: &Frame) -> impl Iterator<Item = Cube> {
        self.blasts
            .iter()
            .flat_map(move |blast| blast.motes.iter().filter_map(move |mote| blast.cube(mote, frame)))
    }
}
