//! Mixes sounds for two ears. It has no clock and no device, so the same calls give the same samples.
//!
//! A library such as kira would play and pan the clips, which is the smaller part of this file. The
//! route of each sound would still need a track and a filter of its own, and Linux a backend of ours.

use std::f32::consts::{FRAC_PI_4, TAU};
use std::sync::Arc;

use glam::{DVec3, Vec2};

use super::acoustics::Route;
use super::echo::{Echo, FLOOR, Room};
use super::effects::Effect;
use super::track;

/// Of more sounds at once, the oldest that is no loop gives way.
const MAX_VOICES: usize = 32;
/// All sounds are raised by this, so that quiet ones are heard and only a near blast meets the ceiling.
const LOUDNESS: f32 = 1.8;
/// No sample is greater than this.
const CEILING: f32 = 0.9;
/// The seconds in which a voice follows a change of its level or place.
const EASING: f32 = 0.12;
/// The seconds in which a mix that was turned down comes back.
const RELEASE: f32 = 0.6;
/// The hertz above which a sound is lost: when it is clear, and when it is wholly muffled.
const CUTOFFS: [f32; 2] = [20_000.0, 380.0];

/// Where the player hears from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ear {
    pub position: DVec3,
    /// The unit vector through the right ear.
    pub right: DVec3,
    pub is_submerged: bool,
}

/// One sound, and how it is to be played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cue {
    pub effect: Effect,
    pub(super) level: f32,
    pub(super) pitch: f32,
    /// `None` is at the ear.
    pub(super) route: Option<Route>,
}

impl Cue {
    /// At the ear, as it was painted.
    pub fn new(effect: Effect) -> Self {
        Self { effect, level: 1.0, pitch: 1.0, route: None }
    }

    /// From a place with nothing in the way.
    pub fn at(self, place: DVec3) -> Self {
        Self { route: Some(Route::clear(place)), ..self }
    }

    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    /// 2 is an octave higher, and twice as fast.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// The share of it that reaches the ear.
    pub(super) fn gain(&self, ear: DVec3) -> f32 {
        let Some(route) = self.route else { return self.level };
        let (metres, carry) = (route.from.distance(ear) + route.beyond, self.effect.carry());
        let spread = carry / (carry + metres) * (1.0 - metres / self.effect.reach()).max(0.0);
        self.level * route.transmission * spread as f32
    }

    /// Its gain at each ear, and how muffled it is.
    fn heard_by(&self, ear: &Ear) -> (Vec2, f32) {
        let offset = self.route.map_or(DVec3::ZERO, |route| route.from - ear.position);
        // What is very near is all round, and the far ear always hears a little.
        let side = (offset.dot(ear.right) / (offset.length() + 0.5)) as f32 * 0.8;
        let muffling = self.route.map_or(0.0, |route| route.muffling);
        let gains = Vec2::from_angle((side + 1.0) * FRAC_PI_4) * self.gain(ear.position) * LOUDNESS;
        (gains, if ear.is_submerged { muffling.max(0.85) } else { muffling })
    }
}

/// A sound that goes on for as long as it is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drone {
    /// Tells it from others of its effect.
    pub source: u64,
    pub cue: Cue,
}

struct Voice {
    cue: Cue,
    /// The source, if it is a drone.
    source: Option<u64>,
    clip: Arc<[f32]>,
    /// The next place in the clip.
    place: f64,
    // These three ease towards what the cue asks for.
    gains: Vec2,
    muffling: f32,
    pitch: f32,
    filter: [f32; 2],
}

impl Voice {
    fn new(cue: Cue, clip: Arc<[f32]>, ear: &Ear) -> Self {
        let (gains, muffling) = cue.heard_by(ear);
        Self { cue, source: None, clip, place: 0.0, gains, muffling, pitch: cue.pitch, filter: [0.0; 2] }
    }

