//! Seeded noise and dice.
//!
//! Terrain must come out the same on every platform, so this module and its users keep to integer
//! arithmetic and the floating-point operations that IEEE 754 rounds exactly (`+ - * /`, `sqrt`).

use glam::{DVec2, DVec3, IVec2, IVec3};
use noise::core::perlin::{perlin_2d, perlin_3d};
use noise::math::vectors::{Vector2, Vector3};
use noise::permutationtable::NoiseHasher;

/// What a stream of random numbers is for. The discriminants are part of the world format.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Home = 1,
    WarpX,
    WarpZ,
    Continents,
    Ranges,
    Ridges,
    Gullies,
    Hills,
    Hilliness,
    Bluffs,
    Rivers,
    Forests,
    Warmth,
    Patches,
    CaveMouths,
    Folds,
    Strata,
    Veins,
    TunnelsA,
    TunnelsB,
    Caverns,
    CaveWalls,
    Trees,
    Plants,
    Finds,
}

/// The root of one independent stream of random numbers.
#[derive(Clone, Copy)]
pub(super) struct Seed(u64);

/// Large odd numbers that spread each coordinate over all 64 bits.
const AXIS_KEYS: [u64; 3] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0xd6e8_feb8_6659_fd93];

/// The finaliser of SplitMix64 (Steele, Lea and Flood).
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Seed {
    pub fn new(world_seed: u64, purpose: Purpose) -> Self {
        Self(scramble(world_seed)).branch(purpose as u64)
    }

    pub fn branch(self, label: u64) -> Self {
        Self(scramble(self.0.wrapping_add(label.wrapping_mul(AXIS_KEYS[0]))))
    }

    /// Dice that depend on a place alone, and not on what was generated before.
    pub fn dice_at(self, place: IVec3) -> Dice {
        Dice(scramble(self.offset_by(place.to_array().map(i64::from))))
    }

    /// A point of the unit square for each square of a grid. Cheaper than dice.
    #[inline]
    pub fn point_in(self, square: IVec2) -> DVec2 {
        let bits = scramble(self.offset_by(square.to_array().map(i64::from)));
        DVec2::new((bits as u16).into(), ((bits >> 16) as u16).into()) / 65_536.0
    }

    /// Perlin noise in -1..=1 with features one unit apart.
    pub fn noise_2d(self, at: DVec2) -> f64 {
        perlin_2d(Vector2::new(at.x, at.y), &self)
    }

    /// As [`Self::noise_2d`].
    pub fn noise_3d(self, at: DVec3) -> f64 {
        perlin_3d(Vector3::new(at.x, at.y, at.z), &self)
    }

    #[inline]
    fn offset_by(self, place: impl IntoIterator<Item = i64>) -> u64 {
        let terms = place.into_iter().zip(AXIS_KEYS);
        terms.fold(self.0, |sum, (along, key)| sum.wrapping_add((along as u64).wrapping_mul(key)))
    }
}

/// Stands in for the permutation table of `noise`, which repeats every 256 units.
impl NoiseHasher for Seed {
    #[inline]
    fn hash(&self, corner: &[isize]) -> usize {
        let bits = self.offset_by(corner.iter().map(|&along| along as i64));
        ((bits ^ (bits >> 32)).wrapping_mul(AXIS_KEYS[2]) >> 56) as usize
    }
}

/// A short sequence of random numbers.
#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(AXIS_KEYS[0]);
        (scramble(self.0) >> 32) as u32
    }

    /// In `0.0..1.0`.
    pub fn fraction(&mut self) -> f32 {
        (self.roll() >> 8) as f32 / (1 << 24) as f32
    }

    /// In `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    /// In `low..=high`.
    pub fn whole(&mut self, low: i32, high: i32) -> i32 {
        low + ((u64::from(self.roll()) * (high - low + 1) as u64) >> 32) as i32
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whole(0, choices.len() as i32 - 1) as usize]
    }
}

/// Octaves of noise over the map.
pub(super) struct Field<const OCTAVES: usize> {
    seeds: [Seed; OCTAVES],
    frequency: f64,
}

impl<const OCTAVES: usize> Field<OCTAVES> {
    /// `wavelength` is that of the first octave, in metres; each further one has half of it.
    pub fn new(world_seed: u64, purpose: Purpose, wavelength: f64) -> Self {
        let seed = Seed::new(world_seed, purpose);
        Self { seeds: std::array::from_fn(|octave| seed.branch(octave as u64)), frequency: 1.0 / wavelength }
    }

    /// The octaves one by one. Each is turned and shifted against the last, which hides Perlin's grid.
    pub fn octaves(&self, at: DVec2) -> [f64; OCTAVES] {
        let mut at = at * (0.5 * self.frequency);
        self.seeds.map(|seed| {
            at = DVec2::new(1.6 * at.x - 1.2 * at.y + 0.37, 1.2 * at.x + 1.6 * at.y + 0.61);
            seed.noise_2d(at)
        })
    }

    /// The octaves summed, each half as strong as the last: mostly within -0.7..0.7.
    pub fn at(&self, at: DVec2) -> f64 {
        self.octaves(at).iter().rev().fold(0.0, |finer, octave| octave + 0.5 * finer)
    }
}

/// Rises smoothly from 0 where `value` is `from` to 1 where it is `to`; `to` may be the lesser.
pub(super) fn ramp(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
