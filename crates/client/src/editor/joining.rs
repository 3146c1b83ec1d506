//! Snapping to other structures' nodes.

use adit_mesher::structure::{Kind, KindMask, StructureId};
use glam::{DVec2, DVec3};

use super::kinds::editable;
use super::sight::Sight;
use super::snap::Snap;

/// Pixels within which a node pulls the cursor.
pub(super) const NODE_REACH: f64 = 10.0;

impl Snap {
    /// The node near `pixel` that a point of a structure of this `kind` may join. Laneways join only
    /// laneways, anywhere along their floor lines.
    pub fn node(
        self,
        sight: &Sight,
        pixel: DVec2,
        kind: Kind,
        skips: impl Fn(&StructureId) -> bool,
    ) -> Option<DVec3> {
        if !self.to_nodes {
            return None;
        }
        let kinds = if kind == Kind::Laneway { kind.into() } else { KindMask::ALL.without(Kind::Laneway) };
        let node = sight.nearest(pixel, NODE_REACH, kinds, |built| {
            if skips(built.id()) { Vec::new() } else { editable(&built.structure().shape).snap_points(built) }
        });
        let on_floor =
            || sight.path_near(pixel, NODE_REACH / 2.0, kinds).filter(|near| !skips(near.built.id()));
        node.or_else(|| (kind == Kind::Laneway).then(on_floor)?).map(|near| near.point)
    }
}
