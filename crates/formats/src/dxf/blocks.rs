//! Unfolds inserted blocks, so that each entity has its place, its layer and its visibility.

use glam::DAffine3;

use super::drawing::Drawing;
use super::entity::{Entity, Shape};
use super::records::malformed;
use crate::{Error, Result};

const MAX_DEPTH: usize = 64;
const MAX_UNFOLDED: u64 = 1 << 24;

/// An entity where the drawing shows it. It is no insert, unless its block is not in the file.
pub(super) struct Placed<'a> {
    pub(super) entity: &'a Entity<'a>,
    pub(super) setting: Setting,
}

#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) placement: DAffine3,
    /// What is on layer 0 in a block takes the layer of its insert.
    pub(super) layer: usize,
    pub(super) is_invisible: bool,
    pub(super) is_in_paper_space: bool,
    /// The layer of an insert around it, if that is frozen.
    pub(super) frozen_by: Option<usize>,
}

impl Setting {
    /// The layer that keeps the entity from being shown, if any.
    pub(super) fn hiding_layer(&self, drawing: &Drawing) -> Option<usize> {
        let (_, layer) = &drawing.layers.all[self.layer];
        self.frozen_by.or((layer.is_off || layer.is_frozen).then_some(self.layer))
    }
}

pub(super) struct Unfolding<'a> {
    drawing: &'a Drawing<'a>,
    layer_0: Option<usize>,
}

#[derive(Clone, Copy)]
enum Measure {
    Unknown,
    UnderWay,
    Known { entities: u64, depth: usize },
}

impl<'a> Unfolding<'a> {
    /// Refuses blocks that hold themselves, or unfold into too much, before any is unfolded.
    pub(super) fn new(drawing: &'a Drawing<'a>) -> Result<Self> {
        let mut measures = vec![Measure::Unknown; drawing.blocks.all.len()];
        let (entities, _) = measure(drawing, &drawing.entities, 0, &mut measures)?;
        Error::check_limit("entities once blocks are unfolded", entities, MAX_UNFOLDED)?;
        Ok(Self { drawing, layer_0: drawing.layers.find("0") })
    }

    pub(super) fn visit(&self, visit: &mut impl FnMut(Placed<'a>) -> Result<()>) -> Result<()> {
        let top = Setting {
            placement: DAffine3::IDENTITY,
            layer: self.layer_0.unwrap_or_default(),
            is_invisible: false,
            is_in_paper_space: false,
            frozen_by: None,
        };
        self.visit_in(&self.drawing.entities, &top, visit)
    }

    fn visit_in(
        &self,
        entities: &'a [Entity<'a>],
        around: &Setting,
        visit: &mut impl FnMut(Placed<'a>) -> Result<()>,
    ) -> Result<()> {
        for entity in entities {
            let mut setting = *around;
            if Some(entity.layer) != self.layer_0 {
                setting.layer = entity.layer;
            }
            setting.is_invisible |= entity.is_invisible;
            setting.is_in_paper_space |= entity.is_in_paper_space;
            match &entity.shape {
                Shape::Insert(insert) if self.drawing.blocks.all[insert.block].1.is_defined => {
                    let (_, block) = &self.drawing.blocks.all[insert.block];
                    if self.drawing.layers.all[setting.layer].1.is_frozen {
                        setting.frozen_by = Some(setting.layer);
                    }
                    for placement in insert.placements(block.base) {
                        setting.placement = around.placement * placement;
                        self.visit_in(&block.entities, &setting, visit)?;
                    }
                }
                _ => visit(Placed { entity, setting })?,
            }
        }
        Ok(())
    }
}

/// How many entities these unfold into, counting each copy of a block as one more, and how deep their blocks go.
fn measure(
    drawing: &Drawing,
    entities: &[Entity],
    level: usize,
    measures: &mut [Measure],
) -> Result<(u64, usize)> {
    Error::check_limit("levels of blocks", level, MAX_DEPTH as u64)?;
    let (mut total, mut deepest) = (0_u64, 0);
    for entity in entities {
        let Shape::Insert(insert) = &entity.shape else {
            total = total.saturating_add(1);
            continue;
        };
        let (name, block) = &drawing.blocks.all[insert.block];
        let (entities, depth) = match measures[insert.block] {
            Measure::Known { entities, depth } => (entities, depth),
            Measure::UnderWay => return Err(malformed(format!("the block \"{name}\" holds itself"))),
            Measure::Unknown => {
                measures[insert.block] = Measure::UnderWay;
                measure(drawing, &block.entities, level + 1, measures)?
            }
        };
        measures[insert.block] = Measure::Known { entities, depth };
        total = total.saturating_add(entities.saturating_add(1).saturating_mul(insert.copies()));
        deepest = deepest.max(depth + 1);
    }
    Error::check_limit("levels of blocks", deepest, MAX_DEPTH as u64)?;
    Ok((total, deepest))
}
