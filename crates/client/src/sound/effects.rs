//! Every sound, painted by code as the textures are.

use std::f32::consts::TAU;
use std::hash::BuildHasher;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use adit_world::Sound;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::track::{Envelope, Track};

/// A kind of sound. Those from [`Self::Fan`] on are loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    /// A foot, or a block that is put down.
    Step(Sound),
    Dig(Sound),
    Splash,
    Blast,
    DoorOpening,
    DoorClosing,
    Switch,
    Fan,
    Wind,
    RunningWater,
    Surf,
    FallingRock,
    Pump,
    Cart,
}

impl Effect {
    /// The metres at which it is half as strong as at its source.
    pub(super) fn carry(self) -> f64 {
        match self {
            Self::Blast => 40.0,
            Self::Dig(_) | Self::Step(_) | Self::FallingRock => 8.0,
            Self::Fan | Self::Pump | Self::Cart | Self::DoorOpening | Self::DoorClosing => 6.0,
            Self::Splash | Self::Switch | Self::Wind | Self::RunningWater | Self::Surf => 4.0,
        }
    }

    /// The metres beyond which it is not heard.
    pub(super) fn reach(self) -> f64 {
        self.carry() * 16.0
    }

    /// Its samples, which are painted when they are first needed. Each `take` differs a little.
    pub(super) fn clip(self, take: u8) -> Arc<[f32]> {
        type Clips = FxHashMap<(Effect, u8), Arc<[f32]>>;
        static CLIPS: LazyLock<Mutex<Clips>> = LazyLock::new(Mutex::default);
        let clips = || CLIPS.lock().unwrap_or_else(PoisonError::into_inner);
        let known = clips().get(&(self, take)).cloned();
        known.unwrap_or_else(|| {
            let clip: Arc<[f32]> = self.paint(FxBuildHasher.hash_one((self, take))).into();
            clips().insert((self, take), Arc::clone(&clip));
            clip
        })
    }

    fn paint(self, seed: u64) -> Vec<f32> {
        let painted = |seconds, peak, paint: &dyn Fn(&mut Track)| {
            let mut track = Track::new(seconds, seed);
            paint(&mut track);
            track.finish(peak)
        };
        match self {
            Self::Step(Sound::Water) => painted(0.9, 0.22, &|track| splash(track, 0.4)),
            Self::Dig(Sound::Water) | Self::Splash => painted(1.6, 0.45, &|track| splash(track, 1.0)),
            Self::Step(sound) => painted(0.8, 0.25, &|track| Timbre::of(sound).step(track)),
            Self::Dig(sound) => painted(1.2, 0.6, &|track| Timbre::of(sound).dig(track)),
            Self::Blast => painted(4.5, 1.0, &blast),
            Self::DoorOpening => painted(0.8, 0.35, &door_opening),
            Self::DoorClosing => painted(0.9, 0.6, &door_closing),
            Self::Switch => painted(0.2, 0.3, &|track| latch(track, 0.0)),
            Self::Fan => painted(3.0, 0.5, &fan),
            Self::Wind => painted(7.0, 0.5, &wind),
            Self::RunningWater => painted(4.0, 0.45, &running_water),
            Self::Surf => painted(9.0, 0.3, &surf),
            Self::FallingRock => painted(3.0, 0.6, &falling_rock),
            Self::Pump => painted(2.4, 0.45, &pump),
            Self::Cart => painted(2.4, 0.55, &cart),
        }
    }
}

/// How a material answers a blow. Pitches are hertz.
struct Timbre {
    /// The pitch and the level of its body.
    thud: (f32, f32),
    /// The pitch of the noise of its surface, and that noise's attack and decay in seconds.
    scuff: (f32, f32, f32),
    /// The pitch and the number of the loose bits that shift under a foot.
    grains: (f32, u32),
    /// The pitches at which it rings, and their decay.
    modes: (&'static [f32], f32),
}

impl Timbre {
    #[rustfmt::skip]
    fn of(sound: Sound) -> Self {
        let (thud, scuff, grains, modes): (_, _, _, (&[f32], _)) = match sound {
            Sound::Wood   => ((120.0, 0.9), (700.0, 0.001, 0.010),  (1300.0, 1),  (&[210.0, 390.0, 640.0, 1010.0], 0.028)),
            Sound::Metal  => ((110.0, 0.6), (2600.0, 0.001, 0.006), (3400.0, 1),  (&[430.0, 1130.0, 1870.0, 2960.0, 4310.0], 0.085)),
            Sound::Glass  => ((170.0, 0.3), (4200.0, 0.001, 0.005), (6200.0, 4),  (&[2150.0, 3480.0, 5230.0], 0.035)),
            Sound::Soil   => ((85.0, 1.2),  (420.0, 0.006, 0.028),  (2100.0, 5),  (&[], 0.0)),
            Sound::Sand   => ((75.0, 0.4),  (2300.0, 0.030, 0.045), (4200.0, 14), (&[], 0.0)),
            Sound::Gravel => ((90.0, 0.6),  (1200.0, 0.008, 0.025), (2500.0, 40), (&[], 0.0)),
            Sound::Snow   => ((70.0, 0.5),  (650.0, 0.035, 0.035),  (1100.0, 50), (&[], 0.0)),
            Sound::Cloth  => ((80.0, 1.2),  (240.0, 0.012, 0.030),  (900.0, 0),   (&[], 0.0)),
            Sound::Leaves => ((80.0, 0.2),  (3800.0, 0.025, 0.050), (5600.0, 26), (&[], 0.0)),
            _             => ((135.0, 0.7), (1500.0, 0.001, 0.011), (2900.0, 3),  (&[760.0, 1240.0], 0.007)),
        };
        Self { thud, scuff, grains, modes }
    }

