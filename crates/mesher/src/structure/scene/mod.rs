//! All structures together: routes between them, junctions, and a spatial index.

mod edit;
mod index;
mod lamp_barriers;
mod linings;
mod queries;
mod recarving;
mod revision;
mod store;
mod surroundings;
mod wall_barriers;

pub use edit::SceneError;
pub use lamp_barriers::LampChanges;
pub use revision::Revision;
pub use store::Scene;
