//! Everything that is derived from a component.

use std::sync::Arc;

use glam::DVec3;

use super::bounds::Bounds;
use super::laneway::Tunnel;
use super::measures::Measures;
use super::mesh::StructureMesh;
use super::wall::Wall;

/// What follows from a shape alone.
#[derive(Debug)]
pub(super) struct Geometry {
    pub path: Vec<DVec3>,
    pub measures: Measures,
    pub form: Form,
    /// A wall with `across`, as it was fitted.
    pub stopping: Option<Box<Wall>>,
    /// Metres along a rail to each node of its path.
    pub distances: Vec<f64>,
}

#[derive(Debug)]
pub(super) enum Form {
    Mesh(Arc<StructureMesh>),
    /// A laneway's meshes also depend on the rock and on other laneways.
    Tunnel(Arc<Tunnel>),
}

impl Geometry {
    pub fn new(path: Vec<DVec3>, measures: Measures, form: Form) -> Self {
        Self { path, measures, form, stopping: None, distances: Vec::new() }
    }

    pub fn meshed(path: Vec<DVec3>, measures: Measures, mesh: StructureMesh) -> Self {
        Self::new(path, measures, Form::Mesh(Arc::new(mesh)))
    }

    pub fn tunnel(&self) -> Option<&Arc<Tunnel>> {
        if let Form::Tunnel(tunnel) = &self.form { Some(tunnel) } else { None }
    }

    pub fn bounds(&self) -> Bounds {
        match &self.form {
            Form::Mesh(mesh) => mesh.bounds,
            Form::Tunnel(tunnel) => tunnel.carved().bounds,
        }
    }

    /// Around all that a query or a neighbour could meet; never empty.
    pub fn reach(&self) -> Bounds {
        match &self.form {
            Form::Mesh(mesh) => Bounds::around(self.path.iter().copied()).union(mesh.bounds),
            Form::Tunnel(tunnel) => tunnel.reach,
        }
    }
}
