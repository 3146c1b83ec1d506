//! Checking a goal as it is written, and measuring it in the world.

use adit_world::CellBox;
use glam::DVec3;

use super::GoalProgress;
use crate::command::Goal;
use crate::edit::water_in;
use crate::systems::{State, player, works};
use crate::{Error, Result};

/// The water of a larger box could not be counted within a frame.
const MAX_CHUNKS: u64 = 64;

pub(super) fn check_positive(name: &str, value: f64) -> Result<()> {
    match value > 0.0 && value.is_finite() {
        true => Ok(()),
        false => Err(Error::BadCommand(format!("`{name}` must be over 0, not {value}"))),
    }
}

pub(super) fn check(goal: &Goal) -> Result<()> {
    let check_place = |at: DVec3, within| match CellBox::WORLD.contains_point(at) {
        true => check_positive("within", within),
        false => Err(adit_world::Error::OutOfRange(at).into()),
    };
    match *goal {
        Goal::Clear { below } => check_positive("below", below),
        Goal::Air { at, within, flow } => check_place(at, within).and(check_positive("flow", flow)),
        Goal::Reach { at, within } => check_place(at, within),
        Goal::Drain { from, to, below } => {
            let cells = CellBox::new(from, to);
            cells.check_editable()?;
            adit_world::Error::check_limit("chunks in a goal's box", cells.chunk_count(), MAX_CHUNKS)?;
            check_positive("below", below)
        }
        Goal::Haul { volume, .. } => check_positive("volume", volume),
    }
}

pub(super) fn measure(goal: &Goal, state: &State) -> GoalProgress {
    let under = |reading, limit| GoalProgress { reading, met: reading < limit };
    let at_least = |reading, least| GoalProgress { reading, met: reading >= least };
    match *goal {
        Goal::Clear { below } => under(state.gas.peak().map_or(0.0, |(ppm, _)| ppm), below),
        Goal::Air { at, within, flow } => at_least(state.gas.fresh_air(at, within), flow),
        Goal::Reach { at, within } => under(player::get(state).eye(1.0).distance(at), within),
        Goal::Drain { from, to, below } => {
            // A damaged chunk is not known to be dry.
            let cells = CellBox::new(from, to);
            under(water_in(&state.world, cells).unwrap_or(cells.volume() as f64), below)
        }
        Goal::Haul { from, to, volume, ref block } => {
            let mut tipped = works::tipped(state, CellBox::new(from, to));
            tipped.retain(|name, _| block.as_ref().is_none_or(|wanted| wanted == name));
            at_least(tipped.values().sum::<u64>() as f64, volume)
        }
    }
}
