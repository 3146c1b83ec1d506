//! Sweeps the profile along a survey, into convex solids.
//!
//! What this file decides is carved again whenever a world opens: see `CARVING_VERSION`.

use glam::{DVec3, dvec2};

use super::solid::{Section, Solid};
use super::survey::{Axes, Survey};

/// The longest solid, in metres, so that the work for one place stays small.
const SLICE: f64 = 16.0;
/// The cosine of the sharpest turn that is mitred: 100 degrees.
const SHARPEST_MITRE: f64 = -0.174;
/// How far apart the two segments' unit axes may be on a mitre.
const MITRE_MISMATCH: f64 = 0.35;
/// The share of a segment that the mitre at one end may take.
const MITRE_ROOM: f64 = 0.48;
/// The cosine of the widest step of a rounded joint: just over 45 degrees.
const JOINT_STEP: f64 = 0.7;
/// How far a twisted floor may hang below the lead line, in metres.
const FLOOR_ERROR: f64 = 0.02;

/// The most that a mitre stretches a section: just over 1 / cos 50 degrees.
pub(super) const MITRE_STRETCH: f64 = 1.6;

pub(super) fn sweep(survey: &Survey) -> Vec<Solid> {
    let Survey { profile, nodes, axes, .. } = survey;
    let lengths: Vec<_> = nodes.array_windows().map(|[a, b]| a.at.distance(b.at)).collect();
    let mut solids = Vec::new();
    let mut start = Section::new(*profile, &nodes[0], axes[0]);
    for (i, &own) in axes.iter().enumerate() {
        let square = [&nodes[i], &nodes[i + 1]].map(|node| Section::new(*profile, node, own));
        let next = axes.get(i + 1).copied();
        let onward = next.map(|next| Section::new(*profile, &nodes[i + 1], next));
        // A round section shifts where a shaft begins or ends, and then the two sides share none.
        let shifts = onward.is_some_and(|onward| onward.shape != square[1].shape);
        let mitre = next
            .filter(|_| !shifts)
            .and_then(|next| mitre(square[1], [own, next], [lengths[i], lengths[i + 1]]));
        push_segment(&mut solids, [start, mitre.unwrap_or(square[1])], square, own.forward());
        match (onward, mitre) {
            (_, Some(mitre)) => start = mitre,
            (Some(onward), None) => {
                start = onward;
                push_joint(&mut solids, square[1], start, if shifts { 0 } else { 2 });
            }
            (None, None) => {}
        }
    }
    let last = solids.len() - 1;
    solids[0].is_end[0] = true;
    solids[last].is_end[1] = true;
    solids
}

/// The section that two segments share on their bisector, if the turn is gentle and they have room.
fn mitre(square: Section, axes: [Axes; 2], lengths: [f64; 2]) -> Option<Section> {
    let forward = axes.map(Axes::forward);
    if forward[0].dot(forward[1]) < SHARPEST_MITRE {
        return None;
    }
    let normal = forward[0] + forward[1];
    let [before, after] = [0, 1].map(|i| {
        let shear = |axis: DVec3| axis - forward[i] * (axis.dot(normal) / forward[i].dot(normal));
        square.with_axes(shear(axes[i].right), shear(axes[i].up))
    });
    let shared = before.towards(after, 0.5);
    let agree = before.right.distance(after.right).max(before.up.distance(after.up)) <= MITRE_MISMATCH;
    let fits = (0..2).all(|i| shared.reach_along(forward[i]) <= MITRE_ROOM * lengths[i]);
    (agree && fits).then_some(shared)
}

/// The solids of one segment between its `ends`. Where a mitre is twisted against the segment, the
/// twist is kept to a short stretch beside it, so that the rest of the floor does not roll.
fn push_segment(solids: &mut Vec<Solid>, ends: [Section; 2], square: [Section; 2], axis: DVec3) {
    let length = square[0].at.distance(square[1].at);
    let twist = |a: &Section, b: &Section| {
        a.right.cross(b.right).dot(axis).abs() * a.shape.width().max(b.shape.width())
    };
    let ease = [0, 1].map(|i| match twist(&ends[i], &square[i]) {
        ..1e-3 => 0.0,
        _ => (2.0 * ends[i].reach_along(axis)).max(0.5),
    });
    let mut stations = vec![ends[0]];
    if ease[0] + ease[1] + 0.5 < length {
        let inner = [(ease[0], ease[0] / length), (ease[1], 1.0 - ease[1] / length)];
        stations.extend(
            inner.iter().filter(|(ease, _)| *ease > 0.0).map(|&(_, t)| square[0].towards(square[1], t)),
        );
    }
    stations.push(ends[1]);

    for &[from, to] in stations.array_windows() {
        let for_twist = (twist(&from, &to) / 4.0 / FLOOR_ERROR).min(8.0);
        let slices = ((from.at.distance(to.at) / SLICE).max(for_twist) - 1e-6).ceil().max(1.0);
        let section = |slice: f64| if slice == slices { to } else { from.towards(to, slice / slices) };
        solids.extend((0..slices as u32).map(f64::from).map(|slice| Solid {
            sections: [section(slice), section(slice + 1.0)],
            axis: Some(axis),
            is_end: [false; 2],
        }));
    }
}

/// Rounds a turn that cannot be mitred by swinging the profile about the node, its floor kept level.
fn push_joint(solids: &mut Vec<Solid>, from: Section, to: Section, halvings: u32) {
    if halvings == 0 || from.right.dot(to.right).min(from.up.dot(to.up)) > JOINT_STEP {
        return solids.push(Solid::joint(from, to));
    }
    let ahead = |right: DVec3| DVec3::Y.cross(right);
    let pitch = |section: Section| dvec2(section.up.y, section.up.dot(ahead(section.right)));
    let (right, pitch) = ((from.right + to.right).with_y(0.0), pitch(from) + pitch(to));
    let right = if right.length() > 1e-3 { right.normalize() } else { ahead(from.right).normalize() };
    let pitch = if pitch.length() > 1e-3 { pitch.normalize() } else { dvec2(1.0, 0.0) };
    let middle = from.with_axes(right, DVec3::Y * pitch.x + ahead(right) * pitch.y);
    push_joint(solids, from, middle, halvings - 1);
    push_joint(solids, middle, to, halvings - 1);
}
