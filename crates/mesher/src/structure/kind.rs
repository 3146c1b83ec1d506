//! The list of the kinds of structure.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::buildable::Buildable;
use super::cable::Cable;
use super::cylinder::Cylinder;
use super::duct::Duct;
use super::finish::Finish;
use super::id::StructureId;
use super::laneway::Laneway;
use super::mesh::Surface;
use super::pipe::Pipe;
use super::rail::Rail;
use super::wall::Wall;

/// Declares [`Kind`] and [`Shape`] from each kind's component, name and getter.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal $getter:ident,)*) => {
        /// What sort of thing a structure is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* #[serde(rename = $name)] $kind,)*
        }

        /// The component that gives a structure its form.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(tag = "kind")]
        #[non_exhaustive]
        pub enum Shape {
            $($(#[$doc])* #[serde(rename = $name)] $kind($kind),)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            /// The lower-case name that JSON uses.
            pub fn name(self) -> &'static str {
                match self {
                    $(Kind::$kind => $name,)*
                }
            }

            /// A small shape of this kind near the origin, for tests that walk [all kinds](Self::ALL).
            pub fn example(self) -> Shape {
                match self {
                    $(Kind::$kind => $kind::example().into(),)*
                }
            }
        }

        impl Shape {
            /// What sort of shape it is.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Shape::$kind(_) => Kind::$kind,)*
                }
            }

            $(
                #[doc = concat!("The [`", stringify!($kind), "`], if the shape is one.")]
                pub fn $getter(&self) -> Option<&$kind> {
                    if let Shape::$kind(component) = self { Some(component) } else { None }
                }
            )*

            /// Whether the two differ only in appearance or airflow, given the same laneways.
            pub(super) fn has_geometry_of(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Shape::$kind(own), Shape::$kind(other)) => own.has_geometry_of(other),)*
                    _ => false,
                }
            }

            pub(super) fn buildable(&self) -> &dyn Buildable {
                match self {
                    $(Shape::$kind(component) => component,)*
                }
            }

            pub(super) fn buildable_mut(&mut self) -> &mut dyn Buildable {
                match self {
                    $(Shape::$kind(component) => component,)*
                }
            }
        }

        $(impl From<$kind> for Shape {
            fn from(component: $kind) -> Self {
                Shape::$kind(component)
            }
        })*
    };
}

kinds! {
    /// A ventilation duct.
    Duct "duct" as_duct,
    /// A mine tunnel.
    Laneway "laneway" as_laneway,
    /// A post or a beam.
    Cylinder "cylinder" as_cylinder,
    /// A hanging cable.
    Cable "cable" as_cable,
    /// A wall with doors and windows.
    Wall "wall" as_wall,
    /// A pipe with bends.
    Pipe "pipe" as_pipe,
    /// A track for carts, or guides for a cage.
    Rail "rail" as_rail,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Shape {
    /// The points that place the shape: its nodes, its two ends or its origin. What is attached has none.
    pub fn points_mut(&mut self) -> Vec<&mut DVec3> {
        self.buildable_mut().points_mut()
    }

    /// Moves the shape by `offset` metres. What is attached stays with its laneways.
    pub fn translate(&mut self, offset: DVec3) {
        for point in self.points_mut() {
            *point += offset;
        }
    }

    /// The laneways that the shape is attached to, and follows: those of its route, or the one that it seals.
    pub fn laneways(&self) -> Vec<&StructureId> {
        self.buildable().laneways()
    }

    /// The ids of its [laneways](Self::laneways), to attach a copy to copies of those.
    pub fn laneways_mut(&mut self) -> Vec<&mut StructureId> {
        self.buildable_mut().laneways_mut()
    }

    /// How one of its surfaces looks.
    pub fn finish(&self, surface: Surface) -> Finish<'_> {
        self.buildable().finish(surface)
    }
}
