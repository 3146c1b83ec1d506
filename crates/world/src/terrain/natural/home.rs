//! Chooses which part of the endless landscape lies at the world's origin, where players start.

use glam::{DVec2, IVec3};

use super::landscape::{Land, Landscape};
use crate::terrain::random::{Purpose, Seed};

const CANDIDATES: usize = 1500;
const COMPASS: [(f64, f64); 8] =
    [(1.0, 0.0), (0.7, 0.7), (0.0, 1.0), (-0.7, 0.7), (-1.0, 0.0), (-0.7, -0.7), (0.0, -1.0), (0.7, -0.7)];

/// The level meadow with the best view of sea, woods and mountains among some random places.
pub(super) fn find(landscape: &Landscape, seed: u64) -> DVec2 {
    let mut dice = Seed::new(seed, Purpose::Home).dice_at(IVec3::ZERO);
    let places = (0..CANDIDATES)
        .map(|_| DVec2::from_array([(); 2].map(|()| f64::from(dice.whole(-100_000, 100_000)))));
    let scored = places.filter_map(|place| Some((appeal(landscape, place)?, place)));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::ZERO, |(_, place)| place)
}

/// `None` where one cannot start.
fn appeal(landscape: &Landscape, place: DVec2) -> Option<f32> {
    let ring =
        |radius: f64| COMPASS.iter().map(move |&way| landscape.land_at(place + radius * DVec2::from(way)));
    let here = landscape.land_at(place);
    let is_meadow = |land: &Land| {
        land.forest < 0.1 && land.cave_mouth < -0.1 && (land.height() - here.height()).abs() < 2.0
    };
    if !(7.0..30.0).contains(&here.height()) || !is_meadow(&here) || !ring(12.0).all(|land| is_meadow(&land))
    {
        return None;
    }
    let sea = ring(110.0).chain(ring(220.0)).filter(|land| land.height() < -2.0).count().min(4);
    let woods = ring(80.0).filter(|land| land.forest > 0.6 && land.height() > 4.0).count().min(2);
    let peak = ring(400.0).chain(ring(650.0)).fold(0.0, |peak, land| land.height().max(peak)).min(260.0);
    let looming = ring(130.0).fold(30.0, |highest, land| land.height().max(highest));
    Some(sea as f32 / 4.0 + woods as f32 / 4.0 + peak / 200.0 - looming / 120.0)
}
