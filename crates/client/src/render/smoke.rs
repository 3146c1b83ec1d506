//! The sim's gas as puffs of smoke. Each is born, drifts with the air for a few seconds and fades. It follows
//! from its place and the time alone, so none is stored.

use std::f64::consts::PI;
use std::hash::BuildHasher;

use adit_sim::{Gas, Wisp};
use fastrand::Rng;
use glam::DVec3;
use rustc_hash::FxBuildHasher;

use super::overlay::Puff;
use super::view::View;

/// Metres within which smoke is drawn, on foot and from edit mode's orbit.
const REACH: [f64; 2] = [60.0, 120.0];
const FAINTEST_PPM: f64 = 5.0;
/// The share of light that a metre of air at the limit for re-entry stops. It is made to be just seen.
const HAZE: f64 = 0.01;
/// A puff of radius r stands for `ROOM r³` of air, and on the whole stops the light of `COVER r²`.
const ROOM: f64 = 1.6;
const COVER: f64 = 0.4;
/// A puff lives for this many seconds, or until it has drifted this many metres.
const LIFE: f64 = 5.0;
const DRIFT: f64 = 4.0;
/// Nitrogen dioxide makes thick fumes brown.
const THIN: DVec3 = DVec3::new(214.0, 212.0, 208.0);
const THICK: DVec3 = DVec3::new(200.0, 172.0, 136.0);

pub(super) fn puffs(gas: &Gas, view: &View) -> Vec<Puff> {
    let (centre, reach) = (view.focus(), REACH[usize::from(view.scenery.focus.is_some())]);
    let mut puffs = Vec::new();
    for wisp in gas.wisps(centre, reach, FAINTEST_PPM) {
        let nearness = ((1.0 - wisp.at.distance(centre) / reach) * 5.0).min(1.0);
        add_puffs(&wisp, nearness, view.scenery.seconds, &mut puffs);
    }
    puffs
}

fn add_puffs(wisp: &Wisp, visibility: f64, seconds: f64, puffs: &mut Vec<Puff>) {
    let (axis, length) = wisp.span.normalize_and_length();
    let (right, up) = axis.any_orthonormal_pair();
    let half_width = (wisp.volume / length / PI).sqrt();
    let radius = (0.66 * half_width).max(1.2);
    let extinction = HAZE * (wisp.ppm / Gas::LIMIT).powf(0.7);
    let opacity = visibility * (1.0 - (-extinction * radius * ROOM / COVER).exp());
    let color = THIN.lerp(THICK, (wisp.ppm / 2000.0).min(1.0).sqrt()).as_u8vec3().into();
    // In whole powers of two, so that a slight change of the air does not start every puff anew.
    let life = LIFE / (wisp.velocity.length() * LIFE / DRIFT).max(1.0).log2().ceil().exp2();

    let place = FxBuildHasher.hash_one(wisp.at.to_array().map(f64::to_bits));
    let mut dice = Rng::with_seed(place);
    for _ in 0..(wisp.volume / (ROOM * radius.powi(3)) + dice.f64()) as u32 {
        let lives = seconds / life + dice.f64();
        let mut birth = Rng::with_seed(dice.u64(..) ^ FxBuildHasher.hash_one(lives as u64));
        let (age, angle, seed) = (lives.fract(), birth.f64() * 2.0 * PI, birth.f64());
        let aside = (half_width - 0.6 * radius).max(0.0) * birth.f64().sqrt();
        let born =
            wisp.at + wisp.span * (birth.f64() - 0.5) + (right * angle.cos() + up * angle.sin()) * aside;
        puffs.push(Puff {
            centre: born + wisp.velocity * (age - 0.5) * life,
            radius: radius * (0.85 + 0.4 * age),
            color,
            opacity: opacity * (age * PI).sin(),
            seed,
        });
    }
}
