//! A vectorised greedy voxel mesher, and meshes of ducts, tunnels, walls, pipes and cables.

#[cfg(feature = "structures")]
pub mod structure;
