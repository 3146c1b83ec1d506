//! Readers and writers of other programs' files, for [Adit](adit_world)'s voxels, terrain and structures.
//!
//! ```
//! use adit_formats::adit_world::{Model, blocks};
//! use adit_formats::{Meshes, glam::IVec3, gltf, vox};
//!
//! // A MagicaVoxel file, made here for the sake of the example.
//! let mut model = Model::new();
//! model.set(IVec3::ZERO, blocks::BRICK)?;
//! let mut file = Vec::new();
//! vox::write(&model, &mut file)?;
//!
//! let model = vox::read(&file)?;
//! let mut glb = Vec::new();
//! gltf::write(&Meshes::new().with_voxels(&model), None, &mut glb)?;
//! assert!(glb.starts_with(b"glTF"));
//! # Ok::<(), adit_formats::Error>(())
//! ```
//!
//! Each format is a module and a cargo feature of the same name. All are on by default.
//!
//! | module | file | reads | writes |
//! |---|---|---|---|
//! | [`vox`] | MagicaVoxel | a [`Model`](adit_world::Model) | [`Voxels`] |
//! | [`schem`] | Sponge, Litematica or MCEdit schematic | a [`Model`](adit_world::Model) | [`Voxels`] |
//! | [`png`], [`geotiff`], [`asc`] | heightmap | [`Elevations`] | |
//! | [`dxf`], [`survey`] | drawing, CSV table | [`Centrelines`] | a drawing of structures |
//! | [`json`] | JSON | structures | structures |
//! | [`pack`] | a folder of TOML and PNG | [`Definition`](adit_world::Definition)s of blocks | |
//! | [`gltf`], [`obj`] | mesh | | [`Meshes`] |
//! | [`schedule`] | CSV table | | structures' measures |
//! | [`plan`] | SVG | | a ventilation plan |
//!
//! Readers take a file's bytes, and `pack` its path. They check sizes against stated limits before taking memory, and give an
//! [`Error`] for a damaged file. For one that could be meant in several ways, [`Error::Ambiguous`] lists the
//! options that settle it. Writers give the same bytes for the same input; [`save`] makes them atomic.
//!
//! [`adit_world`], [`structure`] and [`glam`] are re-exported, so this one dependency is enough.

// What the formats share is only partly used when some are left out.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

#[cfg(feature = "asc")]
pub mod asc;
#[cfg(feature = "dxf")]
pub mod dxf;
#[cfg(feature = "geotiff")]
pub mod geotiff;
#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "obj")]
pub mod obj;
#[cfg(feature = "pack")]
pub mod pack;
#[cfg(feature = "plan")]
pub mod plan;
#[cfg(feature = "png")]
pub mod png;
#[cfg(feature = "schedule")]
pub mod schedule;
#[cfg(feature = "schem")]
pub mod schem;
#[cfg(feature = "survey")]
pub mod survey;
#[cfg(feature = "vox")]
pub mod vox;

mod answer;
mod census;
#[cfg(any(feature = "dxf", feature = "survey"))]
mod centrelines;
#[cfg(feature = "survey")]
mod columns;
mod elevations;
mod error;
mod file;
mod height_choices;
#[cfg(any(feature = "gltf", feature = "obj"))]
mod meshes;
#[cfg(feature = "survey")]
mod table_choices;
mod units;
mod voxels;

#[cfg(any(
    feature = "dxf",
    feature = "gltf",
    feature = "json",
    feature = "obj",
    feature = "plan",
    feature = "schedule",
    feature = "survey"
))]
pub use adit_mesher::structure;
pub use {adit_world, glam};

pub use answer::Answer;
#[cfg(any(feature = "dxf", feature = "survey"))]
pub use centrelines::{CentrelineOptions, Centrelines, TextEncoding};
pub use elevations::{Elevations, HeightmapOptions};
pub use error::{Error, Result};
pub use file::save;
pub use height_choices::{GridUnits, HeightColors, Outliers};
#[cfg(any(feature = "gltf", feature = "obj"))]
pub use meshes::{Image, Meshes, Skin};
pub use units::Units;
pub use voxels::Voxels;