    fn blow(&self, track: &mut Track, start: f32, force: f32) {
        let (hertz, attack, decay) = self.scuff;
        track.ring(
            self.thud.0,
            -0.1,
            Envelope::strike(self.thud.1 * force, 0.022).rising(0.003).after(start),
        );
        track.burst(hertz, 0.9, Envelope::strike(0.6 * force, decay).rising(attack).after(start));
        for &mode in self.modes.0 {
            let (hertz, level) = (mode * track.between(0.95..1.05), force * track.between(0.2..0.45));
            track.ring(hertz, 0.0, Envelope::strike(level, self.modes.1).after(start));
        }
    }

    fn crumble(&self, track: &mut Track, count: u32, seconds: f32) {
        track.scatter(count, 0.0..seconds, |track, start, level| {
            let hertz = self.grains.0 * track.between(0.5..1.5);
            let level = level * (1.0 - start / seconds);
            track.burst(hertz, 5.0, Envelope::strike(level, 0.004).after(start));
        });
    }

    /// The heel, and then the toe.
    fn step(&self, track: &mut Track) {
        let toe = track.between(0.06..0.09);
        self.blow(track, 0.0, 1.0);
        self.blow(track, toe, 0.35);
        self.crumble(track, self.grains.1, 0.2);
    }

