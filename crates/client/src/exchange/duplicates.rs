//! Notices lines that the world has already.

use std::fmt;

use adit_mesher::structure::{Bounds, BoxTree, Kind, Scene};
use glam::DVec3;

use super::Listed;

/// In metres. It allows for a file that was saved again with fewer decimals.
const SAME_PLACE: f64 = 0.02;

/// What becomes of segments that the world has already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duplicates {
    Skip,
    Keep,
}

impl Listed for Duplicates {
    const ALL: &[(Self, &str, &str)] =
        &[(Self::Skip, "skip", "Import only what is new"), (Self::Keep, "keep", "Import them again")];
}

/// The refusal of a file that has been imported before, whole or in part.
#[derive(Debug)]
pub(crate) struct Repeated {
    pub kind: Kind,
    /// `None` is all of it.
    pub metres: Option<f64>,
}

impl fmt::Display for Repeated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = self.metres.map_or("all".into(), |metres| format!("{metres:.1} m"));
        write!(f, "{part} of it is in the world already, as {}s in the same place", self.kind.name())
    }
}

impl std::error::Error for Repeated {}

/// The paths of a world's structures of one kind.
pub(super) struct Paths {
    segments: Vec<[DVec3; 2]>,
    tree: BoxTree,
}

impl Paths {
    pub(super) fn of(scene: &Scene, kind: Kind) -> Self {
        let paths = scene.iter().filter(|built| built.structure().kind() == kind).map(|built| built.path());
        let segments: Vec<_> = paths.flat_map(|path| path.array_windows()).copied().collect();
        let boxes = segments.iter().map(|&ends| Bounds::around(ends).grown(SAME_PLACE));
        Self { tree: BoxTree::new((0..).zip(boxes)), segments }
    }

    /// Whether a segment lies along them, however they are divided.
    pub(super) fn cover(&self, [start, end]: [DVec3; 2]) -> bool {
        [start, end, start.midpoint(end)].into_iter().all(|point| self.pass_through(point))
    }

    fn pass_through(&self, point: DVec3) -> bool {
        self.tree.overlapping(Bounds::around([point])).any(|index| {
            let [start, end] = self.segments[index as usize];
            let along = (point - start).dot((end - start).normalize_or_zero()).max(0.0);
            start.move_towards(end, along).distance(point) <= SAME_PLACE
        })
    }
}
