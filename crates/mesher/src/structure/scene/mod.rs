//! All structures together: routes between them, junctions, and a spatial index.

mod edit;
mod linings;
mod queries;
mod store;

pub use edit::{Revision, SceneError};
pub use store::Scene;
