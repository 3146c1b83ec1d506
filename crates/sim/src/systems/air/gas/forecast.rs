//! When the gas will have cleared.

use super::STEP_SECONDS;
use super::grid::{Grid, Link, OPEN_AIR};
use super::transport::Transport;

/// Thirty days, in seconds. What takes longer never clears.
const HORIZON: f64 = 30.0 * 86_400.0;
/// After about this many steps of one compartment, steps become twice as long.
const WORK: usize = 4_000_000;

/// `amounts` are the m³ in each compartment. Mixing never raises the highest reading, so the first time that
/// it is under the limit is the last.
pub(super) fn clearing_time(
    grid: &Grid,
    transport: &Transport,
    mut amounts: Vec<f64>,
    ppm: f64,
) -> Option<f64> {
    let limits: Vec<_> = grid.accessible().map(|own| (own, grid.room(own) * ppm / 1e6)).collect();
    let is_clear = |amounts: &[f64]| limits.iter().all(|&(own, limit)| amounts[own] < limit);
    if is_clear(&amounts) {
        return Some(0.0);
    }
    if is_trapped(grid, &amounts, ppm) {
        return None;
    }
    let steps = (WORK / amounts.len()).clamp(2000, 8000);
    let (mut seconds, mut step, mut coarser) = (0.0, STEP_SECONDS, None);
    while seconds < HORIZON {
        for _ in 0..steps {
            coarser.as_ref().unwrap_or(transport).step(&mut amounts);
            seconds += step;
            if is_clear(&amounts) {
                return Some(seconds);
            }
        }
        step *= 2.0;
        coarser = Some(Transport::new(grid, step));
    }
    None
}

/// Whether some air that is never renewed would be over the limit even when it is fully mixed.
fn is_trapped(grid: &Grid, amounts: &[f64], ppm: f64) -> bool {
    let regions = grid.regions(Link::is_active);
    let mut excess = vec![0.0; regions.len()];
    for (own, &region) in regions.iter().enumerate() {
        excess[region] += amounts[own] - grid.room(own) * ppm / 1e6;
    }
    for outlet in grid.links_at(OPEN_AIR).filter(|link| link.is_active()) {
        excess[regions[outlet.other_end(OPEN_AIR)]] = -1.0;
    }
    grid.accessible().any(|own| excess[regions[own]] >= 0.0)
}
