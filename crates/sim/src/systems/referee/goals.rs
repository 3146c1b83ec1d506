//! Measuring a goal in the world.

use adit_world::CellBox;

use crate::census::water_in;
use crate::systems::challenge::{Goal, GoalProgress};
use crate::systems::{State, player, works};

pub(super) fn measure(goal: &Goal, state: &State) -> GoalProgress {
    let under = |reading, limit| GoalProgress { reading, met: reading < limit };
    let at_least = |reading, least| GoalProgress { reading, met: reading >= least };
    match *goal {
        Goal::Clear { below } => under(state.gas.peak().map_or(0.0, |(ppm, _)| ppm), below),
        Goal::Air { at, within, flow } => at_least(state.gas.fresh_air(at, within), flow),
        Goal::Reach { at, within } => under(player::get(&state.ledger).eye(1.0).distance(at), within),
        Goal::Drain { from, to, below } => {
            // A damaged chunk is not known to be dry.
            let cells = CellBox::new(from, to);
            under(water_in(&state.world, cells).unwrap_or(cells.volume() as f64), below)
        }
        Goal::Haul { from, to, volume, ref block } => {
            let mut tipped =
                works::tipped(state.ledger.rows(), state.world.registry(), CellBox::new(from, to));
            tipped.retain(|name, _| block.as_ref().is_none_or(|wanted| wanted == name));
            at_least(tipped.values().sum::<u64>() as f64, volume)
        }
    }
}
