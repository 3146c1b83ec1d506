//! The lamps that hang under a laneway's crown.

use glam::DVec3;

use super::component::Laneway;
use super::survey::Survey;
use crate::structure::limits::MIN_LAMP_SPACING;

/// From the crown down to the middle of a lamp, in metres.
const DROP: f64 = 0.25;

impl Laneway {
    /// Where its lamps hang: the first half their spacing from its start, or in the middle of a short one.
    pub fn lamp_positions(&self) -> Vec<DVec3> {
        let Some((spacing, survey)) = self.lamps.and_then(|spacing| Some((spacing, Survey::new(self).ok()?)))
        else {
            return Vec::new();
        };
        let (mut positions, mut passed) = (Vec::new(), 0.0);
        let mut next = spacing.min(self.length()) / 2.0;
        for ([from, to], axes) in survey.nodes.array_windows().zip(&survey.axes) {
            let length = from.at.distance(to.at);
            let [first, second] = [from, to].map(|node| survey.profile.section(node, axes.forward()));
            while next < passed + length {
                let share = (next - passed) / length;
                let section = first.towards(second, share);
                let (crown, drop) = (section.crown(), DROP.min(section.height() / 2.0));
                positions
                    .push(from.at.lerp(to.at, share) + axes.right * crown.x + axes.up * (crown.y - drop));
                next += spacing.max(MIN_LAMP_SPACING);
            }
            passed += length;
        }
        positions
    }
}
