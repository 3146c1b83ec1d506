//! Linings that are built when they are first needed.

use std::sync::{Arc, LazyLock, OnceLock};

use super::bounds::Bounds;
use super::mesh::StructureMesh;

/// A value that is made on first use, and then lets go of what it was made from.
type Deferred<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// The lining of about one chunk's length of a laneway.
#[derive(Debug)]
pub struct LiningPiece {
    reach: Bounds,
    mesh: Deferred<Arc<StructureMesh>>,
    /// The last mesh that was built for this place, if it may have changed since.
    outdated: Option<Arc<StructureMesh>>,
}

impl LiningPiece {
    /// A piece with no surface.
    pub(super) fn bare(reach: Bounds) -> Arc<Self> {
        Arc::new(Self { reach, mesh: LazyLock::new(Box::new(Arc::default)), outdated: None })
    }

    /// A piece in place of `old`, whose mesh `line` makes. If that turns out the same, the old one stays.
    pub(super) fn new(
        reach: Bounds,
        old: Option<&Self>,
        line: impl FnOnce() -> StructureMesh + Send + 'static,
    ) -> Arc<Self> {
        let outdated = old.and_then(Self::latest_mesh).cloned();
        let previous = outdated.clone();
        let build = move || {
            let mesh = line();
            previous.filter(|previous| **previous == mesh).unwrap_or_else(|| Arc::new(mesh))
        };
        Arc::new(Self { reach, mesh: LazyLock::new(Box::new(build)), outdated })
    }

    /// A box around it, known without building it.
    pub fn reach(&self) -> Bounds {
        self.reach
    }

    /// Its triangles. The first call builds them, which takes about a millisecond.
    pub fn mesh(&self) -> &Arc<StructureMesh> {
        &self.mesh
    }

    /// Whether [`mesh`](Self::mesh) answers at once.
    pub fn is_built(&self) -> bool {
        LazyLock::get(&self.mesh).is_some()
    }

    /// What there is to draw without waiting: its mesh if that is built, or else the one that it replaces.
    pub fn latest_mesh(&self) -> Option<&Arc<StructureMesh>> {
        LazyLock::get(&self.mesh).or(self.outdated.as_ref())
    }
}

/// The whole lining of a laneway: a piece for each of its tunnel's.
#[derive(Debug)]
pub(super) struct Linings {
    pieces: Deferred<Vec<Arc<LiningPiece>>>,
    meshes: OnceLock<Vec<Arc<StructureMesh>>>,
}

impl Linings {
    pub(super) fn new(pieces: impl FnOnce() -> Vec<Arc<LiningPiece>> + Send + 'static) -> Arc<Self> {
        Arc::new(Self { pieces: LazyLock::new(Box::new(pieces)), meshes: OnceLock::new() })
    }

    pub fn pieces(&self) -> &[Arc<LiningPiece>] {
        &self.pieces
    }

    pub fn meshes(&self) -> &[Arc<StructureMesh>] {
        self.meshes.get_or_init(|| self.pieces.iter().map(|piece| piece.mesh().clone()).collect())
    }
}
