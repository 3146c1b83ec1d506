//! All structures together: routes between them, junctions, and a spatial index.

mod edit;
mod index;
mod lining_piece;
mod linings;
mod queries;
mod recarving;
mod store;

pub use edit::{Revision, SceneError};
pub use lining_piece::LiningPiece;
pub(super) use lining_piece::Linings;
pub use store::Scene;
