//! Ducts, laneways, pipes, rails, cylinders, cables and walls: their components, meshes and queries.
//!
//! Everything here works without a window or a world. Space is right-handed with y up, in metres.
//! Components are plain data: make one with its `new`, then set the public fields that differ from
//! the defaults. A [`Scene`] checks and builds them, and answers queries. Sizes and counts are
//! bounded by [`limits`].
//!
//! ```
//! use adit_mesher::glam::dvec3;
//! use adit_mesher::structure::{Duct, KindMask, Opening, Scene, Structure, Wall};
//!
//! let duct = Duct::new([[0.0, 3.0, 5.0], [10.0, 3.0, 5.0], [10.0, 3.0, 15.0]], 0.5);
//! let mut wall = Wall::new([0.0, 0.0, 0.0]);
//! wall.openings.push(Opening::new(5.0, 8.0, 1.0, 3.0));
//! let scene = Scene::from_structures([Structure::new("vent", duct), Structure::new("hut", wall)])?;
//!
//! let hut = scene.get("hut").unwrap();
//! assert_eq!(hut.measures().face_area, Some(34.0));
//! assert!(hut.meshes()[0].triangle_count() > 0);
//!
//! let hit = scene.raycast(dvec3(2.0, 9.0, 5.0), dvec3(0.0, -1.0, 0.0), 20.0, KindMask::ALL).unwrap();
//! assert_eq!(hit.id.as_str(), "vent");
//! # Ok::<(), adit_mesher::structure::SceneError>(())
//! ```

mod bounds;
mod buildable;
mod built;
mod cable;
mod check;
mod color;
mod cylinder;
mod door;
mod duct;
mod error;
mod fan;
mod fan_place;
mod fields;
mod finish;
mod geometry;
mod id;
mod identity;
mod kind;
mod kind_mask;
mod laneway;
pub mod limits;
mod lining_piece;
mod measures;
mod mesh;
mod pipe;
mod pump;
mod query;
mod rail;
mod route;
mod scene;
mod tube;
mod wall;

pub use bounds::Bounds;
pub use built::{Built, RayHit};
pub use cable::{Cable, CableChain};
pub use color::Color;
pub use cylinder::Cylinder;
pub use door::Door;
pub use duct::{ArrowDirection, Corner, Duct, Ends};
pub use error::StructureError;
pub use fan::{Fan, FanState};
pub use fan_place::FanPlace;
pub use fields::StructureFields;
pub use finish::Finish;
pub use id::StructureId;
pub use identity::Structure;
pub use kind::{Kind, Shape};
pub use kind_mask::KindMask;
pub use laneway::{
    Backing, CARVING_VERSION, CrossSection, Ground, JUNCTION_GAP, Laneway, LanewayNode, Lining, Profile,
    Segment,
};
pub use lining_piece::LiningPiece;
pub use measures::Measures;
pub use mesh::{MeshPart, StructureMesh, Surface};
pub use pipe::Pipe;
pub use pump::Pump;
pub use query::{BoxTree, Contact, Convex, Projection};
pub use rail::{Rail, Track};
pub use route::{DuctPath, Hanging, Order, RouteLeg};
pub use scene::{LampChanges, Revision, Scene, SceneError};
pub use wall::{Across, Crossing, Opening, Wall};
