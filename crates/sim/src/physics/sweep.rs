//! The sweep of a box against blocks and structures.

use adit_mesher::structure::{Bounds, Contact, KindMask, Scene};
use adit_world::CellBox;
use glam::{DVec3, IVec3};

/// Boxes that overlap by less than this only touch. It is well above the rounding at 2^30.
const TOUCH: f64 = 1e-5;

/// The longest move that is tested against blocks in one piece, in metres.
const STRIDE: f64 = 2.0;

/// The first thing that a box meets as it moves by `motion`. What it is in already does not stop it.
pub(crate) fn sweep(
    bounds: Bounds,
    motion: DVec3,
    is_solid: impl Fn(IVec3) -> bool,
    structures: &Scene,
    kinds: impl Into<KindMask>,
) -> Option<Contact> {
    // Of two faces met at once, the one that shows wins, or seams in a wall would catch.
    let earliest =
        |a: &(Contact, bool), b: &(Contact, bool)| a.0.fraction.total_cmp(&b.0.fraction).then(a.1.cmp(&b.1));
    let first_block = cells_swept(bounds, motion).find_map(|cells| {
        let contacts = cells.cells().filter(|&cell| is_solid(cell)).filter_map(|cell| {
            let contact = sweep_cell(bounds, motion, cell)?;
            Some((contact, is_solid(cell + contact.normal.as_ivec3())))
        });
        contacts.min_by(earliest)
    });
    let first_structure = structures.sweep(bounds, motion, kinds).map(|contact| (contact, false));
    first_block.into_iter().chain(first_structure).min_by(earliest).map(|(contact, _)| contact)
}

/// The cells that a box reaches into.
pub(crate) fn cells_inside(bounds: Bounds) -> CellBox {
    bounds.grown(-TOUCH).cells()
}

/// The cells that a moving box may touch, a stride at a time.
pub(crate) fn cells_swept(bounds: Bounds, motion: DVec3) -> impl ExactSizeIterator<Item = CellBox> {
    let strides = (motion.length() / STRIDE).ceil();
    let cells_after = move |stride: u32| cells_inside(bounds.moved(motion * (f64::from(stride) / strides)));
    (0..strides as u32).map(move |stride| cells_after(stride).union(cells_after(stride + 1)))
}

/// The slab test of a moving box against one cell. A cell that it is in already does not stop it.
fn sweep_cell(bounds: Bounds, motion: DVec3, cell: IVec3) -> Option<Contact> {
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
