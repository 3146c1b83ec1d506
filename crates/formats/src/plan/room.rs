//! What is on each part of the map, and finding room there for a label.

use glam::{DVec2, UVec2};

use super::sheet::Rect;

/// Millimetres.
const CELL: f64 = 0.5;
/// Metres of height beyond which one laneway passes over another, rather than meeting it.
pub(super) const HEADROOM: f64 = 3.0;
/// How far from its anchor's rim a label may stand, in millimetres. All but the first need a leader.
const GAPS: [f64; 9] = [1.1, 3.5, 6.5, 10.0, 14.0, 19.0, 25.0, 32.0, 40.0];
const DIRECTIONS: u32 = 24;
/// A label may clip the edge of a laneway, but not blot out a stretch of it.
const MOST_HIDDEN_CELLS: usize = 30;
/// These cost as much as this many millimetres of leader.
const COST_OF_LATER_ANCHOR: f64 = 0.5;
const COST_OF_HIDDEN_CELL: f64 = 2.0;
const COST_OF_CROSSED_CELL: f64 = 0.5;
const COST_OF_CROSSED_LEADER: f64 = 3.0;

#[derive(Clone)]
pub(super) struct Room {
    area: Rect,
    size: UVec2,
    uses: Vec<Use>,
    /// The height of the highest thing drawn, which a label may cover at a cost.
    heights: Vec<Option<f32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Free,
    /// Another leader may cross it.
    Leader,
    Symbol,
    Label,
}

/// What a label points at.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub at: DVec2,
    pub radius: f64,
}

pub(super) struct Spot {
    pub rect: Rect,
    /// From the anchor's rim to the label, unless they are side by side.
    pub leader: Option<[DVec2; 2]>,
    pub anchor: Anchor,
    /// The unit vector from the anchor towards it.
    pub direction: DVec2,
    pub hides_lines: bool,
}

impl Room {
    pub fn new(map: Rect) -> Self {
        let area = map.grown(-CELL);
        let size = (area.size() / CELL).as_uvec2();
        let cells = size.element_product() as usize;
        Self { area, size, uses: vec![Use::Free; cells], heights: vec![None; cells] }
    }

    /// Notes a band drawn between two edges, at a height.
    pub fn draw(&mut self, [left, right]: [[DVec2; 2]; 2], height: f64) {
        let length = left[0].distance(left[1]).max(right[0].distance(right[1]));
        for share in shares(length) {
            let across = [left, right].map(|[start, end]| start.lerp(end, share));
            for point in along(across) {
                if let Some(cell) = self.cell(point) {
                    self.heights[cell] = Some(self.heights[cell].unwrap_or(f32::MIN).max(height as f32));
                }
            }
        }
    }

    /// Whether something passes over what is at this height.
    pub fn is_covered(&self, point: DVec2, height: f64) -> bool {
        let top = self.cell(point).and_then(|cell| self.heights[cell]);
        top.is_some_and(|top| f64::from(top) > height + HEADROOM)
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.cell(rect.min).is_some()
            && self.cell(rect.max).is_some()
            && self.cells(rect).all(|cell| self.uses[cell] == Use::Free)
    }

    /// For a symbol.
    pub fn take(&mut self, rect: Rect) {
        for cell in self.cells(rect) {
            self.uses[cell] = Use::Symbol;
        }
    }

    fn put_to_use(&mut self, rect: Rect, new: Use) {
        for cell in self.cells(rect) {
            self.uses[cell] = self.uses[cell].max(new);
        }
    }

    /// Takes the best place of this size near one of `anchors`, of which the earlier are the better.
    pub fn find(&mut self, size: DVec2, anchors: &[Anchor], always_leads: bool) -> Option<Spot> {
        let mut best: Option<(f64, Spot)> = None;
        for (step, gap) in GAPS.into_iter().enumerate().skip(always_leads.into()) {
            for (rank, anchor) in anchors.iter().enumerate() {
                for turn in 0..DIRECTIONS {
                    // Straight above, below or beside reads best.
                    let slant = if turn % (DIRECTIONS / 4) == 0 { 0.0 } else { 0.4 };
                    let least = gap + rank as f64 * COST_OF_LATER_ANCHOR + slant;
                    if best.as_ref().is_some_and(|(cost, _)| *cost <= least) {
                        continue;
                    }
                    let angle = std::f64::consts::TAU * f64::from(turn) / f64::from(DIRECTIONS);
                    let direction = DVec2::from_angle(angle).rotate(DVec2::NEG_Y);
                    let leader = [0.0, gap].map(|beyond| anchor.at + direction * (anchor.radius + beyond));
                    let rect = Rect::around(
                        leader[1] + size / 2.0 * direction / direction.abs().max_element(),
                        size,
                    );
                    let Some((cost, hides_lines)) = self.cost(rect, leader) else { continue };
                    if best.as_ref().is_none_or(|(known, _)| least + cost < *known) {
                        let leader = (step > 0).then_some(leader);
                        best = Some((
                            least + cost,
                            Spot { rect, leader, anchor: *anchor, direction, hides_lines },
                        ));
                    }
                }
            }
        }
        let (_, spot) = best?;
        self.put_to_use(spot.rect.grown(CELL / 2.0), Use::Label);
        for point in spot.leader.into_iter().flat_map(along) {
            self.put_to_use(Rect::around(point, DVec2::splat(CELL / 2.0)), Use::Leader);
        }
        Some(spot)
    }

    /// `None` if it cannot go there. Also tells whether it would hide part of the drawing.
    fn cost(&self, rect: Rect, leader: [DVec2; 2]) -> Option<(f64, bool)> {
        if !self.is_free(rect) {
            return None;
        }
        let mut crossed = 0.0;
        // It may start within a symbol, such as a wide shaft's, or that of its own anchor.
        let cells = along(leader).filter_map(|point| self.cell(point));
        for cell in cells.skip_while(|&cell| self.uses[cell] == Use::Symbol) {
            crossed += match self.uses[cell] {
                Use::Symbol | Use::Label => return None,
                Use::Leader => COST_OF_CROSSED_LEADER,
                Use::Free if self.heights[cell].is_some() => COST_OF_CROSSED_CELL,
                Use::Free => 0.0,
            };
        }
        let hidden = self.cells(rect).filter(|&cell| self.heights[cell].is_some()).count();
        (hidden <= MOST_HIDDEN_CELLS).then_some((hidden as f64 * COST_OF_HIDDEN_CELL + crossed, hidden > 0))
    }

    fn cell(&self, point: DVec2) -> Option<usize> {
        let at = (point - self.area.min) / CELL;
        let is_inside = at.cmpge(DVec2::ZERO).all() && at.as_uvec2().cmplt(self.size).all();
        is_inside.then(|| at.y as usize * self.size.x as usize + at.x as usize)
    }

    fn cells(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let [min, max] = [rect.min, rect.max]
            .map(|corner| ((corner - self.area.min) / CELL).as_uvec2().min(self.size - 1));
        let columns = self.size.x;
        (min.y..=max.y)
            .flat_map(move |row| (min.x..=max.x).map(move |column| (row * columns + column) as usize))
    }
}

/// Points along a line, close enough to miss no cell.
fn along([start, end]: [DVec2; 2]) -> impl Iterator<Item = DVec2> {
    shares(start.distance(end)).map(move |share| start.lerp(end, share))
}

fn shares(length: f64) -> impl Iterator<Item = f64> {
    let steps = (length / (CELL * 0.7)).ceil().max(1.0) as u32;
    (0..=steps).map(move |step| f64::from(step) / f64::from(steps))
}
