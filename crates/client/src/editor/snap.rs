//! What snaps, and snapping to the grid.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Snap {
    pub to_grid: bool,
    /// The grid's spacing in metres.
    pub step: f64,
    pub to_nodes: bool,
}

impl Default for Snap {
    fn default() -> Self {
        Self { to_grid: true, step: 0.5, to_nodes: true }
    }
}

impl Snap {
    /// No snapping at all if `is_suspended`.
    pub fn unless(self, is_suspended: bool) -> Self {
        Self { to_grid: self.to_grid && !is_suspended, to_nodes: self.to_nodes && !is_suspended, ..self }
    }

    /// The grid for small things, such as a window's edges.
    pub fn fine(self) -> Self {
        Self { step: self.step / 5.0, ..self }
    }

    pub fn value(self, value: f64) -> f64 {
        tidy(if self.to_grid && self.step > 0.0 { (value / self.step).round() * self.step } else { value })
    }

    /// The change that brings `start + change` on to the grid. No change at all counts as on the grid,
    /// so that a value that starts off it does not jump.
    pub fn change(self, start: f64, change: f64) -> f64 {
        let snapped = self.value(start + change) - start;
        if change.abs() <= (snapped - change).abs() { 0.0 } else { snapped }
    }

    /// Snaps a point along the surface that it lies on, if that is square to the grid.
    pub fn on_surface(self, point: DVec3, normal: DVec3) -> DVec3 {
        let is_square = normal.abs().max_element() > 1.0 - 1e-9;
        let along = normal.abs().cmplt(DVec3::splat(if is_square { 0.5 } else { 0.0 }));
        DVec3::select(along, point.map(|value| self.value(value)), point.map(tidy))
    }
}

/// Rounds to the micrometre, so that sums of round numbers stay round.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// `value + change`, and exactly `value` if there is no change.
pub(super) fn nudged(value: f64, change: f64) -> f64 {
    if change.abs() < 1e-9 { value } else { tidy(value + change) }
}

/// [`nudged`] on each axis.
pub(super) fn moved(point: DVec3, offset: DVec3) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| nudged(point[axis], offset[axis])))
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_value_off_the_grid_stays_until_a_grid_line_is_nearer() {
        let reached = |change| nudged(1.37, Snap::default().change(1.37, change));
        assert_eq!([0.0, 0.05, -0.1, 0.08, -0.3, 0.6].map(reached), [1.37, 1.37, 1.37, 1.5, 1.0, 2.0]);
        assert_eq!(nudged(1.37, Snap::default().unless(true).change(1.37, 0.05)), 1.42);
    }

    #[test]
    fn a_point_never_leaves_its_surface() {
        let point = dvec3(1.3, 2.1, -0.2);
        assert_eq!(Snap::default().on_surface(point, DVec3::NEG_Y), dvec3(1.5, 2.1, 0.0));
        assert_eq!(Snap::default().on_surface(point, dvec3(0.6, 0.8, 0.0)), point);
    }
}
