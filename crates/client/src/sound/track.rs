//! The few strokes with which all sounds are painted: bands of noise, ringing tones and scattered grains.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use fastrand::Rng;

/// Samples a second in a track.
pub(super) const RATE: f32 = 32_000.0;
/// A stroke ends after this many of its decay times, 60 dB down.
const DECAYS: f32 = 7.0;

/// The loudness of a stroke over time. Times are seconds.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    start: f32,
    attack: f32,
    /// The time in which it falls to 1/e.
    decay: f32,
    level: f32,
}

impl Envelope {
    /// It starts at once.
    pub fn strike(level: f32, decay: f32) -> Self {
        Self { start: 0.0, attack: 0.0008, decay, level }
    }

    pub fn rising(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }
}

/// One channel of sound. A stroke that passes its end goes on at its start, so a loop has no seam.
pub(super) struct Track {
    samples: Vec<f32>,
    dice: Rng,
}

impl Track {
    pub fn new(seconds: f32, seed: u64) -> Self {
        Self { samples: vec![0.0; (seconds * RATE) as usize], dice: Rng::with_seed(seed) }
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / RATE
    }

    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.dice.f32()
    }

    /// A burst of noise round `hertz`. A greater `sharpness` narrows its band.
    pub fn burst(&mut self, hertz: f32, sharpness: f32, envelope: Envelope) {
        let mut band = Band::new(hertz, sharpness);
        let mut dice = self.dice.fork();
        self.stroke(envelope, |_| band.pass(dice.f32() * 2.0 - 1.0));
    }

    /// A tone that gains `glide` times its pitch in each decay time. Bubbles glide up, and thumps down.
    pub fn ring(&mut self, hertz: f32, glide: f32, envelope: Envelope) {
        let mut turns = 0.0;
        self.stroke(envelope, |seconds| {
            turns += hertz * (1.0 + glide * seconds / envelope.decay).max(0.3) / RATE;
            (turns * TAU).sin()
        });
    }

    /// Calls `grain` at `count` moments in `during`, with the moment and a level that is mostly small.
    pub fn scatter(&mut self, count: u32, during: Range<f32>, grain: impl Fn(&mut Self, f32, f32)) {
        for _ in 0..count {
            let (start, level) = (self.between(during.clone()), self.between(0.3..1.0).powi(3));
            grain(self, start, level);
        }
    }

    /// Noise round `hertz` from end to end, with a `level` for each share of the way.
    pub fn hiss(&mut self, hertz: f32, sharpness: f32, level: impl Fn(f32) -> f32) {
        let noise: Vec<f32> = self.samples.iter().map(|_| self.dice.f32() * 2.0 - 1.0).collect();
        // One filter alone lets through highs that tire the ear in a sound that goes on.
        let mut first = Band::new(hertz, sharpness);
        let mut second = Band { gain: first.damping, ..Band::new(hertz, sharpness) };
        let mut filter = |sample| second.pass(first.pass(sample)) * 1.4;
        // The filters start as they will end.
        for &sample in &noise[noise.len() * 7 / 8..] {
            filter(sample);
        }
        for (index, (sample, &white)) in self.samples.iter_mut().zip(&noise).enumerate() {
            *sample += filter(white) * level(index as f32 / noise.len() as f32);
        }
    }

    /// A steady tone, at the nearest pitch that fits the track a whole number of times.
    pub fn hum(&mut self, hertz: f32, level: f32) {
        let step = (hertz * self.seconds()).round() / self.samples.len() as f32;
        let phase = self.between(0.0..1.0);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            *sample += ((index as f32 * step + phase).fract() * TAU).sin() * level;
        }
    }

    /// The samples, with their greatest at `peak`.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        let greatest = self.samples.iter().fold(f32::MIN_POSITIVE, |most, sample| most.max(sample.abs()));
        for sample in &mut self.samples {
            *sample *= peak / greatest;
        }
        self.samples
    }

    fn stroke(&mut self, envelope: Envelope, mut wave: impl FnMut(f32) -> f32) {
        let Envelope { start, attack, decay, mut level } = envelope;
        let (first, length) = ((start * RATE) as usize, self.samples.len());
        let fall = (-1.0 / (decay * RATE)).exp();
        for index in 0..((attack + decay * DECAYS) * RATE) as usize {
            let seconds = index as f32 / RATE;
            if seconds > attack {
                level *= fall;
            }
            self.samples[(first + index) % length] += wave(seconds) * level * (seconds / attack).min(1.0);
        }
    }
}

/// A band-pass filter: the state-variable filter with trapezoidal integrators (Zavalishin, "The Art
/// of VA Filter Design"). White noise leaves it equally strong at any pitch and width.
struct Band {
    tuning: f32,
    damping: f32,
    gain: f32,
    state: [f32; 2],
}

impl Band {
    fn new(hertz: f32, sharpness: f32) -> Self {
        let tuning = (PI * hertz / RATE).tan();
        Self { tuning, damping: 1.0 / sharpness, gain: (1.0 / (tuning * sharpness)).sqrt(), state: [0.0; 2] }
    }

    fn pass(&mut self, sample: f32) -> f32 {
        let Self { tuning, damping, gain, state } = self;
        let band = (state[0] + *tuning * (sample - state[1])) / (1.0 + *tuning * (*tuning + *damping));
        let low = state[1] + *tuning * band;
        *state = [2.0 * band - state[0], 2.0 * low - state[1]];
        band * *gain
    }
}
