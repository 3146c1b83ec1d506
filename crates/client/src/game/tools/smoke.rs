//! The smoke tube, which shows where the air goes.

use adit_sim::command::Release;
use adit_world::Block;
use glam::DVec3;

use super::scene::Scene;
use crate::render::Puff;

/// The m³ of gas in one squeeze.
const VOLUME: f64 = 0.04;
/// How far ahead it is let out, in metres.
const THROW: f64 = 2.5;
const SQUIRT_SECONDS: f64 = 2.0;
const PUFFS: u8 = 6;

/// The squirt from its nozzle is for the eye alone, so that it shows in the open air too.
#[derive(Default)]
pub(super) struct SmokeTube {
    /// The start and the end of each squirt, and its age in seconds.
    squirts: Vec<([DVec3; 2], f64)>,
}

impl SmokeTube {
    pub(super) fn update(&mut self, scene: &mut Scene<'_>) {
        self.squirts.retain_mut(|(_, age)| {
            *age += scene.seconds;
            *age < SQUIRT_SECONDS
        });
        if scene.is_clicked() {
            let (eye, forward) = (scene.camera.eye, scene.camera.forward());
            let hit = scene.sim.raycast(eye, forward, THROW, Block::is_solid).ok().flatten();
            let end = eye + forward * hit.map_or(THROW, |hit| hit.distance * 0.8);
            scene.sim.submit(Release::new(end, VOLUME));
            self.squirts.push(([eye.lerp(end, 0.3) - DVec3::Y * 0.2, end], 0.0));
        }
        for &([start, end], age) in &self.squirts {
            for share in (1..=PUFFS).map(|puff| f64::from(puff) / f64::from(PUFFS)) {
                let flown = share * (age + 0.1) / (age + 0.3);
                scene.overlay.puffs.push(Puff {
                    centre: start.lerp(end, flown) + DVec3::Y * 0.15 * age,
                    radius: 0.1 + 0.4 * flown + 0.25 * age,
                    color: [230; 3],
                    opacity: 0.8 * (1.0 - age / SQUIRT_SECONDS).powi(2),
                    seed: share,
                });
            }
        }
    }
}
