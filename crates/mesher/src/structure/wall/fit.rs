//! What a stopping takes from its laneway.

use glam::{DVec2, DVec3};

/// How a stopping lies in its laneway. Points are in the wall's own x and y.
#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub right: DVec3,
    pub up: DVec3,
    /// The laneway's section: convex, and anticlockwise from the front.
    pub profile: Vec<DVec2>,
    /// In bare rock its mesh reaches beyond the profile, to these bounds.
    pub rock: Option<Vec<Bound>>,
    /// It closes the ways between cells within these bounds, which hold all that the laneway clears.
    pub seal: Vec<Bound>,
}

/// The points whose dot product with `outward` is at most `reach`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub outward: DVec2,
    pub reach: f64,
}
