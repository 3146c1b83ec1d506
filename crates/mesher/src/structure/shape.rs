use glam::DVec3;
use serde::Serialize;

use super::cable::Cable;
use super::cylinder::Cylinder;
use super::duct::{Duct, DuctPath, RouteLeg};
use super::id::StructureId;
use super::kind::Kind;
use super::laneway::Laneway;
use super::wall::Wall;

/// A structure with its identity. In JSON it is one flat object, and unknown fields are errors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Structure {
    /// What other structures and commands call it.
    pub id: StructureId,
    /// What people call it; may be empty.
    pub name: String,
    /// A hidden structure is not drawn, and misses in all queries.
    pub hidden: bool,
    /// Whether it is drawn with a highlight.
    pub highlight: bool,
    /// Its kind and that kind's fields.
    #[serde(flatten)]
    pub shape: Shape,
}

impl Structure {
    /// A visible structure with no name.
    pub fn new(id: impl Into<StructureId>, shape: impl Into<Shape>) -> Self {
        Self { id: id.into(), name: String::new(), hidden: false, highlight: false, shape: shape.into() }
    }

    /// The same structure under a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What sort of structure it is.
    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }

    /// The laneways that it runs through, if it is a routed duct.
    pub(super) fn route(&self) -> &[RouteLeg] {
        self.shape.as_duct().map_or(&[], Duct::route)
    }
}

/// The component that gives a structure its form.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// A ventilation duct.
    Duct(Duct),
    /// A mine tunnel.
    Laneway(Laneway),
    /// A pipe, post or beam.
    Cylinder(Cylinder),
    /// A hanging cable.
    Cable(Cable),
    /// A wall with doors and windows.
    Wall(Wall),
}

macro_rules! variants {
    ($($variant:ident $getter:ident),*) => {
        impl Shape {
            /// What sort of shape it is.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Shape::$variant(_) => Kind::$variant,)*
                }
            }

            $(
                #[doc = concat!("The [`", stringify!($variant), "`], if the shape is one.")]
                pub fn $getter(&self) -> Option<&$variant> {
                    if let Shape::$variant(component) = self { Some(component) } else { None }
                }
            )*
        }

        $(impl From<$variant> for Shape {
            fn from(component: $variant) -> Self {
                Shape::$variant(component)
            }
        })*
    };
}

variants!(Duct as_duct, Laneway as_laneway, Cylinder as_cylinder, Cable as_cable, Wall as_wall);

impl Shape {
    /// The points that place the shape: its nodes, its two ends or its origin. A routed duct has none.
    pub fn points_mut(&mut self) -> Vec<&mut DVec3> {
        match self {
            Shape::Duct(Duct { path: DuctPath::Nodes(nodes), .. }) => nodes.iter_mut().collect(),
            Shape::Duct(_) => Vec::new(),
            Shape::Laneway(laneway) => laneway.nodes.iter_mut().map(|node| &mut node.at).collect(),
            Shape::Cylinder(Cylinder { start, end, .. }) | Shape::Cable(Cable { start, end, .. }) => {
                vec![start, end]
            }
            Shape::Wall(wall) => vec![&mut wall.origin],
        }
    }

    /// Moves the shape by `offset` metres. A routed duct stays with its laneways.
    pub fn translate(&mut self, offset: DVec3) {
        self.points_mut().into_iter().for_each(|point| *point += offset);
    }
}
