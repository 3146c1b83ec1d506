//! The geometry behind queries: a tree of boxes, and tests of rays, boxes and planes against triangles.

mod convex;
mod projection;
mod ray;
mod shared_tree;
mod sweep;
mod tree;

pub use convex::Convex;
pub use projection::Projection;
pub(super) use projection::{foot_on, nearest_on};
pub(super) use ray::ray_triangle;
pub(super) use shared_tree::SharedTree;
pub use sweep::Contact;
pub(super) use sweep::{SKIN, overlap_triangle, sweep_triangle};
pub use tree::BoxTree;
