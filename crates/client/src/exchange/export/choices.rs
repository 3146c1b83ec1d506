//! What to export, and which choices suit which format.

use adit_formats::plan::Paper;
use adit_world::CellBox;
use anyhow::{Result, ensure};
use glam::DVec3;

use super::format::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Only {
    Voxels,
    Structures,
}

/// The world point at the origin of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// 0, 0, 0, or whole kilometres near a scene that is far from there.
    Near,
    At(DVec3),
}

/// What to export, and how. The default is everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExportChoices {
    /// `None` is the box around all edits and structures.
    pub cells: Option<CellBox>,
    pub only: Option<Only>,
    pub origin: Option<Origin>,
    pub plan: PlanChoices,
    /// Replace a file that would be spared.
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlanChoices {
    pub level: Option<f64>,
    pub paper: Option<Paper>,
    pub scale: Option<u32>,
}

impl ExportChoices {
    pub(super) fn check(&self, format: Format) -> Result<()> {
        let (ExportChoices { only, origin, plan, .. }, extension) = (self, format.extension());
        ensure!(
            *only != Some(Only::Structures) || format.holds_structures(),
            "a .{extension} file holds only voxels"
        );
        ensure!(
            *only != Some(Only::Voxels) || format.holds_voxels(),
            "a .{extension} file holds only structures"
        );
        ensure!(origin.is_none() || format.is_mesh(), "only a .glb or .obj file has an origin of its own");
        ensure!(
            *plan == PlanChoices::default() || format == Format::Svg,
            "--level, --paper and --scale are only for an .svg plan"
        );
        Ok(())
    }
}
