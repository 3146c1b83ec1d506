//! What is raced: a mode, and the samples of one landscape.

use std::rc::Rc;

use adit_world::{BlockId, CellBox, ChunkPos};
use glam::IVec3;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::landscape::{Chunks, Landscape};
use crate::rivals::Padded;

/// What Adit is given. A peer always gets a ready-padded array.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Stored 32^3 chunks among their neighbours
    Stored,
    /// The same, with ambient occlusion
    Game,
    /// A scene as an array of 64^3
    Plain,
    /// A scene without its shell of air, as an array of 62^3
    Cropped,
    /// Arrays of 18^3, whose outer cells belong to the neighbours
    Padded18,
    /// The same of 34^3
    Padded34,
    /// The same of 64^3
    Padded64,
}

impl Mode {
    pub const ALL: [Self; 7] = [
        Self::Stored,
        Self::Game,
        Self::Plain,
        Self::Cropped,
        Self::Padded18,
        Self::Padded34,
        Self::Padded64,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Stored => "stored 32^3 chunks",
            Self::Game => "stored, with ambient occlusion",
            Self::Plain => "an array of 64^3",
            Self::Cropped => "an array of 62^3",
            Self::Padded18 => "a padded 18^3 array",
            Self::Padded34 => "a padded 34^3 array",
            Self::Padded64 => "a padded 64^3 array",
        }
    }

    /// The side of the peers' arrays.
    pub fn side(self) -> usize {
        match self {
            Self::Padded18 => 18,
            Self::Stored | Self::Game | Self::Padded34 => 34,
            Self::Plain | Self::Cropped | Self::Padded64 => 64,
        }
    }
}

/// One cube of cells with faces.
pub struct Sample {
    pub padded: Padded,
    /// The cells without their border, in [`Mode::Cropped`].
    pub cropped: Vec<BlockId>,
    /// Where it is, if it is a stored chunk.
    pub pos: ChunkPos,
    /// Counted one by one.
    pub faces: u64,
}

pub struct Job {
    pub name: String,
    pub mode: Mode,
    pub samples: Vec<Sample>,
    pub chunks: Rc<Chunks>,
    /// Whether the samples make up one scene, whose time is their sum. Otherwise a time is their mean.
    pub is_scene: bool,
}

/// How many cells of a large landscape are meshed.
const SAMPLED_CELLS: usize = 64 * 32 * 32 * 32;

impl Job {
    /// `None` if the landscape has no faces, or the mode is only for scenes.
    pub fn new(landscape: &mut Landscape, mode: Mode) -> Option<Self> {
        let is_scene = landscape.scene.is_some();
        if matches!(mode, Mode::Plain | Mode::Cropped) && !is_scene {
            return None;
        }
        let inner = mode.side() as i32 - 2;
        // A scene's cells begin after its shell.
        let shift = i32::from(is_scene && inner == 62);
        let wanted = (SAMPLED_CELLS / inner.pow(3) as usize).clamp(16, 256);
        let (mut samples, mut seen) = (Vec::new(), FxHashSet::default());
        for place in landscape.places.clone() {
            for corner in CellBox::new(IVec3::ZERO, IVec3::ONE).cells() {
                let tile = (place.origin() + 8 + 16 * corner).div_euclid(IVec3::splat(inner));
                if samples.len() < wanted && seen.insert(tile) {
                    let first = tile * inner + shift;
                    samples.extend(Sample::cut(landscape, CellBox::new(first, first + inner - 1), mode));
                }
            }
        }
        let chunks = Rc::new(landscape.chunks.clone());
        (!samples.is_empty()).then(|| Self { name: landscape.name.clone(), mode, samples, chunks, is_scene })
    }

    pub fn faces(&self) -> u64 {
        self.samples.iter().map(|sample| sample.faces).sum()
    }
}

impl Sample {
    fn cut(landscape: &mut Landscape, area: CellBox, mode: Mode) -> Option<Self> {
        let cells = landscape.cut(area.grown(1));
        let faces = count_faces(&cells, mode.side());
        (faces > 0).then(|| Self {
            padded: Padded::new(cells),
            cropped: if mode == Mode::Cropped { landscape.cut(area) } else { Vec::new() },
            pos: ChunkPos::containing(area.min()),
            faces,
        })
    }
}

/// The faces that the inner cells show if every block but 0 is opaque.
fn count_faces(cells: &[BlockId], side: usize) -> u64 {
    let mut faces = 0;
    for y in 1..side - 1 {
        for z in 1..side - 1 {
            let row = side * (z + side * y);
            for at in (row + 1..row + side - 1).filter(|&at| cells[at] != 0) {
                for step in [1, side, side * side] {
                    faces += u64::from(cells[at - step] == 0) + u64::from(cells[at + step] == 0);
                }
            }
        }
    }
    faces
}
