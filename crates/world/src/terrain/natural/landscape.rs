//! The lie of the land: coasts, hills, bluffs, rivers and mountain ranges.

use glam::{DVec2, IVec3};

use crate::terrain::random::{Field, Purpose, Seed, ramp};

/// What the landscape says of one place. Every field is smooth, so it can be interpolated.
#[derive(Clone, Copy)]
pub(super) struct Land {
    /// Metres above the sea, without the bluff.
    base: f32,
    /// The ground steps up by `bluff_height` where this passes from 0 to 1.
    bluff: f32,
    bluff_height: f32,
    /// The share of places that a tree takes, from 0 to 1.
    pub forest: f32,
    /// Chooses the kind of tree; about -1..1.
    pub warmth: f32,
    /// Breaks up the borders between kinds of cover; about -1..1.
    pub patch: f32,
    /// Caves may reach the surface where this is positive.
    pub cave_mouth: f32,
}

impl Land {
    pub fn from_array([base, bluff, bluff_height, forest, warmth, patch, cave_mouth]: [f32; 7]) -> Self {
        Self { base, bluff, bluff_height, forest, warmth, patch, cave_mouth }
    }

    /// Metres above the sea. The bluff is added after interpolation, which keeps its face sheer.
    #[inline]
    pub fn height(&self) -> f32 {
        let step = self.bluff.clamp(0.0, 1.0);
        self.base + self.bluff_height * step * step * (3.0 - 2.0 * step)
    }
}

/// Height against distance inland (as the value of the continent field): deep sea, shelf, beach, plain, upland.
const COAST_PROFILE: [(f64, f64); 8] = [
    (-1.6, -70.0),
    (-0.5, -36.0),
    (-0.16, -9.0),
    (0.0, 0.0),
    (0.05, 2.6),
    (0.14, 7.0),
    (0.55, 22.0),
    (1.9, 60.0),
];

pub(super) struct Landscape {
    warp: [Field<2>; 2],
    continents: Field<4>,
    ranges: Field<2>,
    ridges: Field<3>,
    gullies: Seed,
    hills: Field<4>,
    hilliness: Field<1>,
    bluffs: Field<4>,
    rivers: Field<2>,
    forests: Field<3>,
    warmth: Field<2>,
    patches: Field<2>,
    cave_mouths: Field<1>,
}

impl Landscape {
    pub fn new(seed: u64) -> Self {
        Self {
            warp: [Purpose::WarpX, Purpose::WarpZ].map(|purpose| Field::new(seed, purpose, 330.0)),
            continents: Field::new(seed, Purpose::Continents, 2300.0),
            ranges: Field::new(seed, Purpose::Ranges, 1900.0),
            ridges: Field::new(seed, Purpose::Ridges, 950.0),
            gullies: Seed::new(seed, Purpose::Gullies),
            hills: Field::new(seed, Purpose::Hills, 240.0),
            hilliness: Field::new(seed, Purpose::Hilliness, 760.0),
            bluffs: Field::new(seed, Purpose::Bluffs, 520.0),
            rivers: Field::new(seed, Purpose::Rivers, 1500.0),
            forests: Field::new(seed, Purpose::Forests, 430.0),
            warmth: Field::new(seed, Purpose::Warmth, 620.0),
            patches: Field::new(seed, Purpose::Patches, 46.0),
            cave_mouths: Field::new(seed, Purpose::CaveMouths, 170.0),
        }
    }

