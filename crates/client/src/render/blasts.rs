//! The flash and the dust of a blast. They are for the eye alone, and no part of the simulation.

use std::collections::VecDeque;

use adit_world::{Block, World};
use fastrand::Rng;
use glam::{DVec3, Vec3, Vec4};

use super::camera::Camera;
use super::overlay::Puff;

/// Beyond this many, the oldest go.
const MAX_BLASTS: usize = 4;
const CLOUDS_A_BLAST: usize = 56;
const FLASH_SECONDS: f64 = 0.35;
const DUST_SECONDS: f64 = 5.0;
const FIRE: Vec3 = Vec3::new(255.0, 170.0, 60.0);
const DUST: Vec3 = Vec3::new(240.0, 228.0, 208.0);

/// One puff of dust. Its place follows from the time alone.
struct Cloud {
    /// From the centre to where it comes to rest, short of any rock.
    flight: DVec3,
    /// From 0 to 1.
    seed: f64,
}

struct Blast {
    centre: DVec3,
    radius: f64,
    /// In the scenery's seconds.
    time: f64,
    flashes: bool,
    clouds: Vec<Cloud>,
}

impl Blast {
    /// From 1 down to 0.
    fn glow(&self, seconds: f64) -> f64 {
        if self.flashes { (1.0 - (seconds - self.time) / FLASH_SECONDS).max(0.0).powi(2) } else { 0.0 }
    }

    fn puff(&self, cloud: &Cloud, seconds: f64) -> Puff {
        let age = seconds - self.time;
        let left = (1.0 - age / (DUST_SECONDS * (1.0 - 0.6 * cloud.seed))).max(0.0);
        // The air soon stops it.
        let flown = (age + 0.08) / (age + 0.4);
        Puff {
            centre: self.centre + cloud.flight * flown,
            radius: (0.8 + 0.35 * self.radius) * (0.5 + flown),
            color: DUST.lerp(FIRE, self.glow(seconds).sqrt() as f32).as_u8vec3().into(),
            opacity: 0.8 * left * left,
            seed: cloud.seed,
        }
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
        let most = 1.5 * radius + 5.0;
        let way_out = |dice: &mut Rng| {
            let direction = DVec3::from_array([(); 3].map(|()| dice.f64() - 0.5)).normalize_or(DVec3::Y);
            let rock = world.raycast(centre, direction, most, Block::is_solid).ok().flatten();
            direction * rock.map_or(most, |hit| hit.distance)
        };
        let mut cloud = || {
            // Taking the longer of two sends most of it out of the crater.
            let [first, second] = [(); 2].map(|()| way_out(&mut self.dice));
            let way = if first.length() > second.length() { first } else { second };
            Cloud { flight: way * self.dice.f64().sqrt(), seed: self.dice.f64() }
        };
        let clouds = (0..CLOUDS_A_BLAST).map(|_| cloud()).collect();
        self.blasts.push_front(Blast { centre, radius, time, flashes, clouds });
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

    pub fn dust(&self, seconds: f64) -> impl Iterator<Item = Puff> {
        self.blasts
            .iter()
            .flat_map(move |blast| blast.clouds.iter().map(move |cloud| blast.puff(cloud, seconds)))
    }
}
