//! The echo of an enclosed place: a feedback delay network (Jot and Chaigne, 1991).

use std::f32::consts::TAU;

/// Seconds. They share no rhythm, so their echoes blur.
const DELAYS: [f32; 8] = [0.0297, 0.0371, 0.0437, 0.0533, 0.0671, 0.0797, 0.0971, 0.1193];
/// Rock gives back less of what lies above this pitch, in hertz.
const BRIGHTEST: f32 = 3500.0;

/// Added to whatever decays, far below hearing. Numbers that came nearer to zero would be slow to work with.
pub(super) const FLOOR: f32 = 1e-12;

/// How the place round the ear answers a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Room {
    /// From 0 in the open to 1 where nearly every way is closed.
    pub enclosure: f32,
    /// The time in which an echo falls by 60 dB.
    pub seconds: f32,
}

struct Line {
    samples: Vec<f32>,
    next: usize,
    dulled: f32,
    feedback: f32,
}

pub(super) struct Echo {
    lines: [Line; DELAYS.len()],
    brightness: f32,
    level: f32,
    wanted_level: f32,
    /// The share of the way to the wanted level that is gone with each sample.
    easing: f32,
}

impl Echo {
    /// For `rate` samples a second.
    pub fn new(rate: f32) -> Self {
        let line =
            |delay| Line { samples: vec![0.0; (delay * rate) as usize], next: 0, dulled: 0.0, feedback: 0.0 };
        Self {
            lines: DELAYS.map(line),
            brightness: 1.0 - (-TAU * BRIGHTEST / rate).exp(),
            level: 0.0,
            wanted_level: 0.0,
            easing: 4.0 / rate,
        }
    }

    pub fn enter(&mut self, room: Room) {
        self.wanted_level = room.enclosure * 0.2;
        for (line, delay) in self.lines.iter_mut().zip(DELAYS) {
            line.feedback = 0.001_f32.powf(delay / room.seconds.max(0.1));
        }
    }

    /// Takes the next sample, and gives the echo at the left and the right ear.
    pub fn answer(&mut self, sample: f32) -> [f32; 2] {
        let (mut ears, mut sum) = ([0.0; 2], 0.0);
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.dulled += (line.samples[line.next] * line.feedback - line.dulled) * self.brightness;
            ears[index % 2] += if index % 4 < 2 { line.dulled } else { -line.dulled };
            sum += line.dulled;
        }
        // A Householder reflection hands each line's sound to all the others, and adds no energy.
        let shared = sample - sum * 2.0 / DELAYS.len() as f32 + FLOOR;
        for line in &mut self.lines {
            line.samples[line.next] = line.dulled + shared;
            line.next = (line.next + 1) % line.samples.len();
        }
        self.level += (self.wanted_level + FLOOR - self.level) * self.easing;
        ears.map(|ear| ear * self.level)
    }
}
