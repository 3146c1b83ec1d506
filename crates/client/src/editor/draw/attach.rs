//! Attaching what is drawn along laneways to them.

use adit_mesher::structure::{
    Bounds, Built, CrossSection, Hanging, Kind, Lining, Order, RouteLeg, Scene, Shape, Structure,
};
use glam::{DVec2, DVec3, dvec2};

use crate::editor::kinds::{DETOUR, Hung, editable, editable_mut, length_of, metres_along};

/// Metres by which an end that runs straight on may miss its point.
const MISS: f64 = 0.75;

/// How many points of a drawing are looked for in laneways.
const MOST_PLACES: usize = 64;

/// A point in a laneway.
struct Inside<'a> {
    laneway: &'a Built,
    section: CrossSection,
    /// Right of the floor line, and above it.
    at: DVec2,
}

/// `shape`, which was drawn through `points`, as it runs between the first and the last of them along
/// their laneways. An end may run straight on out of them. `None` if it goes across them, or turns outside.
pub(super) fn attached(shape: &Shape, points: &[DVec3], scene: &Scene) -> Option<Shape> {
    let radius = editable(shape).hanging_radius()?;
    let mut places: Vec<Inside> = Vec::new();
    let mut outside = Vec::new();
    // Each is looked for along whole laneways, and a rail may have taken on all their nodes.
    let stride = points.len().div_ceil(MOST_PLACES);
    for (index, &point) in points.iter().enumerate() {
        let is_end = index == 0 || index == points.len() - 1;
        if !is_end && !index.is_multiple_of(stride) {
            continue;
        }
        let mut found = inside(point, scene);
        if found.is_empty() && is_end {
            outside.push(point);
            continue;
        }
        // At a junction, a point stays in the laneway of the one before.
        let same =
            places.last().and_then(|last| found.iter().position(|it| it.laneway.id() == last.laneway.id()));
        places.push(found.drain(..).nth(same.unwrap_or(0))?);
    }
    let ids: Vec<_> = places.iter().map(|place| place.laneway.id().clone()).collect();
    let mut hung = hung_at(places.first()?, radius, scene.route_through(&ids).ok()?);

    let build = |hung: &Hung| {
        let mut shape = shape.clone();
        editable_mut(&mut shape).hang(hung.clone());
        scene.preview(Structure::new("drawing", shape)).ok()
    };
    let whole = build(&hung)?;
    let length = metres_along(&whole, whole.path()[whole.path().len() - 1]);
    let [first, last] = [points[0], points[points.len() - 1]].map(|point| {
        let metres = metres_along(&whole, point);
        let beyond = if outside.contains(&point) { whole.nearest(point).distance } else { 0.0 };
        metres + if metres < length / 2.0 { -beyond } else { beyond }
    });
    if length_of(points) > DETOUR * (last - first).abs() {
        return None;
    }
    hung.hanging.extend = [-first.min(last), first.max(last) - length].map(|metres| rounded(metres, 10.0));
    if first > last {
        hung.turn_round();
    }
    let built = build(&hung)?;
    outside
        .iter()
        .all(|&point| built.nearest(point).distance <= MISS)
        .then(|| built.structure().shape.clone())
}

/// At the side and the height of `place`.
fn hung_at(place: &Inside, radius: f64, route: Vec<RouteLeg>) -> Hung {
    let Inside { section, at, .. } = *place;
    let reach = Hanging::reach(section.profile(), section.width(), radius).max(f64::MIN_POSITIVE);
    let side = ((at.x - section.crown().x) / reach).clamp(-1.0, 1.0);
    let [floor, roof] = section.span(section.crown().x + side * reach);
    let mut hanging = Hanging::at_side(rounded(side, 100.0));
    let is_own = |leg: &&RouteLeg| leg.laneway == *place.laneway.id();
    if route.iter().find(is_own).is_some_and(|leg| leg.order == Order::Reverse) {
        hanging = hanging.reversed();
    }
    let vertical_offset = rounded((at.y - roof).min(-1.5 * radius), 100.0);
    Hung { route, hanging, vertical_offset, is_low: at.y - floor < 3.0 * radius }
}

/// The laneways that hold `point`, the one with the nearest floor line first.
fn inside(point: DVec3, scene: &Scene) -> Vec<Inside<'_>> {
    let mut found = Vec::new();
    for built in scene.in_box(Bounds::around([point]).grown(1.5), Kind::Laneway) {
        let Some(laneway) = built.structure().shape.as_laneway() else { continue };
        // Points snap to the grid, and bare rock is cleared by whole cells.
        let slack = if laneway.lining == Lining::None { 1.5 } else { 0.4 };
        for segment in laneway.segments() {
            let (along, Some([right, up])) = (segment.along(point), segment.axes()) else { continue };
            let (offset, section) = (point - segment.point(along), segment.section(along));
            let at = dvec2(offset.dot(right), offset.dot(up));
            let [left, right] = section.widths();
            let [floor, roof] = section.span(at.x.clamp(-left, right));
            let nearest = at.clamp(dvec2(-left, floor), dvec2(right, roof));
            if at.distance(nearest).max(offset.dot(segment.direction).abs()) <= slack {
                found.push(Inside { laneway: built, section, at });
            }
        }
    }
    found.sort_by(|a, b| a.at.x.abs().total_cmp(&b.at.x.abs()));
    found
}

fn rounded(value: f64, parts: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * parts).round() / parts + 0.0
}
