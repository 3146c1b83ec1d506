//! The sweep of a box against blocks and structures.

use adit_mesher::structure::{Bounds, Contact, KindMask, Scene};
use adit_world::{Block, CellBox};
use glam::{DVec3, IVec3};

/// Boxes that overlap by less than this only touch. It is well above the rounding at 2^30.
const TOUCH: f64 = 1e-5;

/// The longest move that is tested against blocks in one piece, in metres.
const STRIDE: f64 = 2.0;

/// The first thing that a box meets as it moves by `motion`. What it is in already does not stop it.
pub(crate) fn sweep<'a>(
    bounds: Bounds,
    motion: DVec3,
    block_at: impl Fn(IVec3) -> &'a Block,
    structures: &Scene,
    kinds: impl Into<KindMask>,
) -> Option<Contact> {
    // Of two faces met at once, the one that shows wins, or seams in a wall would catch.
    let earliest =
        |a: &(Contact, bool), b: &(Contact, bool)| a.0.fraction.total_cmp(&b.0.fraction).then(a.1.cmp(&b.1));
    let first_block = cells_swept(bounds, motion).find_map(|cells| {
        let mut contacts = Vec::new();
        for_each_box(cells, &block_at, |cell, obstacle| {
            if let Some(contact) = sweep_box(bounds, motion, obstacle) {
                let face = DVec3::select(contact.normal.cmpgt(DVec3::ZERO), obstacle.max(), obstacle.min());
                let is_on_border = face.dot(contact.normal).fract() == 0.0;
                contacts
                    .push((contact, is_on_border && block_at(cell + contact.normal.as_ivec3()).is_solid()));
            }
        });
        contacts.into_iter().min_by(earliest)
    });
    let first_structure = structures.sweep(bounds, motion, kinds).map(|contact| (contact, false));
    first_block.into_iter().chain(first_structure).min_by(earliest).map(|(contact, _)| contact)
}

/// The highest top of the blocks' boxes that a box is in, if it is in any.
pub(crate) fn top_of_overlap<'a>(bounds: Bounds, block_at: impl Fn(IVec3) -> &'a Block) -> Option<f64> {
    let inside = bounds.grown(-TOUCH);
    let mut top: Option<f64> = None;
    for_each_box(cells_inside(bounds), &block_at, |_, obstacle| {
        if inside.min().cmplt(obstacle.max()).all() && inside.max().cmpgt(obstacle.min()).all() {
            top = Some(top.map_or(obstacle.max().y, |top| top.max(obstacle.max().y)));
        }
    });
    top
}

/// Visits the collision boxes that may reach into `cells`, each with the cell of its block.
fn for_each_box<'a>(
    cells: CellBox,
    block_at: &impl Fn(IVec3) -> &'a Block,
    mut visit: impl FnMut(IVec3, Bounds),
) {
    // A fence reaches up out of its cell.
    for cell in CellBox::new(cells.min() - IVec3::Y, cells.max()).cells() {
        let block = block_at(cell);
        if block.is_shaped() {
            for part in block.form(|step| block_at(cell + step)).collision() {
                let [min, max] = part.corners(cell);
                visit(cell, Bounds::new(min, max));
            }
        } else if block.is_cube() && cell.y >= cells.min().y {
            visit(cell, Bounds::new(cell.as_dvec3(), cell.as_dvec3() + 1.0));
        }
    }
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

/// The slab test of a moving box against a still one. One that it is in already does not stop it.
fn sweep_box(bounds: Bounds, motion: DVec3, obstacle: Bounds) -> Option<Contact> {
    let (low, high) = (obstacle.min() - bounds.max() + TOUCH, obstacle.max() - bounds.min() - TOUCH);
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
