//! Laneways.

use std::collections::BTreeSet;

use adit_mesher::structure::{
    Bounds, Built, Fan, JUNCTION_GAP, Kind, Laneway, LanewayNode, Lining, Profile, Scene, Shape, StructureId,
};
use glam::{DVec2, DVec3, FloatExt, dvec2};

use super::course::move_points;
use super::fan::fan_metres;
use super::{DrawTool, Editable, Fields, Footing, KindEntry, Size, Tool, course_fields, editable};
use crate::editor::form::{Form, METRES, Unit};
use crate::editor::frame::Frame;
use crate::editor::handle::Layout;
use crate::editor::icon::Icon;
use crate::editor::marks::Marks;
use crate::editor::snap::{moved, tidy};
use crate::render::Pen;
use crate::ui::theme;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Laneway", tool: DrawTool::Laneway };

const PROFILES: &[(Profile, &str)] = &[(Profile::Arch, "Arch"), (Profile::Round, "Round")];
const LININGS: &[(Lining, &str)] =
    &[(Lining::Shotcrete, "Shotcrete"), (Lining::Concrete, "Concrete"), (Lining::None, "Bare rock")];
const PORTALS: &[(Option<[bool; 2]>, &str)] = &[
    (None, "As the rock lies"),
    (Some([true, false]), "First end"),
    (Some([false, true]), "Last end"),
    (Some([true, true]), "Both ends"),
    (Some([false, false]), "Neither end"),
];

/// A laneway with more nodes is outlined by its floor line alone.
const MOST_OUTLINED_NODES: usize = 1000;