    /// A blow, and the pieces that fall.
    fn dig(&self, track: &mut Track) {
        self.blow(track, 0.0, 1.0);
        track.burst(self.scuff.0 * 0.7, 0.7, Envelope::strike(0.3, 0.06));
        track.scatter(5, 0.07..0.4, |track, start, level| self.blow(track, start, level * (0.5 - start)));
        self.crumble(track, 14 + self.grains.1, 0.5);
    }
}

fn bubble(track: &mut Track, start: f32, level: f32) {
    // A smaller bubble rings higher and dies sooner.
    let hertz = 350.0 * track.between(0.0..2.6).exp2();
    track.ring(hertz, 0.09, Envelope::strike(level, 9.0 / hertz).after(start));
}

fn splash(track: &mut Track, size: f32) {
    track.burst(500.0, 0.8, Envelope::strike(0.5, 0.07 * size).rising(0.01));
    track.burst(2600.0, 0.7, Envelope::strike(0.3, 0.16 * size).rising(0.04));
    track.scatter((50.0 * size) as u32, 0.02..0.7 * size, |track, start, level| {
        bubble(track, start, level * (0.8 - start / size));
    });
}

fn blast(track: &mut Track) {
    track.burst(2200.0, 0.4, Envelope::strike(0.9, 0.025));
    track.burst(520.0, 0.6, Envelope::strike(1.2, 0.2));
    track.burst(150.0, 0.9, Envelope::strike(1.0, 0.35).rising(0.004));
    track.burst(70.0, 1.4, Envelope::strike(0.5, 0.6).rising(0.05));
    track.ring(85.0, -0.12, Envelope::strike(1.0, 0.16).rising(0.003));
    track.scatter(70, 0.15..2.0, |track, start, level| clack(track, start, level * 0.2 * (2.0 - start)));
}

/// One stone on another.
fn clack(track: &mut Track, start: f32, level: f32) {
    let hertz = 280.0 * track.between(0.0..3.2).exp2();
    track.burst(hertz, 3.0, Envelope::strike(level, 0.003 + 5.0 / hertz).after(start));
}

fn latch(track: &mut Track, start: f32) {
    for (delay, hertz) in [(0.0, 2300.0), (0.035, 1500.0)] {
        track.burst(hertz, 4.0, Envelope::strike(0.6, 0.006).after(start + delay));
    }
}

fn door_opening(track: &mut Track) {
    latch(track, 0.0);
    // A hinge sticks and slips, ever faster.
    let mut start = 0.1;
    while start < 0.48 {
        let level = 0.3 * ((start - 0.1) / 0.38 * TAU / 2.0).sin();
        for hertz in [620.0, 1450.0] {
            track.ring(hertz + start * 300.0, 0.0, Envelope::strike(level, 0.003).after(start));
        }
        start += (0.016 - start * 0.022) * track.between(0.9..1.1);
    }
}

fn door_closing(track: &mut Track) {
    track.burst(350.0, 0.8, Envelope::strike(0.08, 0.02).rising(0.07));
    for (hertz, level) in [(78.0, 1.0), (143.0, 0.7), (236.0, 0.5), (415.0, 0.3)] {
        track.ring(hertz, 0.0, Envelope::strike(level, 0.02 + 5.0 / hertz).after(0.07));
    }
    track.burst(800.0, 0.7, Envelope::strike(0.5, 0.02).after(0.07));
    latch(track, 0.1);
}

/// Rises from 0 to 1 and falls again, `times` along a loop.
fn swell(share: f32, times: f32) -> f32 {
    0.5 - 0.5 * (share * times * TAU).cos()
}

/// Seven blades at 24 turns a second, a motor, and the rush of the air.
fn fan(track: &mut Track) {
    for (harmonic, level) in [(1.0, 0.5), (2.0, 0.3), (3.0, 0.17), (4.0, 0.08), (6.0, 0.04)] {
        track.hum(168.0 * harmonic, level);
    }
    track.hum(100.0, 0.2);
    track.hiss(260.0, 0.7, |share| 0.5 + 0.15 * swell(share, 72.0));
    track.hiss(1300.0, 0.7, |_| 0.3);
}

fn wind(track: &mut Track) {
    track.hiss(140.0, 1.0, |share| 0.7 + 0.3 * swell(share, 3.0));
    track.hiss(380.0, 1.8, |share| 0.3 + 0.5 * swell(share, 2.0));
    track.hiss(820.0, 5.0, |share| 0.05 + 0.3 * swell(share, 1.0) * swell(share, 5.0));
}

fn running_water(track: &mut Track) {
    track.hiss(700.0, 0.8, |_| 0.08);
    track.hiss(2800.0, 0.8, |share| 0.05 + 0.03 * swell(share, 7.0));
    track.scatter(500, 0.0..track.seconds(), bubble);
}

/// Two waves, each of which breaks and then hisses back.
fn surf(track: &mut Track) {
    let wave = |share: f32| swell(share, 2.0).powi(2) * (0.6 + 0.4 * swell(share + 0.25, 1.0));
    track.hiss(380.0, 0.7, |share| 0.15 + wave(share));
    track.hiss(2200.0, 0.6, |share| 0.04 + 0.45 * wave(share - 0.07));
    track.scatter(120, 0.0..track.seconds(), |track, start, level| bubble(track, start, level * 0.3));
}

fn falling_rock(track: &mut Track) {
    track.hiss(110.0, 1.0, |_| 0.12);
    track.scatter(170, 0.0..track.seconds(), clack);
}

/// A motor, and a piston that thumps and gulps.
fn pump(track: &mut Track) {
    for (hertz, level) in [(50.0, 0.12), (100.0, 0.16), (200.0, 0.08), (575.0, 0.025)] {
        track.hum(hertz, level);
    }
    for stroke in 0..6 {
        let start = stroke as f32 * track.seconds() / 6.0;
        track.ring(125.0, -0.1, Envelope::strike(0.9, 0.04).rising(0.004).after(start));
        track.burst(1900.0, 5.0, Envelope::strike(0.25, 0.008).after(start + 0.19));
        track.burst(650.0, 1.5, Envelope::strike(0.22, 0.04).rising(0.07).after(start + 0.1));
    }
}

/// Steel wheels, of which two axles cross each joint of the rails.
fn cart(track: &mut Track) {
    track.hiss(130.0, 1.2, |share| 0.3 + 0.1 * swell(share, 12.0));
    track.hiss(950.0, 6.0, |share| 0.05 + 0.06 * swell(share, 5.0));
    for start in [0.0, 0.17, 0.8, 0.97, 1.6, 1.77] {
        track.burst(1400.0, 1.0, Envelope::strike(0.5, 0.008).after(start));
        for hertz in [160.0, 470.0, 1210.0] {
            let level = track.between(0.3..0.6);
            track.ring(hertz, 0.0, Envelope::strike(level, 0.03).after(start));
        }
    }
}
