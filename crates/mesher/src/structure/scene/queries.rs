//! Queries on a whole scene, through its spatial index.

use glam::DVec3;

use super::store::Scene;
use crate::structure::bounds::Bounds;
use crate::structure::built::{Built, RayHit, unit};
use crate::structure::door::Door;
use crate::structure::kind::Kind;
use crate::structure::kind_mask::KindMask;
use crate::structure::mesh::Surface;
use crate::structure::query::{Contact, Convex, Projection, SKIN, overlap_triangle, sweep_triangle};

/// Hidden structures miss in all of these. Lists are in the order of their ids.
impl Scene {
    /// The first triangle within `max` metres along the ray. See [`Built::raycast`].
    pub fn raycast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max: f64,
        kinds: impl Into<KindMask>,
    ) -> Option<RayHit> {
        let (kinds, direction) = (kinds.into(), unit(direction)?);
        let hit = |slot, max| {
            self.of_kind(slot, kinds)?.raycast(origin, direction, max).map(|hit| (hit.distance, hit))
        };
        self.index.tree.first_hit(Bounds::around([origin]), direction, max, hit).map(|(_, hit)| hit)
    }

    /// The structures whose bounds overlap `bounds`.
    pub fn in_box(&self, bounds: Bounds, kinds: impl Into<KindMask>) -> Vec<&Built> {
        self.select(kinds.into(), |other| other.overlaps(bounds), |built| built.overlaps_box(bounds))
    }

    /// The structures with a node or a segment in `region`. With [`Convex::from_screen_rectangle`] this
    /// is selection by a rectangle.
    pub fn in_convex_by_path(&self, region: &Convex, kinds: impl Into<KindMask>) -> Vec<&Built> {
        self.select(kinds.into(), |bounds| region.may_touch(bounds), |built| built.path_touches(region))
    }

    /// The structures with a triangle or a part of their path in `region`.
    pub fn in_convex(&self, region: &Convex, kinds: impl Into<KindMask>) -> Vec<&Built> {
        self.select(kinds.into(), |bounds| region.may_touch(bounds), |built| built.touches(region))
    }

    /// The structure whose path comes nearest to `point`, if it is within `max` metres.
    pub fn nearest(
        &self,
        point: DVec3,
        max: f64,
        kinds: impl Into<KindMask>,
    ) -> Option<(&Built, Projection)> {
        let around = Bounds::around([point]).grown(max);
        let near =
            self.select(kinds.into(), |bounds| bounds.overlaps(around), |built| !built.structure.hidden);
        let projections = near.into_iter().map(|built| (built, built.nearest(point)));
        projections.filter(|(_, at)| at.distance <= max).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
    }

    /// Where a body's box is stopped as it moves by `motion`, a tenth of a millimetre short of touching.
    ///
    /// Cables, rails and open doors stop nothing. Nor does a surface that the box is leaving, sliding along,
    /// or already deep in.
    pub fn sweep(&self, bounds: Bounds, motion: DVec3, kinds: impl Into<KindMask>) -> Option<Contact> {
        let kinds = kinds.into().without(Kind::Cable).without(Kind::Rail);
        let on_triangle = |local, surface, triangle| {
            sweep_triangle(local, motion, triangle).filter(|_| stops_bodies(surface))
        };
        let on_structure =
            |slot, limit| self.of_kind(slot, kinds)?.first_hit(bounds, motion, limit, on_triangle);
        let (fraction, normal) = self.index.tree.first_hit(bounds, motion, 1.0, on_structure)?;
        Some(Contact::new((fraction - SKIN / -motion.dot(normal)).max(0.0), normal))
    }

    /// A short move that takes a body's box out of the surfaces that it overlaps; zero if it is free.
    /// A box that is sunk in a laneway's floor always goes up.
    pub fn push_out(&self, bounds: Bounds, kinds: impl Into<KindMask>) -> DVec3 {
        const ROUNDS: usize = 8;
        let kinds = kinds.into().without(Kind::Cable).without(Kind::Rail);
        let mut moved = DVec3::ZERO;
        for _ in 0..ROUNDS {
            let bounds = bounds.moved(moved);
            // The search keeps the least time, so the deepest overlap is given the least.
            let on_triangle = |local, surface, triangle| {
                let push = escape(local, surface, triangle)?;
                Some((1.0 / (1.0 + push.length()), push))
            };
            let on_structure =
                |slot, limit| self.of_kind(slot, kinds)?.first_hit(bounds, DVec3::ZERO, limit, on_triangle);
            match self.index.tree.first_hit(bounds, DVec3::ZERO, 1.0, on_structure) {
                Some((_, push)) => moved += push,
                None => break,
            }
        }
        moved
    }

    fn of_kind(&self, slot: u32, kinds: KindMask) -> Option<&Built> {
        Some(self.at(slot)).filter(|built| kinds.contains(built.structure.kind()))
    }

    fn select(
        &self,
        kinds: KindMask,
        may_hold: impl Fn(Bounds) -> bool,
        test: impl Fn(&Built) -> bool,
    ) -> Vec<&Built> {
        let candidates = self.index.tree.matching(&may_hold).filter_map(|slot| self.of_kind(slot, kinds));
        let mut found: Vec<_> = candidates.filter(|built| test(built)).collect();
        found.sort_unstable_by_key(|built| built.id());
        found
    }
}

fn stops_bodies(surface: Surface) -> bool {
    !matches!(surface, Surface::DoorLeaf { door: Door::Open, .. })
}

/// The move that takes a box out of a triangle that it overlaps.
fn escape(bounds: Bounds, surface: Surface, triangle: [DVec3; 3]) -> Option<DVec3> {
    let (direction, depth) = overlap_triangle(bounds, triangle).filter(|_| stops_bodies(surface))?;
    if surface != Surface::Floor {
        return Some(direction * (depth + SKIN));
    }
    let lift = DVec3::Y * (Bounds::around(triangle).max().y - bounds.min().y + SKIN);
    let (fraction, _) = sweep_triangle(bounds.moved(lift), -lift, triangle)?;
    Some(lift * (1.0 - fraction) + DVec3::Y * SKIN)
}
