//! A moving box against cells.

use adit_mesher::structure::{Bounds, Contact};
use adit_world::CellBox;
use glam::{DVec3, IVec3};

/// Boxes that overlap by less than this only touch. It is well above the rounding at 2^30.
const TOUCH: f64 = 1e-5;

/// The cells that a box reaches into.
pub(crate) fn cells_inside(bounds: Bounds) -> CellBox {
    bounds.grown(-TOUCH).cells()
}

/// The slab test of a moving box against one cell. A cell that it is in already does not stop it.
pub(crate) fn sweep_cell(bounds: Bounds, motion: DVec3, cell: IVec3) -> Option<Contact> {
    let (low, high) = (cell.as_dvec3() - bounds.max() + TOUCH, cell.as_dvec3() + 1.0 - bounds.min() - TOUCH);
    let (mut enter, mut leave, mut axis) = (f64::NEG_INFINITY, f64::INFINITY, 0);
    for i in 0..3 {
        if motion[i] == 0.0 {
            if low[i] > 0.0 || high[i] < 0.0 {
                return None;
            }
            continue;
        }
        let (a, b) = (low[i] / motion[i], high[i] / motion[i]);
        if a.min(b) > enter {
            (enter, axis) = (a.min(b), i);
        }
        leave = leave.min(a.max(b));
    }
    ((0.0..=1.0).contains(&enter) && enter < leave).then(|| {
        Contact::new(
            (enter - TOUCH / motion[axis].abs()).max(0.0),
            DVec3::AXES[axis] * -motion[axis].signum(),
        )
    })
}
