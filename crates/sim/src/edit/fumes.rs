//! The commands that make gas, and those that ask about it.

use adit_world::{CellBox, World};
use glam::DVec3;

use super::draft::Draft;
use super::history::UndoEntry;
use crate::command::Release;
use crate::systems::State;
use crate::systems::air::gas::{self, Emission, GasChange};
use crate::{Error, Reply, Result};

/// The m³ of gas that blasting a m³ of rock makes.
const FUMES: f64 = 0.015;
/// A blast's fumes fill this many times its crater at once.
const THROWBACK: f64 = 3.0;
/// Released gas mixes at once with this many times as much air.
const DILUTION: f64 = 10.0;

impl Draft {
    /// The fumes of a blast that has broken `cells` of rock.
    pub(super) fn blast_fumes(&mut self, centre: DVec3, cells: u64) -> Option<Emission> {
        let rock = cells as f64;
        (cells > 0)
            .then(|| self.emit(Emission::new(self.next_source, centre, FUMES * rock, THROWBACK * rock, None)))
    }

    pub(super) fn release(&mut self, Release { at, volume }: Release) -> Result<UndoEntry> {
        if volume.is_nan() || volume <= 0.0 {
            return Err(Error::BadCommand(format!("`volume` must be over 0 m3, not {volume}")));
        }
        adit_world::Error::check_limit("cubic metres of gas", volume.ceil() as u64, Release::MAX_VOLUME)?;
        let solid = solid_at(self.blocks.world(), at)?;
        let emission =
            Emission::new(self.next_source, at, volume, DILUTION * volume, Some(&self.entities.scene));
        if let Some(block) = solid.filter(|_| !gas::is_in_duct(&self.entities.scene, at)) {
            return Err(Error::InvalidShape(format!("gas cannot be released at {at}, which is in {block}")));
        }
        let entry = self.set_rows(Vec::new())?;
        Ok(UndoEntry { fumes: Some(self.emit(emission)), ..entry })
    }

    fn emit(&mut self, emission: Emission) -> Emission {
        self.gas.push(GasChange::Emit(emission.clone()));
        emission
    }
}

pub(super) fn reading(state: &mut State, at: DVec3) -> Result<Reply> {
    let is_in_rock = solid_at(&state.world, at)?.is_some() && !gas::is_in_duct(&state.scene, at);
    let gas = state.settled_gas()?;
    Ok(Reply::Gas { ppm: if is_in_rock { 0.0 } else { gas.ppm(at) }, total: gas.total() })
}

pub(super) fn reentry(state: &mut State, below: f64) -> Result<Reply> {
    if !(1e-3..=1e6).contains(&below) {
        return Err(Error::BadCommand(format!("`below` must be from 0.001 to 1,000,000 ppm, not {below}")));
    }
    Ok(Reply::Reentry { seconds: state.settled_gas()?.reentry(below) })
}

/// The name of the block at a point, if that fills its cell.
fn solid_at(world: &World, point: DVec3) -> Result<Option<&str>> {
    if !CellBox::WORLD.contains_point(point) {
        return Err(adit_world::Error::OutOfRange(point).into());
    }
    let block = world.registry().block(world.get(point.floor().as_ivec3())?);
    Ok(block.is_cube().then(|| block.name()))
}
