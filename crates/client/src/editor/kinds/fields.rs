//! What each kind of structure is given to fill in its rows of the inspector.

use adit_mesher::structure::Scene;
use adit_world::Registry;
use glam::DVec3;

use crate::editor::form::{Form, Unit};
use crate::editor::leg::Leg;
use crate::editor::snap::moved;

pub(in crate::editor) struct Fields<'a, 'b> {
    pub form: &'a mut Form<'b>,
    pub scene: &'a Scene,
    pub registry: &'a Registry,
    /// The picked node or opening, which is the one shown.
    pub part: &'a mut Option<usize>,
    /// The leg by which a laneway is driven on.
    pub drive: &'a mut Leg,
    /// Whether the view shows the edges of cylinders.
    pub wireframe: &'a mut bool,
    /// Whether it is to leave its laneways, and stay where it is.
    pub is_set_free: bool,
}

impl Fields<'_, '_> {
    /// Steps through `count` parts, and gives the one to show.
    pub fn stepper(&mut self, title: &str, count: usize) -> Option<usize> {
        self.form.section(&if count > 1 {
            format!("{title}s 0 to {}", count - 1)
        } else {
            format!("{title}s")
        });
        let last = count.checked_sub(1)?;
        let shown = self.part.unwrap_or(0).min(last);
        let mut number = shown as f64;
        let is_stepped = self.form.row(title, |form| {
            let back = form.ui.button("⏴").clicked();
            let on = form.ui.button("⏵").clicked();
            let is_typed = form.field(&mut number, Unit("", 0.05), 1);
            number += f64::from(i8::from(on) - i8::from(back));
            back || on || is_typed
        });
        if is_stepped {
            *self.part = Some((number.round() as usize).min(last));
        }
        Some(shown)
    }

    /// Steps through the nodes of a chain, and gives the one that is shown with where it is to be.
    pub fn node_position(&mut self, nodes: &[DVec3]) -> Option<(usize, DVec3)> {
        let index = self.stepper("Node", nodes.len())?;
        let mut at = nodes[index];
        self.form.point("At", &mut at);
        if let Some(before) = index.checked_sub(1).map(|before| nodes[before]) {
            let mut leg = Leg::between(before, at);
            if leg.gradient.is_finite() && self.form.leg(&mut leg) {
                at = moved(before, leg.offset());
            }
        }
        Some((index, at))
    }
}
