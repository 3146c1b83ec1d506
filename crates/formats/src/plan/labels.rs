//! Places labels so that none collide, the most important first.

use glam::{DVec2, dvec2};

use super::canvas::{Align, Canvas, LEADING, NONE, Paint, Text, WHITE};
use super::room::{Anchor, Room, Spot};
use super::symbols::Symbol;

/// Millimetres.
pub(super) const TEXT_SIZE: f64 = 2.6;
const LINE_HEIGHT: f64 = TEXT_SIZE * LEADING;
const SMALL_ARROW: f64 = 1.9;
const MOST_ATTEMPTS: usize = 6;
/// With more than this many left out, the sheet is simply full.
const WORTH_RETRYING: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Fan,
    Shaft,
    Quantity,
    Control,
    Name,
}

pub(super) struct Label {
    pub rank: Rank,
    /// Within a rank, the heavier goes first.
    pub weight: f64,
    pub lines: Vec<Text>,
    pub ink: &'static str,
    pub anchors: Vec<Anchor>,
    /// What it points at is hidden or has no symbol, so being beside it would mislead.
    pub always_leads: bool,
    /// The way of the air, if that had no room on its airway.
    pub arrow: Option<DVec2>,
}

/// Gives the number that had no room.
pub(super) fn draw(labels: &[Label], room: &Room, canvas: &mut Canvas) -> usize {
    let mut order: Vec<_> = labels.iter().collect();
    order.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    let mut best = Vec::new();
    let mut least_lost = [usize::MAX; Rank::Name as usize + 1];
    // A label can wall in a later one's anchor, so those that were left out go first next time.
    for _ in 0..MOST_ATTEMPTS {
        let mut room = room.clone();
        let (mut placed, mut left_out) = (Vec::new(), Vec::new());
        for &label in &order {
            match room.find(label.size(), &label.anchors, label.always_leads) {
                Some(spot) => placed.push((label, spot)),
                None => left_out.push(label),
            }
        }
        let is_last = !(1..=WORTH_RETRYING).contains(&left_out.len());
        let mut lost = least_lost.map(|_| 0);
        for label in &left_out {
            lost[label.rank as usize] += 1;
        }
        order = left_out.into_iter().chain(placed.iter().map(|(label, _)| *label)).collect();
        if lost < least_lost {
            least_lost = lost;
            best = placed;
        }
        if is_last {
            break;
        }
    }
    canvas.begin("labels");
    for (label, spot) in &best {
        label.draw(spot, canvas);
    }
    canvas.end();
    labels.len() - best.len()
}

impl Label {
    /// The room for its arrow.
    fn indent(&self) -> f64 {
        if self.arrow.is_some() { 2.0 * SMALL_ARROW + 0.6 } else { 0.0 }
    }

    fn size(&self) -> DVec2 {
        let width = self.lines.iter().map(Text::width).fold(0.0, f64::max);
        dvec2(width + self.indent(), LINE_HEIGHT * self.lines.len() as f64)
    }

    fn draw(&self, spot: &Spot, canvas: &mut Canvas) {
        let indent = self.indent();
        if spot.hides_lines {
            canvas.rect(spot.rect, Paint(WHITE, NONE, 0.0));
        }
        if let Some([rim, end]) = spot.leader {
            let start = if self.always_leads { spot.anchor.at } else { rim };
            canvas.line(&[start, end], self.ink, 0.18);
            if self.always_leads {
                canvas.circle(start, 0.35, Paint(self.ink, NONE, 0.0));
            }
        }
        // The text's true width is less than was allowed for, so it leans towards what it labels.
        let rect = spot.rect;
        let left = (rect.min.x + indent, Align::Left, rect.min.x + SMALL_ARROW);
        let (x, align, arrow_x) = match spot.direction.x {
            ..-0.1 => (rect.max.x - indent, Align::Right, rect.max.x - SMALL_ARROW),
            0.1.. => left,
            _ if self.arrow.is_some() => left,
            _ => (rect.centre().x, Align::Centre, 0.0),
        };
        if let Some(axis) = self.arrow {
            Symbol::Arrow.draw(canvas, rect.centre().with_x(arrow_x), axis, SMALL_ARROW, self.ink);
        }
        for (row, line) in self.lines.iter().enumerate() {
            canvas.text(line, dvec2(x, rect.min.y + LINE_HEIGHT * (row as f64 + 0.5)), align);
        }
    }
}
