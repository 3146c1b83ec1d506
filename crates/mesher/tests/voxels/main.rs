//! The voxel mesher, through its public API.

mod allocation;
mod api;
mod naive;
mod properties;
mod scenes;
