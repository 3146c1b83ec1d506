//! The kinds of file that can be exported.

use std::path::Path;

use anyhow::{Context, Result};

use crate::exchange::extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Glb,
    Obj,
    Vox,
    Schem,
    Json,
    Csv,
    Svg,
    Dxf,
    Blueprint,
}

impl Format {
    pub const ALL: [Self; 9] = [
        Self::Glb,
        Self::Obj,
        Self::Vox,
        Self::Schem,
        Self::Json,
        Self::Csv,
        Self::Svg,
        Self::Dxf,
        Self::Blueprint,
    ];
    /// In the order of [`Self::ALL`].
    pub const EXTENSIONS: [&str; 9] =
        ["glb", "obj", "vox", "schem", "json", "csv", "svg", "dxf", "blueprint"];

    pub fn of(path: &Path) -> Result<Self> {
        let format = Self::ALL.into_iter().find(|format| format.extension() == extension(path));
        format.with_context(|| format!("the name must end in .{}", Self::EXTENSIONS.join(", .")))
    }

    pub fn extension(self) -> &'static str {
        Self::EXTENSIONS[self as usize]
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Glb => "A textured scene for Blender and game engines",
            Self::Obj => "Meshes and materials for most 3D programs",
            Self::Vox => "Blocks for MagicaVoxel",
            Self::Schem => "Blocks for WorldEdit",
            Self::Json => "Structures, to import into another world",
            Self::Csv => "A schedule of structures for a spreadsheet",
            Self::Svg => "A ventilation plan for a report",
            Self::Dxf => "Centrelines for CAD",
            Self::Blueprint => "Blocks and structures, for another world",
        }
    }

    pub fn holds_voxels(self) -> bool {
        matches!(self, Self::Glb | Self::Obj | Self::Vox | Self::Schem | Self::Blueprint)
    }

    pub fn holds_structures(self) -> bool {
        !matches!(self, Self::Vox | Self::Schem)
    }

    pub fn is_mesh(self) -> bool {
        matches!(self, Self::Glb | Self::Obj)
    }
}
