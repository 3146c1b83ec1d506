//! A structure together with its geometry.

mod queries;

use std::sync::Arc;

use glam::DVec3;

pub use self::queries::RayHit;
pub(super) use self::queries::unit;
use super::bounds::Bounds;
use super::duct;
use super::geometry::{Form, Geometry};
use super::id::StructureId;
use super::identity::Structure;
use super::kind::Shape;
use super::lining_piece::{LiningPiece, Linings};
use super::measures::Measures;
use super::mesh::StructureMesh;
use super::rail::Track;
use super::wall::Wall;

/// A structure of a [`Scene`](super::Scene), with its meshes and measures.
///
/// A hidden structure misses in all queries.
#[derive(Clone, Debug)]
pub struct Built {
    pub(super) structure: Arc<Structure>,
    pub(super) geometry: Arc<Geometry>,
    /// A laneway's; any other has none.
    pub(super) linings: Option<Arc<Linings>>,
}

impl Built {
    /// The structure's id.
    pub fn id(&self) -> &StructureId {
        &self.structure.id
    }

    /// The structure as it was given.
    pub fn structure(&self) -> &Structure {
        &self.structure
    }

    /// The structure, to change. A stopping has the place and the size that it was given by its laneway.
    pub fn standing(&self) -> Structure {
        let mut structure = self.structure().clone();
        if let (Shape::Wall(wall), Some(fitted)) = (&mut structure.shape, &self.geometry.stopping) {
            let across = wall.across.take();
            wall.clone_from(fitted);
            wall.across = across;
        }
        structure
    }

    /// The structure where it now is, attached to no laneway. A stopping becomes an upright rectangle, and
    /// a routed cable one span.
    pub fn detached(&self) -> Structure {
        let mut structure = self.standing();
        if !structure.shape.laneways().is_empty() {
            structure.shape.buildable_mut().detach(&self.geometry);
        }
        structure
    }

    /// The structure, to keep without copying it.
    pub fn shared(&self) -> &Arc<Structure> {
        &self.structure
    }

    /// One mesh, or for a laneway one for each piece of lining, any of which may have no parts. The
    /// first call builds those pieces that nothing has needed yet.
    ///
    /// A mesh keeps its `Arc` for as long as it is unchanged, so a renderer can cache by pointer.
    /// Colours, arrows and materials are not in the mesh: changing them rebuilds nothing.
    pub fn meshes(&self) -> &[Arc<StructureMesh>] {
        match &self.geometry.form {
            Form::Mesh(mesh) => std::slice::from_ref(mesh),
            Form::Tunnel(_) => self.linings.as_ref().map_or(&[], |linings| linings.meshes()),
        }
    }

    /// The pieces of a laneway's lining, built or not. Any other structure has none.
    pub fn lining(&self) -> &[Arc<LiningPiece>] {
        self.linings.as_ref().map_or(&[], |linings| linings.pieces())
    }

    /// The node polyline, with repeated nodes merged: a duct's final path with its anchors, a laneway's
    /// floor line, a cylinder's axis, a cable's joints, or a wall's outline from its bottom edge round.
    pub fn path(&self) -> &[DVec3] {
        &self.geometry.path
    }

    /// Its lengths, areas and volume.
    pub fn measures(&self) -> &Measures {
        &self.geometry.measures
    }

    /// The wall as it stands, if it is one. A stopping has the place and the size of its laneway's
    /// section, and `across` says where along the laneway that is.
    pub fn wall(&self) -> Option<&Wall> {
        self.geometry.stopping.as_deref().or(self.structure.shape.as_wall())
    }

    /// Its line, if it is a rail.
    pub fn track(&self) -> Option<Track<'_>> {
        let distances = &self.geometry.distances;
        (!distances.is_empty()).then(|| Track { path: self.path(), distances })
    }

    /// Whether it is a duct or a pipe that ends where it starts, and so has no open ends.
    pub fn is_loop(&self) -> bool {
        self.measures().centreline_length.is_some() && duct::is_loop(self.path())
    }

    /// The box around its mesh, or around all that a laneway encloses.
    pub fn bounds(&self) -> Bounds {
        self.geometry.bounds()
    }
}