    /// The fields of [`Land`] at a place, in metres.
    pub fn at(&self, at: DVec2) -> [f32; 7] {
        let warped = at + 42.0 * DVec2::new(self.warp[0].at(at), self.warp[1].at(at));
        let inland = self.continents.at(warped) + 0.2;
        let range = ramp(-0.08, 0.62, self.ranges.at(warped)) * ramp(-0.04, 0.36, inland);
        let hilliness = ramp(-0.35, 0.55, self.hilliness.at(at));
        let patch = self.patches.at(at);

        let hills =
            (self.hills.at(at) + 0.35) * (2.5 + 21.0 * hilliness) * (0.12 + 0.88 * ramp(0.0, 0.22, inland));
        let lowland = coast_height(inland) + hills.max(0.25 * hills) + 0.35 * patch;

        // Rivers run at the level of the sea, so they are at rest. They end where the mountains begin.
        let from_river = self.rivers.at(warped).abs();
        let flow = ramp(0.3, 0.04, range);
        let valley = 1.0 - flow * ramp(0.2, 0.012, from_river);
        let channel = 5.5 * flow * ramp(0.026, 0.004, from_river);
        let bank = lowland.min(2.2);
        let base = bank + (lowland - bank) * valley - channel + self.mountains(at, range);

        let bluff = (self.bluffs.at(warped) - 0.22) * 42.0;
        let bluff_height =
            24.0 * hilliness * ramp(-0.1, 0.0, inland) * (1.0 - flow * ramp(0.09, 0.03, from_river));
        let forest = ramp(-0.02, 0.34, self.forests.at(at) + 0.12 * range);
        let cave_mouth = self.cave_mouths.at(at) - 0.25;
        [base, bluff, bluff_height, forest, self.warmth.at(at), patch, cave_mouth].map(|value| value as f32)
    }

    /// The height that mountains add; `range` runs from 0 outside a range to 1 in its heart.
    fn mountains(&self, at: DVec2, range: f64) -> f64 {
        if range == 0.0 {
            return 0.0;
        }
        const STEP: f64 = 14.0;
        let height = self.massif(at);
        let mut uphill = (DVec2::new(self.massif(at + STEP * DVec2::X), self.massif(at + STEP * DVec2::Y))
            - height)
            / STEP;
        // Each octave of gullies runs down the slope that the coarser ones left, so they branch as streams do.
        let mut eroded = height;
        for (octave, (spacing, depth)) in [(150.0, 17.0), (68.0, 7.5), (31.0, 3.0)].into_iter().enumerate() {
            let (wave, gradient) = gullies(self.gullies.branch(octave as u64), at / spacing, uphill);
            let depth = depth * (0.35 + 0.65 * ramp(30.0, 170.0, height * range));
            eroded += depth * wave;
            uphill += gradient * (depth / spacing);
        }
        range * eroded
    }

    /// Ridges along the zero lines of noise, the finer ones only on the flanks of the coarser.
    fn massif(&self, at: DVec2) -> f64 {
        let [main, spur, knoll] = self.ridges.octaves(at).map(|noise| {
            let crest = 1.0 - (noise * noise + 0.002).sqrt();
            crest * crest
        });
        28.0 + main * (190.0 + spur * (95.0 + 40.0 * knoll))
    }
}

fn coast_height(inland: f64) -> f64 {
    let next = COAST_PROFILE.partition_point(|&(at, _)| at < inland).clamp(1, COAST_PROFILE.len() - 1);
    let ((from, low), (to, high)) = (COAST_PROFILE[next - 1], COAST_PROFILE[next]);
    low + (high - low) * (inland - from) / (to - from)
}

/// Stripes one unit apart that run downhill, in -1..=1, and their gradient.
///
/// Each square of a grid lays stripes through a random point of its own, and neighbours are blended:
/// Gabor noise, steered by the slope. On level ground the stripes widen and vanish.
fn gullies(seed: Seed, at: DVec2, uphill: DVec2) -> (f64, DVec2) {
    let across = uphill.perp() / (uphill.length_squared() + 0.04).sqrt();
    let square = at.floor().as_ivec2();
    let (mut wave, mut rise, mut weights) = (0.0, 0.0, 0.0);
    for index in 0..9 {
        let square = IVec3::new(square.x + index % 3 - 1, 0, square.y + index / 3 - 1);
        let mut dice = seed.dice_at(square);
        let mut place = |corner: i32| f64::from(corner) + f64::from(dice.between(0.2, 0.8));
        let offset = at - DVec2::new(place(square.x), place(square.z));
        // Zero from 1.2 units on, which is as near as a point of any other square comes.
        let nearness = (1.44 - offset.length_squared()).max(0.0);
        let weight = nearness * nearness * nearness;
        // A parabola a stripe: round gullies between sharp ribs.
        let phase = offset.dot(across) + 2.0;
        let side = 2.0 * (phase - f64::from(phase as i32)) - 1.0;
        wave += weight * (2.0 * side * side - 1.0);
        rise += weight * 8.0 * side * (1.0 - side * side);
        weights += weight;
    }
    (wave / weights, across * (rise / weights))
}
