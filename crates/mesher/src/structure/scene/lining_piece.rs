//! Linings that are built when they are first needed.

use std::sync::{Arc, LazyLock, OnceLock};

use super::index::Index;
use crate::structure::bounds::Bounds;
use crate::structure::laneway::{Backing, INFLUENCE, Neighbour, Tunnel, line_piece};
use crate::structure::mesh::StructureMesh;

/// A value that is made on first use, and then lets go of what it was made from.
type Deferred<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// The laneways and the ground of one moment: all that a lining depends on.
pub(super) struct Surroundings {
    pub index: Index,
    pub backing: Box<dyn Backing>,
}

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

    /// The lining of one of a tunnel's pieces, in place of `old`.
    pub(super) fn new(
        tunnel: &Tunnel,
        index: usize,
        surroundings: &Arc<Surroundings>,
        old: Option<&Self>,
    ) -> Arc<Self> {
        let piece = tunnel.lined().all[index].clone();
        let reach = piece.lining_reach();
        if !tunnel.is_lined {
            return Self::bare(reach);
        }
        let outdated = old.and_then(Self::latest_mesh).cloned();
        let (surroundings, previous) = (surroundings.clone(), outdated.clone());
        let line = move || {
            let bounds = piece.reach.grown(f64::from(INFLUENCE) + 1e-3);
            let neighbours = surroundings.index.tunnels_near(bounds).flat_map(|tunnel| {
                tunnel.lined().near(bounds).map(move |(_, piece)| Neighbour { tunnel, piece })
            });
            let mesh = line_piece(&piece, neighbours.collect(), surroundings.backing.reader());
            previous.filter(|previous| **previous == mesh).unwrap_or_else(|| Arc::new(mesh))
        };
        Arc::new(Self { reach, mesh: LazyLock::new(Box::new(line)), outdated })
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
pub(in crate::structure) struct Linings {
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