    /// Adds its next samples to `frames`. Returns whether it goes on.
    fn add_to(&mut self, frames: &mut [[f32; 2]], ear: &Ear, rate: f32) -> bool {
        let (gains, muffling) = self.cue.heard_by(ear);
        let eased = 1.0 - (-(frames.len() as f32) / (rate * EASING)).exp();
        self.muffling += (muffling - self.muffling) * eased;
        self.pitch += (self.cue.pitch - self.pitch) * eased;
        let gain_step = (gains - self.gains) * eased / frames.len() as f32;
        let cutoff = CUTOFFS[0] * (CUTOFFS[1] / CUTOFFS[0]).powf(self.muffling);
        let passed = 1.0 - (-TAU * cutoff / rate).exp();
        let (stride, length) = (f64::from(self.pitch * track::RATE / rate), self.clip.len());
        for frame in frames {
            let index = self.place as usize;
            let (this, next) = (self.clip[index], self.clip[(index + 1) % length]);
            let sample = this + (next - this) * (self.place - index as f64) as f32 + FLOOR;
            self.filter[0] += (sample - self.filter[0]) * passed;
            self.filter[1] += (self.filter[0] - self.filter[1]) * passed;
            self.gains += gain_step;
            frame[0] += self.filter[1] * self.gains.x;
            frame[1] += self.filter[1] * self.gains.y;
            self.place += stride;
            if self.place >= length as f64 {
                if self.source.is_none() {
                    return false;
                }
                self.place -= length as f64;
            }
        }
        self.cue.level > 0.0 || self.gains.max_element() > 1e-4
    }
}

pub(super) struct Mixer {
    /// Frames a second.
    rate: f32,
    pub ear: Ear,
    /// From 0 to 1. It is squared, which makes equal steps sound about equal.
    pub volume: f32,
    voices: Vec<Voice>,
    echo: Echo,
    /// What the mix is multiplied by to stay under the ceiling.
    limiter: f32,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate as f32,
            ear: Ear { position: DVec3::ZERO, right: DVec3::X, is_submerged: false },
            volume: 1.0,
            voices: Vec::new(),
            echo: Echo::new(rate as f32),
            limiter: 1.0,
        }
    }

    /// Plays one of the effect's clips once.
    pub fn play(&mut self, cue: Cue, clip: Arc<[f32]>) {
        if self.voices.len() >= MAX_VOICES {
            let Some(oldest) = self.voices.iter().position(|voice| voice.source.is_none()) else { return };
            self.voices.remove(oldest);
        }
        self.voices.push(Voice::new(cue, clip, &self.ear));
    }

    /// These drones fade in or go on, and all others fade out.
    pub fn sustain(&mut self, drones: &[Drone]) {
        for voice in self.voices.iter_mut().filter(|voice| voice.source.is_some()) {
            voice.cue.level = 0.0;
        }
        for &Drone { source, cue } in drones {
            let is_same = |voice: &&mut Voice| voice.source == Some(source) && voice.cue.effect == cue.effect;
            if let Some(voice) = self.voices.iter_mut().find(is_same) {
                voice.cue = cue;
                continue;
            }
            let voice = Voice::new(cue, cue.effect.clip(0), &self.ear);
            // Two of a kind must not run in step.
            let place = (source % voice.clip.len() as u64) as f64;
            self.voices.push(Voice { source: Some(source), place, gains: Vec2::ZERO, ..voice });
        }
    }

    pub fn enter(&mut self, room: Room) {
        self.echo.enter(room);
    }

    /// Gives the next frames, each a left and a right sample.
    pub fn fill(&mut self, frames: &mut [[f32; 2]]) {
        if frames.is_empty() {
            return;
        }
        frames.fill([0.0; 2]);
        self.voices.retain_mut(|voice| voice.add_to(frames, &self.ear, self.rate));
        for frame in &mut *frames {
            let echo = self.echo.answer(frame[0] + frame[1]);
            *frame = [frame[0] + echo[0], frame[1] + echo[1]];
        }
        self.limit(frames);
    }

    /// Applies the volume, and turns the mix down ahead of a peak, so that no wave is cut off.
    fn limit(&mut self, frames: &mut [[f32; 2]]) {
        // The straight line from the present gain that passes under every frame's greatest.
        let mut slope = (1.0 - self.limiter) / (self.rate * RELEASE).max(frames.len() as f32);
        let mut least = self.limiter;
        for (frame, number) in frames.iter().zip(1..) {
            let greatest = CEILING / Vec2::from(*frame).abs().max_element();
            slope = slope.min((greatest - self.limiter) / number as f32);
            least = least.min(greatest);
        }
        for frame in frames {
            self.limiter = (self.limiter + slope).max(least);
            *frame = frame.map(|sample| sample * self.limiter * self.volume * self.volume);
        }
    }
}