impl Editable for Laneway {
    fn parts(&self) -> Vec<DVec3> {
        self.nodes.iter().map(|node| node.at).collect()
    }

    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        move_points(self.nodes.iter_mut().map(|node| &mut node.at), indices, offset);
    }

    fn fields(&mut self, fields: &mut Fields) {
        let form = &mut *fields.form;
        form.choice("Lining", &mut self.lining, LININGS);
        form.choice("Profile", &mut self.profile, PROFILES);
        form.optional("Lamps every", &mut self.lamps, 10.0, METRES);
        let (mut width, mut height) = (self.nodes[0].width(), self.nodes[0].height);
        let [is_wider, is_higher] = size_fields(form, self.profile, &mut width, &mut height);
        for node in &mut self.nodes {
            if is_wider {
                set_width(node, width);
            }
            if is_higher {
                node.height = height;
            }
        }
        if let Some((index, at)) = fields.node_position(&self.parts()) {
            self.nodes[index].at = at;
            node_size_fields(fields.form, self.profile, &mut self.nodes[index]);
            course_fields::node_buttons(self, fields, index);
        }
        drive_on(self, fields);

        let (form, usual_friction) = (&mut *fields.form, self.friction_factor());
        form.fitted_fan(&mut self.fan, &mut self.fan_state, Some(&mut self.fan_at));
        form.losses(&mut self.friction, usual_friction, &mut self.shock);
        form.optional("Resistance", &mut self.resistance, 0.0, Unit("Ns²/m^8", 0.001));
        form.choice("Open to air", &mut self.portal, PORTALS);
    }

    fn handles(&self, layout: &mut Layout) {
        layout.nodes(&self.parts(), self.is_chain(), true);
    }

    fn is_chain(&self) -> bool {
        true
    }

    /// The node takes its size from its neighbours.
    fn insert_node(&mut self, index: usize, point: DVec3) {
        let [a, b] = [index.saturating_sub(1), index.min(self.nodes.len() - 1)].map(|i| self.nodes[i]);
        let share =
            a.at.distance(point) / (a.at.distance(point) + b.at.distance(point)).max(f64::MIN_POSITIVE);
        self.nodes.insert(index, between(a, b, share, point));
    }

    fn remove_part(&mut self, index: usize) -> bool {
        let has_spare = self.nodes.len() > 2;
        if has_spare {
            self.nodes.remove(index);
        }
        has_spare
    }

    /// The nodes of other laneways that meet this one, so that junctions hold.
    fn joined_parts(&self, index: usize, built: &Built, scene: &Scene) -> Vec<(StructureId, usize)> {
        let at = self.nodes[index].at;
        let near = scene.in_box(Bounds::around([at]).grown(JUNCTION_GAP), Kind::Laneway);
        let joined = |other: &Built| {
            let gaps = editable(&other.structure().shape).parts().into_iter().map(|node| node.distance(at));
            let (node, gap) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            (gap <= JUNCTION_GAP).then(|| (other.id().clone(), node))
        };
        near.into_iter().filter(|other| other.id() != built.id()).filter_map(joined).collect()
    }

    /// The floor line, the profile at each node, and the two sides and the crown between them.
    fn outline(&self, marks: &mut Marks, pen: Pen) {
        let nodes = &self.nodes;
        marks.overlay.path(&self.parts(), pen);
        let (mut right, mut last) = (DVec3::X, None::<[DVec3; 3]>);
        for (index, node) in nodes.iter().enumerate().take_while(|_| nodes.len() <= MOST_OUTLINED_NODES) {
            let incoming = (node.at - nodes[index.saturating_sub(1)].at).normalize_or_zero();
            let outgoing = (nodes[(index + 1).min(nodes.len() - 1)].at - node.at).normalize_or_zero();
            let ahead = (incoming + outgoing).normalize_or(incoming);
            right = ahead.cross(DVec3::Y).normalize_or(right);
            let mitre = ahead.dot(incoming).max(ahead.dot(outgoing)).max(0.5);
            let section = self.profile.section(node, ahead);
            let place = |at: DVec2| node.at + right * at.x / mitre + right.cross(ahead) * at.y;
            let mut ring: Vec<_> = section.outline().map(place).collect();
            ring.push(ring[0]);
            marks.overlay.path(&ring, pen.width(1.5));
            let [left, right] = section.widths();
            let [left, right] = [-left, right].map(|x| dvec2(x, section.span(x)[0]));
            let edges = [left, right, section.crown()].map(place);
            for (from, to) in last.into_iter().flatten().zip(edges) {
                marks.overlay.line(from, to, pen.width(1.5));
            }
            last = Some(edges);
        }
    }

    fn trace(&self, _: &Built, marks: &mut Marks, pen: Pen) {
        self.outline(marks, pen);
    }

    fn carries_air(&self) -> bool {
        true
    }

    fn fit_fan(&mut self, fan: &Fan, point: DVec3, built: &Built) -> bool {
        self.fan.get_or_insert_with(|| fan.clone());
        self.fan_at = fan_metres(built, point);
        true
    }

    fn breadth(&self) -> f64 {
        self.nodes[0].width()
    }
}

fn between(a: LanewayNode, b: LanewayNode, share: f64, point: DVec3) -> LanewayNode {
    let mut node = a;
    node.at = point;
    if a.widths() != b.widths() || a.height != b.height {
        let mix = |a: f64, b: f64| tidy(a.lerp(b, share));
        let [left, right] = [0, 1].map(|side| mix(a.widths()[side], b.widths()[side]));
        node = LanewayNode::new(point, left, right, mix(a.height, b.height));
    }
    node.rise = a.rise.or(b.rise).map(|_| a.arch_rise().lerp(b.arch_rise(), share));
    node
}

/// Says which of the two was changed.
fn size_fields(form: &mut Form, profile: Profile, width: &mut f64, wall_height: &mut f64) -> [bool; 2] {
    let is_new_width = form.number(width_name(profile), width, METRES);
    [is_new_width, profile != Profile::Round && form.number("Wall height", wall_height, METRES)]
}

fn width_name(profile: Profile) -> &'static str {
    if profile == Profile::Round { "Diameter" } else { "Width" }
}

/// The left and the right width keep their shares.
fn set_width(node: &mut LanewayNode, width: f64) {
    let left = tidy(width * node.widths()[0] / node.width());
    *node = node.with_widths(left, tidy(width - left));
}

