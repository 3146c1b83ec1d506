//! Voxel chunks, blocks, terrain, light and a crash-safe world file.
