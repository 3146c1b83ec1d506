//! Rails, over the ground or along laneways.

use adit_mesher::structure::{Built, DuctPath, Kind, Rail, Shape};
use egui::Color32;
use glam::DVec3;

use super::course::{Course, CourseMut, DETOUR};
use super::{
    DrawTool, Editable, Fields, Hung, KindEntry, Settings, Tool, course_fields, length_of, metres_along,
};
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::ui::theme;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Rail", tool: DrawTool::Rail };

impl Editable for Rail {
    fn course(&self) -> Option<Course<'_>> {
        Some(Course::of(&self.path, self.hanging, None))
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        CourseMut::of(&mut self.path, &mut self.hanging, None)
    }

    fn fields(&mut self, fields: &mut Fields) {
        course_fields::show(self, fields, 0.0);
    }

    fn breadth(&self) -> f64 {
        2.0 * Self::HALF_WIDTH
    }

    fn hanging_radius(&self) -> Option<f64> {
        Some(Self::HALF_WIDTH)
    }

    /// What is drawn near the middle was meant to lie there.
    fn hang(&mut self, hung: Hung) {
        self.path = DuctPath::Route(hung.route);
        self.hanging = hung.hanging;
        if self.hanging.side.abs() < 0.6 {
            self.hanging.side = 0.0;
        }
    }
}

pub(super) struct RailTool;

impl Tool for RailTool {
    fn name(&self) -> &'static str {
        "Rail"
    }

    fn about(&self) -> &'static str {
        "Lays a track for carts, which haul from its first point to its last"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click where carts are to load", "Click on to where they tip, then press Enter"]
    }

    fn paint(&self, icon: &Icon) {
        for (y, half) in [(3, 4), (8, 5), (13, 7)] {
            icon.line(&[[8 - half, y], [8 + half, y]], 1.8, Color32::from_rgb(150, 105, 60));
        }
        icon.line(&[[6, 0], [3, 16]], 1.2, theme::TEXT);
        icon.line(&[[10, 0], [13, 16]], 1.2, theme::TEXT);
    }

    /// It keeps to the floor of a laneway: over a crater, under a heap of rock, and on the way out to a yard.
    fn fitted(&self, points: &[DVec3], sight: &Sight) -> Vec<DVec3> {
        let mut fitted = Vec::new();
        let mut last_laneway = None;
        for &point in points {
            let laneway = laneway_at(point, sight);
            let point = laneway.map_or(point, |laneway| point.with_y(laneway.nearest(point).point.y));
            if let Some((&last, laneway)) = fitted.last().zip(last_laneway.or(laneway)) {
                fitted.extend(nodes_between(laneway, last, point));
            }
            fitted.push(point);
            last_laneway = laneway;
        }
        fitted
    }

    fn warning(&self, shape: &Shape, sight: &Sight) -> Option<&'static str> {
        let Shape::Rail(Rail { path: DuctPath::Nodes(nodes), .. }) = shape else { return None };
        let is_clear = |leg: &[DVec3; 2]| sight.is_clear(leg[0] + DVec3::Y * 0.75, leg[1] + DVec3::Y * 0.75);
        let warning = "Blocks lie on this rail. Carts load those that are loose, and stop at the others.";
        (!nodes.array_windows().all(is_clear)).then_some(warning)
    }

    fn through(&self, points: &[DVec3], _: &Settings) -> Vec<Shape> {
        vec![Rail::new(points.iter().copied()).into()]
    }
}

/// The laneway whose floor `point` lies on, a little above, or in a hole of. In a shaft no point has a floor.
fn laneway_at<'a>(point: DVec3, sight: &Sight<'a>) -> Option<&'a Built> {
    const REACH: f64 = 4.0;
    const HIGHEST_HEAP: f64 = 2.5;
    /// The sine of 45 degrees.
    const STEEPEST: f64 = std::f64::consts::FRAC_1_SQRT_2;
    let (laneway, _) = sight.scene.nearest(point, REACH, Kind::Laneway)?;
    let foot = laneway.nearest(point);
    let segments = laneway.structure().shape.as_laneway()?.segments();
    let metres = metres_along(laneway, point);
    let segment = segments.take_while(|segment| segment.start <= metres).last()?;
    let [left, right] = segment.section(metres - segment.start).widths();
    let aside = (point - foot.point).dot(segment.axes()?[0]);
    let is_over_floor = segment.direction.y.abs() < STEEPEST && (-left..=right).contains(&aside);
    let above = point.with_y(point.y.max(foot.point.y) + 0.5);
    let is_near = is_over_floor && point.y - foot.point.y <= HIGHEST_HEAP;
    (is_near && sight.is_clear(point + DVec3::Y * 0.1, above)).then_some(laneway)
}

/// The nodes of `laneway` that are passed on the way from one point to another, unless they make a detour.
fn nodes_between(laneway: &Built, from: DVec3, to: DVec3) -> Vec<DVec3> {
    let (start, end) = (metres_along(laneway, from), metres_along(laneway, to));
    let passed = start.min(end) - 1e-6..=start.max(end) + 1e-6;
    let (mut nodes, mut metres, mut before) = (Vec::new(), 0.0, laneway.path()[0]);
    for &node in laneway.path() {
        metres += node.distance(before);
        before = node;
        if passed.contains(&metres) && node.distance(from).min(node.distance(to)) > 2.0 {
            nodes.push(node);
        }
    }
    if start > end {
        nodes.reverse();
    }
    let way = [&[from], &nodes[..], &[to]].concat();
    if length_of(&way) <= DETOUR * from.distance(to) { nodes } else { Vec::new() }
}
