//! The shapes that a tool makes of its points.

use adit_mesher::structure::{
    Built, Cable, CrossSection, Cylinder, Door, Duct, Laneway, LanewayNode, Lining, Opening, Shape, Wall,
};
use glam::DVec3;

use super::options::Options;
use super::tool::DrawTool;
use crate::editor::parts;
use crate::editor::snap::{Snap, tidy};

/// What `tool` builds through two or more points.
pub(super) fn through(tool: DrawTool, points: &[DVec3], options: &Options) -> Vec<Shape> {
    let &[first, second, ..] = points else { return Vec::new() };
    match tool {
        DrawTool::Laneway => {
            let (half, height) = (options.section.x / 2.0, options.section.y);
            let mut laneway = Laneway::new(points.iter().map(|&at| LanewayNode::new(at, half, half, height)));
            laneway.profile = options.profile;
            laneway.lining = options.lining;
            vec![laneway.into()]
        }
        DrawTool::Duct => vec![Duct::new(points.iter().copied(), options.duct_radius).into()],
        DrawTool::Wall => points.array_windows().map(|&feet| wall(feet, options).into()).collect(),
        DrawTool::Cylinder => vec![Cylinder::new(first, second, options.cylinder_radius).into()],
        DrawTool::Cable => {
            let length = first.distance(second) * (1.0 + options.slack / 100.0);
            vec![Cable::new(first, second, (length * 1e3).ceil() / 1e3).into()]
        }
        DrawTool::HungDuct | DrawTool::Door | DrawTool::Window | DrawTool::Tape => Vec::new(),
    }
}

/// It stands on the lower of its feet, so that no gap opens under it.
fn wall([left, right]: [DVec3; 2], options: &Options) -> Wall {
    let mut wall = Wall::new(left);
    parts::stand(&mut wall, [left.with_y(left.y.min(right.y)), right]);
    (wall.height, wall.thickness) = (options.wall_height, options.wall_thickness);
    wall.material.clone_from(&options.material);
    wall
}

/// A wall that closes the laneway where it passes `point`. There is none in a shaft.
pub(super) fn stopping(built: &Built, point: DVec3, options: &Options) -> Option<Wall> {
    let laneway = built.structure().shape.as_laneway()?;
    let foot = built.nearest(point);
    let (start, end) = (built.path()[foot.segment], built.path()[foot.segment + 1]);
    let ahead = (end - start).normalize();
    let right = Some(ahead.cross(DVec3::Y)).filter(|right| right.length() > 0.5)?;
    let ends = laneway.nodes.iter().filter(|node| node.at == start || node.at == end);
    let sections: Vec<_> = ends.map(|node| laneway.profile.section(node, ahead)).collect();
    let most = |measure: fn(&CrossSection) -> f64| sections.iter().map(measure).fold(0.0, f64::max);
    // Bare rock is cleared by whole cells, so it lies further out than a lining.
    let margin = if laneway.lining == Lining::None { 1.5 } else { 0.2 };
    let side = |metres: f64| (foot.point + right.normalize() * metres).map(tidy);
    let mut wall = wall(
        [side(-most(|section| section.widths()[0]) - margin), side(most(|section| section.widths()[1]) + margin)],
        options,
    );
    wall.length = (wall.length * 1e3).round() / 1e3;
    wall.height = ((most(CrossSection::height) / right.length() + margin) * 10.0).ceil() / 10.0;
    Some(wall)
}

/// The wall with a door or a window centred on `point`, but kept within its edges.
pub(super) fn with_opening(tool: DrawTool, wall: &Wall, point: DVec3, options: &Options, snap: Snap) -> Wall {
    let is_door = tool == DrawTool::Door;
    let (size, local) = (if is_door { options.door } else { options.window }, wall.to_local(point));
    let start = |centre: f64, size: f64, room: f64| {
        tidy(snap.fine().value(centre - size / 2.0).min(room - size).max(0.0))
    };
    let left = start(local.x, size.x, wall.length);
    let bottom = if is_door { 0.0 } else { start(local.y, size.y, wall.height) };
    let opening = Opening::new(left, tidy(left + size.x), bottom, tidy(bottom + size.y));
    let mut wall = wall.clone();
    wall.openings.push(if is_door { opening.with_door(Door::Closed) } else { opening });
    wall
}
