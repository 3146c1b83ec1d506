//! From a component to everything that is derived from it.

use std::sync::Arc;

use glam::{DVec3, dvec3};

use super::bounds::Bounds;
use super::cable::{Cable, hang};
use super::check;
use super::duct::{Centreline, Duct, DuctPath, routed_path};
use super::error::{Result, StructureError};
use super::id::StructureId;
use super::laneway::{Laneway, Lining, Survey, Tunnel};
use super::limits::MAX_TEXT;
use super::measures::Measures;
use super::mesh::StructureMesh;
use super::shape::{Shape, Structure};
use super::wall::{Panels, Wall};

/// What follows from a shape alone.
#[derive(Debug)]
pub(super) struct Geometry {
    pub path: Vec<DVec3>,
    pub measures: Measures,
    pub form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    Mesh(Arc<StructureMesh>),
    /// A laneway's meshes also depend on the rock and on other laneways.
    Tunnel(Arc<Tunnel>),
}

impl Structure {
    /// Says whether the structure can be built, without meshing it. A route is not followed.
    ///
    /// # Errors
    /// Names the field or segment that is at fault.
    pub fn validate(&self) -> Result<()> {
        self.check_fields()?;
        match &self.shape {
            Shape::Duct(duct @ Duct { path: DuctPath::Nodes(nodes), .. }) => {
                Centreline::new(duct, nodes).map(drop)
            }
            Shape::Laneway(laneway) => Survey::new(laneway).map(drop),
            Shape::Wall(wall) => Panels::new(wall).map(drop),
            _ => Ok(()),
        }
    }

    /// The checks that need no geometry.
    pub(super) fn check_fields(&self) -> Result<()> {
        if self.id.as_str().is_empty() {
            return Err(StructureError::malformed("id", "cannot be empty"));
        }
        check::at_most("bytes in `id`", self.id.as_str().len(), MAX_TEXT)?;
        check::at_most("bytes in `name`", self.name.len(), MAX_TEXT)?;
        match &self.shape {
            Shape::Duct(duct) => duct.check(),
            Shape::Laneway(laneway) => laneway.check(),
            Shape::Cylinder(cylinder) => cylinder.check(),
            Shape::Cable(cable) => cable.check(),
            Shape::Wall(wall) => wall.check(),
        }
    }
}

impl Shape {
    /// Whether the two differ only in appearance or airflow, given the same laneways.
    pub(super) fn has_geometry_of(&self, other: &Shape) -> bool {
        match (self, other) {
            (Shape::Duct(a), Shape::Duct(b)) => {
                a.has_tube_of(b) && a.path == b.path && a.offset() == b.offset()
            }
            (Shape::Laneway(a), Shape::Laneway(b)) => a.has_tunnel_of(b) && a.is_lined() == b.is_lined(),
            (Shape::Cylinder(a), Shape::Cylinder(b)) => {
                (a.start, a.end, a.radius, a.sides, a.roll) == (b.start, b.end, b.radius, b.sides, b.roll)
            }
            (Shape::Cable(a), Shape::Cable(b)) => *a == Cable { color: a.color, ..b.clone() },
            (Shape::Wall(a), Shape::Wall(b)) => a.has_mesh_of(b),
            _ => false,
        }
    }
}

impl Laneway {
    pub(super) fn is_lined(&self) -> bool {
        self.lining != Lining::None
    }
}

impl Geometry {
    /// Builds a structure whose fields are checked, in place of `old`. `find` looks up the laneways of a route.
    pub fn new<'a>(
        structure: &Structure,
        old: Option<&Self>,
        find: impl Fn(&StructureId) -> Option<&'a Laneway>,
    ) -> Result<Self> {
        match &structure.shape {
            Shape::Duct(duct) => match &duct.path {
                DuctPath::Nodes(nodes) => Self::of_duct(duct, nodes),
                DuctPath::Route(route) => Self::of_duct(duct, &routed_path(route, duct.offset(), find)?),
            },
            Shape::Laneway(laneway) => Self::of_laneway(&structure.id, laneway, old),
            Shape::Cylinder(cylinder) => {
                let length = cylinder.length();
                let measures = Measures { length: Some(length), ..Measures::round(cylinder.radius, length) };
                Ok(Self::meshed(vec![cylinder.start, cylinder.end], measures, cylinder.mesh()))
            }
            Shape::Cable(cable) => {
                Ok(Self::of_cable(cable, hang(cable).iter().map(|&joint| cable.start + joint).collect()))
            }
            Shape::Wall(wall) => Self::of_wall(wall),
        }
    }

    fn meshed(path: Vec<DVec3>, measures: Measures, mesh: StructureMesh) -> Self {
        Self { path, measures, form: Form::Mesh(Arc::new(mesh)) }
    }

    fn of_duct(duct: &Duct, nodes: &[DVec3]) -> Result<Self> {
        let line = Centreline::new(duct, nodes)?;
        let measures = Measures {
            length: Some(line.polyline_length()),
            polyline_length: Some(line.polyline_length()),
            centreline_length: Some(line.length()),
            widened_nodes: Some(line.widened_nodes()),
            ..Measures::round(duct.radius, line.length())
        };
        let mesh = line.mesh(duct);
        Ok(Self::meshed(line.path, measures, mesh))
    }

    fn of_laneway(id: &StructureId, laneway: &Laneway, old: Option<&Self>) -> Result<Self> {
        let survey = Survey::new(laneway)?;
        let section = |node| laneway.profile.section(node, DVec3::X);
        let strips = survey
            .nodes
            .array_windows()
            .map(|[a, b]| a.at.distance(b.at) * section(a).perimeter().midpoint(section(b).perimeter()));
        let measures = Measures {
            length: Some(laneway.length()),
            crown_height: Some(section(&survey.nodes[0]).height()),
            section_area: Some(section(&survey.nodes[0]).area()),
            surface_area: Some(strips.sum()),
            volume: laneway.volume(),
            ..Measures::default()
        };
        let path = survey.nodes.iter().map(|node| node.at).collect();
        let old = old.and_then(Self::tunnel).map(|old| &**old);
        let tunnel = Tunnel::new(id.clone(), survey, laneway.is_lined(), old);
        Ok(Self { path, measures, form: Form::Tunnel(Arc::new(tunnel)) })
    }

    pub fn of_cable(cable: &Cable, points: Vec<DVec3>) -> Self {
        let measures = Measures {
            sag: Some(cable.sag(&points)),
            lowest_y: points.iter().map(|point| point.y).reduce(f64::min),
            ..Measures::round(cable.radius, cable.length)
        };
        let mesh = cable.mesh(&points);
        Self::meshed(points, measures, mesh)
    }

    fn of_wall(wall: &Wall) -> Result<Self> {
        let panels = Panels::new(wall)?;
        let measures = Measures {
            face_area: Some(panels.area()),
            volume: panels.area() * wall.thickness,
            ..Measures::default()
        };
        let outline =
            [(0.0, 0.0), (wall.length, 0.0), (wall.length, wall.height), (0.0, wall.height), (0.0, 0.0)];
        Ok(Self::meshed(
            outline.map(|(x, y)| wall.to_world(dvec3(x, y, 0.0))).into(),
            measures,
            wall.mesh(&panels),
        ))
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
