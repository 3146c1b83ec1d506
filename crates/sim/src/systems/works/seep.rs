//! Seeps, which give water until it stands at their level.

use adit_mesher::structure::Pump;
use adit_world::CellBox;
use adit_world::blocks::WATER_LEVELS;
use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::site::{Next, Shift, Site};
use crate::ledger::Row;
use crate::systems::dynamics::Stalled;
use crate::{EntityId, Error, Result};

/// A place where water comes out of the ground. It is a component of an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seep {
    pub at: IVec3,
    /// In m³/s.
    pub flow: f64,
    /// The height to which it fills.
    pub level: f64,
    /// The m³ that it has yet to give.
    pub volume: f64,
}

impl Seep {
    const MAX_VOLUME: u64 = 1_000_000_000;

    /// One with the usual flow and volume, which fills its own cell.
    pub fn at(cell: IVec3) -> Self {
        Self { at: cell, flow: 0.05, level: f64::from(cell.y) + 1.0, volume: 10_000.0 }
    }

    /// Its level moves with it.
    pub fn moved_to(self, at: IVec3) -> Self {
        Self { at, level: self.level + f64::from(at.y) - f64::from(self.at.y), ..self }
    }

    pub fn check(&self) -> Result<()> {
        for point in [self.at.as_dvec3(), self.at.as_dvec3().with_y(self.level - 1.0)] {
            if !CellBox::WORLD.contains_point(point) {
                return Err(adit_world::Error::OutOfRange(point).into());
            }
        }
        for (field, value) in [("flow", self.flow), ("volume", self.volume)] {
            if value.is_nan() || value < 0.0 {
                return Err(Error::BadCommand(format!("seep: `{field}` must be 0 or more, not {value}")));
            }
        }
        adit_world::Error::check_limit("m³/s from a seep", self.flow.ceil() as u64, Pump::MAX_FLOW as u64)?;
        Ok(adit_world::Error::check_limit("m³ in a seep", self.volume.ceil() as u64, Self::MAX_VOLUME)?)
    }

    fn eighths_left(&self) -> u32 {
        (self.volume * f64::from(WATER_LEVELS)) as u32
    }
}

pub(super) fn run(id: &EntityId, shift: &mut Shift, site: &mut Site) -> Next {
    let seep = site.ledger.rows().get::<Seep>(id.as_str());
    let Some(&seep) = seep.filter(|seep| seep.flow > 0.0 && seep.eighths_left() > 0) else {
        return Next::Sleep(Vec::new());
    };
    let Some(eighths) = site.eighths_due(seep.flow, shift) else { return Next::Wait };
    match site.cells.pour(seep.at, eighths.min(seep.eighths_left()), seep.level) {
        Ok(0) => Next::Work,
        Ok(poured) => {
            shift.owed -= f64::from(eighths);
            site.cells.commit(&[], &[Row::new(id.clone(), Some(seep))]);
            let volume = seep.volume - f64::from(poured) / f64::from(WATER_LEVELS);
            site.ledger.apply(&[Row::new(id.clone(), Some(Seep { volume, ..seep }))]);
            Next::Work
        }
        Err(Stalled(cell)) => Next::Sleep([seep.at, cell].map(|cell| CellBox::from(cell).grown(1)).to_vec()),
    }
}
