//! A held button, all of whose edits are one undo step.

use adit_sim::Sim;

use crate::input::{Action, Input};

/// Seconds before a held button acts a second time, and between later times.
const FIRST_REPEAT: f64 = 0.35;
const LATER_REPEATS: f64 = 0.2;
/// A slow frame counts for no more than this, so that a click during one does not become two.
const LONGEST_FRAME: f64 = 0.1;

#[derive(Default)]
pub(super) struct Stroke {
    button: Option<Action>,
    until_repeat: f64,
}

/// One frame of a stroke.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    /// [`Action::Break`] or [`Action::Place`].
    pub(super) button: Action,
    pub(super) is_first: bool,
    /// It is the first, or time to repeat.
    pub(super) is_due: bool,
}

impl Stroke {
    pub(super) fn follow(&mut self, sim: &mut Sim, input: &Input, seconds: f64) -> Option<Beat> {
        if let Some(button) = [Action::Break, Action::Place].into_iter().find(|&button| input.pressed(button))
        {
            self.end(sim);
            sim.begin_step();
            *self = Self { button: Some(button), until_repeat: FIRST_REPEAT };
            return Some(Beat { button, is_first: true, is_due: true });
        }
        let Some(button) = self.button.filter(|&button| input.held(button)) else {
            self.end(sim);
            return None;
        };
        self.until_repeat -= seconds.min(LONGEST_FRAME);
        let is_due = self.until_repeat <= 0.0;
        if is_due {
            self.until_repeat = LATER_REPEATS;
        }
        // Behind a large edit, more would only pile up unseen.
        (!sim.is_busy()).then_some(Beat { button, is_first: false, is_due })
    }

    pub(super) fn end(&mut self, sim: &mut Sim) {
        if self.button.take().is_some() {
            sim.end_step();
        }
    }
}
