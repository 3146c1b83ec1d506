//! What every machine is given in a tick, and what it answers.

use adit_mesher::structure::Scene;
use adit_world::CellBox;

use super::rider::Rider;
use crate::TICK_SECONDS;
use crate::ledger::Ledger;
use crate::systems::dynamics::{Handling, WAVE_TICKS};

/// What a machine remembers while it is awake. It is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift {
    /// Whether it has found something to do since it woke.
    pub is_working: bool,
    /// Eighths of water that are due and not yet moved.
    pub owed: f64,
    /// A pump's, in watts.
    pub power: f64,
    /// Ticks until a line may shovel again.
    pub pause: u8,
    /// Whether a line's last go with the shovel moved a block.
    pub is_shovelling: bool,
}

/// What a machine does after a tick.
pub(super) enum Next {
    Work,
    /// It has yet to find out.
    Wait,
    /// Until one of these cells changes, or the machine does.
    Sleep(Vec<CellBox>),
}

/// What machines work on in a tick.
pub(super) struct Site<'a> {
    pub cells: Handling<'a>,
    pub ledger: &'a mut Ledger,
    pub scene: &'a Scene,
    pub rider: Option<Rider>,
    /// The joules used in this tick.
    pub energy: f64,
    pub tick: u64,
}

impl Site<'_> {
    /// Adds a tick of `flow`, in m³/s, to what a machine owes, and gives the eighths to move now. A machine
    /// that has just woken gets 0 at once, to see whether it can work.
    pub fn eighths_due(&self, flow: f64, shift: &mut Shift) -> Option<u32> {
        let per_tick = flow * f64::from(adit_world::blocks::WATER_LEVELS) * TICK_SECONDS;
        // What a busy tick puts off is not saved up for long.
        shift.owed = (shift.owed + per_tick).min(1.0 + 2.0 * WAVE_TICKS as f64 * per_tick);
        let is_due = shift.owed >= 1.0 && self.tick.is_multiple_of(WAVE_TICKS);
        ((is_due || !shift.is_working) && self.cells.has_time()).then_some(if is_due {
            shift.owed as u32
        } else {
            0
        })
    }
}
