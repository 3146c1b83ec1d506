//! Keeps the speakers up to date with a world.

use adit_sim::{Sim, Task};
use adit_world::{CellBox, World};
use glam::DVec3;

use super::acoustics::Acoustics;
use super::echo::Room;
use super::effects::Effect;
use super::mixer::{Cue, Drone, Ear};
use super::sources::Sources;
use super::speakers::Speakers;

/// Seconds from one search for sources and their routes to the next.
const SURVEY_INTERVAL: f64 = 0.2;
/// The clips of each short effect, of which one is chosen each time.
const TAKES: u8 = 4;

/// All the sound of one world. With no device, or at volume 0, it does no work.
#[derive(Default)]
pub(crate) struct Soundscape {
    /// Opened when the volume is first above 0.
    speakers: Option<Speakers>,
    volume: f32,
    sources: Sources,
    survey: Task<(Vec<Drone>, Room)>,
    next_survey: f64,
    dice: fastrand::Rng,
}

impl Soundscape {
    /// From 0 to 1. A change is answered with a click, to judge it by.
    pub fn set_volume(&mut self, volume: f32) {
        let has_changed = std::mem::replace(&mut self.volume, volume) != volume;
        if has_changed {
            self.play(Cue::new(Effect::Switch));
        }
        if volume > 0.0 {
            self.speakers.get_or_insert_with(Speakers::open);
        }
        if let Some(speakers) = &self.speakers {
            speakers.with_mixer(|mixer| mixer.volume = volume);
        }
    }

    /// Plays a sound once, never quite as the last time.
    pub fn play(&mut self, cue: Cue) {
        let take = if cue.effect == Effect::Blast { 0 } else { self.dice.u8(..TAKES) };
        let cue = cue.pitch(cue.pitch * (0.94 + 0.12 * self.dice.f32()));
        if let Some(speakers) = self.heard_speakers() {
            let clip = cue.effect.clip(take);
            speakers.with_mixer(|mixer| mixer.play(cue, clip));
        }
    }

    /// Call it in each frame in which time passes, with the cells that have changed and the time in seconds.
    pub fn follow(&mut self, sim: &Sim, changes: &[CellBox], ear: Ear, seconds: f64) {
        let surveyed = self.survey.poll();
        let Some(speakers) = self.heard_speakers() else { return };
        speakers.with_mixer(|mixer| {
            mixer.ear = ear;
            if let Some((drones, room)) = surveyed {
                mixer.sustain(&drones);
                mixer.enter(room);
            }
        });
        self.sources.notice(sim.world(), changes, ear.position);
        if seconds >= self.next_survey && !self.survey.is_running() {
            self.next_survey = seconds + SURVEY_INTERVAL;
            let (world, drones) = (sim.world().clone(), self.sources.find(sim, ear.position));
            self.survey = Task::spawn(move || {
                // The longest of the short clips would hold up the frame of the first blast.
                Effect::Blast.clip(0);
                survey(&world, ear.position, drones)
            });
        }
    }

    /// Lets all that runs fade out, while the game is paused.
    pub fn hush(&self) {
        if let Some(speakers) = &self.speakers {
            speakers.with_mixer(|mixer| mixer.sustain(&[]));
        }
    }

    fn heard_speakers(&self) -> Option<&Speakers> {
        self.speakers.as_ref().filter(|speakers| self.volume > 0.0 && speakers.are_playing())
    }
}

/// Gives each drone its route to the ear, and judges the echo there.
pub(super) fn survey(world: &World, ear: DVec3, mut drones: Vec<Drone>) -> (Vec<Drone>, Room) {
    let mut acoustics = Acoustics::new(world, ear);
    for Drone { cue, .. } in &mut drones {
        cue.route = cue.route.map(|route| acoustics.route(route.from));
        // Painted here, it holds up neither a frame nor the device.
        cue.effect.clip(0);
    }
    (drones, acoustics.room())
}
