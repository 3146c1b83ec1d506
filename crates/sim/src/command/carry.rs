//! What paste, move, stack and mirror come to: one source, and the places that it goes to.

use std::sync::Arc;

use adit_world::{CellBox, Placement};

use super::voxel_edit::VoxelEdit;
use crate::{Blueprint, Result};

/// A checked command that takes blocks and structures from one place to others.
pub(crate) struct Carry {
    pub source: Source,
    pub placements: Vec<Placement>,
    /// The source is cleared, and its structures keep their ids.
    pub is_move: bool,
    /// The chunks that the placements cover.
    pub chunks: u64,
}

pub(crate) enum Source {
    Blueprint(Arc<Blueprint>),
    Box { cells: CellBox, with_structures: bool },
}

impl Carry {
    pub fn pasting(blueprint: Arc<Blueprint>, placement: Placement) -> Result<Self> {
        Self::new(blueprint.cells(), Source::Blueprint(blueprint), vec![placement], false)
    }

    pub fn moving(cells: CellBox, with_structures: bool, placement: Placement) -> Result<Self> {
        Self::new(cells, Source::Box { cells, with_structures }, vec![placement], true)
    }

    pub fn repeating(cells: CellBox, with_structures: bool, placements: Vec<Placement>) -> Result<Self> {
        Self::new(cells, Source::Box { cells, with_structures }, placements, false)
    }

    fn new(cells: CellBox, source: Source, placements: Vec<Placement>, is_move: bool) -> Result<Self> {
        cells.check_editable()?;
        let mut chunks = 0;
        for placement in &placements {
            chunks += placement.target(cells)?.chunk_count();
        }
        let volume = cells.volume() * placements.len() as u64;
        adit_world::Error::check_limit("cells", volume, CellBox::MAX_EDIT_CELLS)?;
        adit_world::Error::check_limit("chunks", chunks, CellBox::MAX_EDIT_CHUNKS)?;
        Ok(Self { source, placements, is_move, chunks })
    }

    /// The edit that it comes to, if it pastes only blocks.
    pub fn as_plain_paste(&self) -> Option<VoxelEdit> {
        let Source::Blueprint(blueprint) = &self.source else { return None };
        let edit = VoxelEdit::Paste { model: Arc::clone(blueprint.model()), placement: self.placements[0] };
        (blueprint.structures().is_empty() && blueprint.machines().is_empty()).then_some(edit)
    }
}