fn node_size_fields(form: &mut Form, profile: Profile, node: &mut LanewayNode) {
    if profile == Profile::Round {
        let mut diameter = node.width();
        if form.number("Diameter here", &mut diameter, METRES) {
            set_width(node, diameter);
        }
        return;
    }
    let pair = |form: &mut Form, label, [left, right]: [&mut f64; 2]| {
        form.row(label, |form| form.field(left, METRES, 2) | form.field(right, METRES, 1))
    };
    pair(form, "Left, right", [&mut node.left, &mut node.right]);
    form.number("Wall here", &mut node.height, METRES);
    let rise = tidy(node.arch_rise());
    form.optional("Flatter arch", &mut node.rise, rise, METRES);
    // Only a survey or a script gives a node two pairs of widths.
    if let (Some(left), Some(right)) = (&mut node.left2, &mut node.right2) {
        pair(form, "Other widths", [left, right]);
        form.flag("Use those", &mut node.use_second);
    }
}

fn drive_on(laneway: &mut Laneway, fields: &mut Fields) {
    fields.form.section("Drive on from the last node");
    let complaint = fields.form.complaint;
    fields.form.ui.push_id("drive", |ui| Form { ui, complaint }.leg(fields.drive));
    if fields.form.buttons(&[((), "Add this leg")]).is_some() {
        let count = laneway.nodes.len();
        laneway.insert_node(count, moved(laneway.nodes[count - 1].at, fields.drive.offset()));
        *fields.part = Some(count);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    profile: Profile,
    width: f64,
    wall_height: f64,
    lining: Lining,
}

impl Default for Settings {
    fn default() -> Self {
        Self { profile: Profile::default(), width: 4.0, wall_height: 3.0, lining: Lining::default() }
    }
}

pub(super) struct LanewayTool;

impl Tool for LanewayTool {
    fn name(&self) -> &'static str {
        "Laneway"
    }

    fn about(&self) -> &'static str {
        "Drives a tunnel through the rock"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click where the tunnel's floor starts", "Click each bend, then press Enter"]
    }

    fn paint(&self, icon: &Icon) {
        paint_arch(icon);
        icon.line(&[[5, 14], [8, 8], [11, 14]], 0.9, theme::ACCENT);
    }

    fn footing(&self) -> Footing {
        Footing::FloorLine
    }

    fn fields(&self, form: &mut Form, _: &Frame, settings: &mut super::Settings) {
        let Settings { profile, width, wall_height, lining } = &mut settings.laneway;
        size_fields(form, *profile, width, wall_height);
        form.choice("Profile", profile, PROFILES);
        form.choice("Lining", lining, LININGS);
    }

    fn size<'a>(&self, settings: &'a mut super::Settings) -> Option<Size<'a>> {
        let Settings { profile, width, .. } = &mut settings.laneway;
        Some(Size { name: width_name(*profile), value: width, step: 0.5, unit: "m" })
    }

    fn through(&self, points: &[DVec3], settings: &super::Settings) -> Vec<Shape> {
        let Settings { profile, width, wall_height, lining } = settings.laneway;
        let node = |&at| LanewayNode::new(at, width / 2.0, width / 2.0, wall_height);
        let mut laneway = Laneway::new(points.iter().map(node));
        laneway.profile = profile;
        laneway.lining = lining;
        vec![laneway.into()]
    }
}

pub(super) fn paint_arch(icon: &Icon) {
    icon.polygon(&[[2, 14], [2, 6], [4, 3], [8, 2], [12, 3], [14, 6], [14, 14]], theme::WELL, theme::MUTED);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_inserted_in_a_taper_leaves_the_tunnel_as_it_was() {
        let nodes =
            [LanewayNode::new(DVec3::ZERO, 2.0, 1.0, 3.0), LanewayNode::new(DVec3::X * 20.0, 4.0, 5.0, 2.0)];
        let mut laneway = Laneway::new(nodes);
        laneway.insert_node(1, DVec3::X * 5.0);
        assert_eq!(laneway.nodes[1], LanewayNode::new(DVec3::X * 5.0, 2.5, 2.0, 2.75));
        assert!(laneway.remove_part(1) && !laneway.remove_part(1));
        assert_eq!(laneway, Laneway::new(nodes));
    }
}
