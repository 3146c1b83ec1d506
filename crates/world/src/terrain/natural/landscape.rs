//! The lie of the land: coasts, hills, bluffs, rivers and mountain ranges.

use glam::{DVec2, IVec2};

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

/// Mountains lower than this, in metres, have no gullies.
const FOOTHILL: f64 = 6.0;

/// See [`Landscape::region`].
type Region = [f32; 12];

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
            continents: Field::new(seed, Purpose::Continents, 1900.0),
            ranges: Field::new(seed, Purpose::Ranges, 2100.0),
            ridges: Field::new(seed, Purpose::Ridges, 760.0),
            gullies: Seed::new(seed, Purpose::Gullies),
            hills: Field::new(seed, Purpose::Hills, 190.0),
            hilliness: Field::new(seed, Purpose::Hilliness, 760.0),
            bluffs: Field::new(seed, Purpose::Bluffs, 380.0),
            rivers: Field::new(seed, Purpose::Rivers, 1250.0),
            forests: Field::new(seed, Purpose::Forests, 340.0),
            warmth: Field::new(seed, Purpose::Warmth, 480.0),
            patches: Field::new(seed, Purpose::Patches, 46.0),
            cave_mouths: Field::new(seed, Purpose::CaveMouths, 170.0),
        }
    }

    /// The land at one place. Over an area it is far cheaper to interpolate the regions.
    pub fn land_at(&self, at: DVec2) -> Land {
        Land::from_array(self.detail(at, self.region(at)))
    }

    /// The values that change only over a hundred metres or more, for [`Self::detail`].
    pub fn region(&self, at: DVec2) -> Region {
        const STEP: f64 = 16.0;
        let warp = 42.0 * DVec2::new(self.warp[0].at(at), self.warp[1].at(at));
        let warped = at + warp;
        let (inland, range, uplift) = self.uplift(warped);
        let rise =
            |way: DVec2| if range > 0.0 { (self.uplift(warped + STEP * way).2 - uplift) / STEP } else { 0.0 };
        let river = self.rivers.at(warped);
        let hilliness = ramp(-0.35, 0.55, self.hilliness.at(at));
        let (forest, warmth, cave_mouth) =
            (self.forests.at(at), self.warmth.at(at), self.cave_mouths.at(at) - 0.25);
        [
            warp.x,
            warp.y,
            inland,
            range,
            uplift,
            rise(DVec2::X),
            rise(DVec2::Y),
            river,
            hilliness,
            forest,
            warmth,
            cave_mouth,
        ]
        .map(|value| value as f32)
    }

    /// The fields of [`Land`] at a place.
    pub fn detail(&self, at: DVec2, region: Region) -> [f32; 7] {
        let [
            warp_x,
            warp_z,
            inland,
            range,
            uplift,
            rise_x,
            rise_z,
            river,
            hilliness,
            forest,
            warmth,
            cave_mouth,
        ] = region.map(f64::from);
        let warped = at + DVec2::new(warp_x, warp_z);
        let (rolling, patch) = (self.hills.at(at), self.patches.at(at));

        let hills = (rolling + 0.35) * (2.5 + 21.0 * hilliness) * (0.12 + 0.88 * ramp(0.0, 0.22, inland));
        let lowland = coast_height(inland) + hills.max(0.25 * hills) + 0.35 * patch;

        // Rivers run at the level of the sea, so they are at rest. They end where the mountains begin.
        let from_river = river.abs();
        let flow = ramp(0.34, 0.1, range);
        let valley = 1.0 - flow * ramp(0.2, 0.012, from_river);
        let channel = 5.5 * flow * ramp(0.026, 0.004, from_river);
        let bank = lowland.min(2.2);
        let mountains = self.erode(warped, uplift, DVec2::new(rise_x, rise_z), patch);
        let base = bank + (lowland - bank) * valley - channel + mountains;

        let bluff = (self.bluffs.at(warped) + 0.05 * patch - 0.2) * 34.0;
        let by_river = flow * ramp(0.12, 0.03, from_river);
        let bluff_height = 24.0
            * ramp(0.15, 0.9, hilliness + 0.6 * rolling + 0.15 * patch)
            * ramp(-0.1, 0.0, inland)
            * (1.0 - by_river);
        let forest = ramp(-0.02, 0.3, forest + 0.35 * range);
        [base, bluff, bluff_height, forest, warmth, patch, cave_mouth].map(|value| value as f32)
    }

    /// How far inland a place is, how deep in a mountain range (from 0 outside to 1 in its heart), and
    /// the height that the range adds before erosion.
    fn uplift(&self, at: DVec2) -> (f64, f64, f64) {
        let inland = self.continents.at(at) + 0.22;
        let range = ramp(-0.2, 0.62, self.ranges.at(at)) * ramp(-0.16, 0.56, inland);
        (inland, range, if range > 0.0 { range * self.massif(at) } else { 0.0 })
    }

    /// Cuts gullies into a mountainside of this height and gradient.
    fn erode(&self, at: DVec2, height: f64, mut uphill: DVec2, patch: f64) -> f64 {
        if height < FOOTHILL {
            return height;
        }
        // Each octave of gullies runs down the slope that the coarser ones left, so they branch as streams do.
        let ruggedness = 0.45 * ramp(FOOTHILL, 45.0, height) + 0.55 * ramp(45.0, 190.0, height);
        let mut eroded = height + 3.0 * ruggedness * patch;
        for (octave, (spacing, depth)) in [(150.0, 23.0), (64.0, 8.5), (27.0, 3.0)].into_iter().enumerate() {
            let (wave, gradient) = gullies(self.gullies.branch(octave as u64), at / spacing, uphill);
            eroded += ruggedness * depth * wave;
            uphill += gradient * (ruggedness * depth / spacing);
        }
        eroded
    }

    /// Ridges along the zero lines of noise, with peaks where finer ridges cross them.
    fn massif(&self, at: DVec2) -> f64 {
        let [main, spur, knoll] = self.ridges.octaves(at).map(|noise| {
            let crest = 1.055 - (noise * noise + 0.003).sqrt();
            crest * crest
        });
        18.0 + main * (150.0 + spur * (120.0 + 45.0 * knoll))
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
    let across = uphill.perp() / (uphill.length_squared() + 0.16).sqrt();
    let square = at.floor().as_ivec2();
    let (mut wave, mut rise, mut weights) = (0.0, 0.0, 0.0);
    for index in 0..9 {
        let square = square + IVec2::new(index % 3, index / 3) - 1;
        let offset = at - (square.as_dvec2() + 0.2 + 0.6 * seed.point_in(square));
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
