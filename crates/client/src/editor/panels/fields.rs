//! The inspector's fields for the form and look of each kind of structure.

use adit_mesher::structure::{
    ArrowDirection, Built, Cable, Corner, Cylinder, Door, Duct, DuctPath, Laneway, LanewayNode, Lining,
    Opening, Order, Profile, Scene, Shape, Wall,
};
use adit_world::Registry;
use glam::DVec3;

use super::form::{DEGREES, Form, METRES, THIN_METRES, Unit};
use crate::editor::leg::Leg;
use crate::editor::snap::{moved, tidy};
use crate::editor::{actions, commit, parts};

pub(super) const PROFILES: &[(Profile, &str)] = &[(Profile::Arch, "Arch"), (Profile::Round, "Round")];
pub(super) const LININGS: &[(Lining, &str)] =
    &[(Lining::Shotcrete, "Shotcrete"), (Lining::Concrete, "Concrete"), (Lining::None, "Bare rock")];

pub(super) struct Fields<'a, 'b> {
    pub form: &'a mut Form<'b>,
    pub scene: &'a Scene,
    pub registry: &'a Registry,
    /// The structure as it stands.
    pub built: &'a Built,
    /// The picked node or opening, which is the one shown.
    pub part: &'a mut Option<usize>,
    /// The leg by which a laneway is driven on.
    pub drive: &'a mut Leg,
}

impl Fields<'_, '_> {
    pub fn show(&mut self, shape: &mut Shape) {
        match shape {
            Shape::Duct(duct) => self.duct(duct),
            Shape::Laneway(laneway) => self.laneway(laneway),
            Shape::Cylinder(cylinder) => self.cylinder(cylinder),
            Shape::Cable(cable) => self.cable(cable),
            Shape::Wall(wall) => self.wall(wall),
            _ => {}
        }
        if parts::is_chain(shape) {
            self.node(shape);
        }
        if shape.as_laneway().is_some() {
            self.drive_on(shape);
        }
    }

    fn cylinder(&mut self, cylinder: &mut Cylinder) {
        let form = &mut *self.form;
        let (axis, mut length) = (cylinder.end - cylinder.start).normalize_and_length();
        form.point("Start", &mut cylinder.start);
        form.point("End", &mut cylinder.end);
        if form.number("Length", &mut length, METRES) {
            cylinder.end = moved(cylinder.start, axis * length.max(0.0));
        }
        form.number("Radius", &mut cylinder.radius, THIN_METRES);
        form.count("Sides", &mut cylinder.sides);
        form.number("Roll", &mut cylinder.roll, DEGREES);
        form.color("Colour", &mut cylinder.color);
    }

    fn cable(&mut self, cable: &mut Cable) {
        let form = &mut *self.form;
        form.point("Start", &mut cable.start);
        form.point("End", &mut cable.end);
        form.number("Length", &mut cable.length, METRES);
        form.number("Radius", &mut cable.radius, Unit("m", 0.001));
        form.count("Links", &mut cable.links);
        form.color("Colour", &mut cable.color);
    }

    fn duct(&mut self, duct: &mut Duct) {
        let form = &mut *self.form;
        form.number("Radius", &mut duct.radius, THIN_METRES);
        form.choice("Corners", &mut duct.corner, &[(Corner::Arc, "Arc"), (Corner::Bezier, "Bézier")]);
        form.count("Sides", &mut duct.sides);
        form.count("Bend steps", &mut duct.bend_steps);
        form.flag("End caps", &mut duct.caps);
        form.section("Look");
        form.color("Start colour", &mut duct.start_color);
        form.color("End colour", &mut duct.end_color);
        form.flag("Arrows", &mut duct.show_arrows);
        form.number("Arrow speed", &mut duct.arrow_speed, Unit("/s", 0.02));
        let directions =
            [(ArrowDirection::Forward, "Start to end"), (ArrowDirection::Reverse, "End to start")];
        form.choice("Arrows run", &mut duct.arrow_direction, &directions);
        self.route(duct);
    }

    fn route(&mut self, duct: &mut Duct) {
        #[derive(Clone, Copy)]
        enum Click {
            TurnRound,
            SetFree,
        }
        let DuctPath::Route(route) = &mut duct.path else { return };
        let form = &mut *self.form;
        form.section("Route");
        form.optional("From crown", &mut duct.vertical_offset, -1.5 * duct.radius, THIN_METRES);
        for leg in route.iter() {
            let name = self.scene.get(&leg.laneway).map_or("", |built| commit::title(built.structure()));
            form.note(if leg.order == Order::Forward { "Along" } else { "Back along" }, name);
        }
        match form.buttons(&[(Click::TurnRound, "Turn round"), (Click::SetFree, "Set free")]) {
            Some(Click::TurnRound) => {
                route.reverse();
                for leg in route {
                    leg.order = if leg.order == Order::Forward { Order::Reverse } else { Order::Forward };
                }
            }
            Some(Click::SetFree) => actions::set_free(duct, self.built),
            None => {}
        }
    }

    fn laneway(&mut self, laneway: &mut Laneway) {
        let form = &mut *self.form;
        form.choice("Lining", &mut laneway.lining, LININGS);
        form.choice("Profile", &mut laneway.profile, PROFILES);
        let is_round = laneway.profile == Profile::Round;
        let (mut width, mut height) = (laneway.nodes[0].width(), laneway.nodes[0].height);
        if form.number(if is_round { "Diameter" } else { "Width" }, &mut width, METRES) {
            for node in &mut laneway.nodes {
                set_width(node, width);
            }
        }
        if !is_round && form.number("Wall height", &mut height, METRES) {
            laneway.nodes.iter_mut().for_each(|node| node.height = height);
        }
    }

    /// Steps through `count` parts, and gives the one to show.
    fn stepper(&mut self, title: &str, count: usize) -> Option<usize> {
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

    fn node(&mut self, shape: &mut Shape) {
        let nodes = parts::positions(shape);

        let Some(index) = self.stepper("Node", nodes.len()) else { return };
        let form = &mut *self.form;
        let mut at = nodes[index];
        form.point("At", &mut at);
        if let Some(&before) = index.checked_sub(1).map(|before| &nodes[before]) {
            let mut leg = Leg::between(before, at);
            if leg.gradient.is_finite() && form.leg(&mut leg) {
                at = moved(before, leg.offset());
            }
        }
        *shape.points_mut()[index] = at;
        if let Shape::Laneway(laneway) = shape {
            node_size(form, laneway.profile, &mut laneway.nodes[index]);
        }
        match form.buttons(&[(true, "Insert node"), (false, "Delete node")]) {
            Some(true) => {
                let new = (index + 1).min(nodes.len() - 1);
                parts::insert(shape, new, nodes[new - 1].midpoint(nodes[new]));
                *self.part = Some(new);
            }
            Some(false) if !parts::remove(shape, index) => {
                _ = form.complaint.replace(Some("Two nodes must be left".into()))
            }
            _ => {}
        }
    }

    fn drive_on(&mut self, shape: &mut Shape) {
        let nodes = parts::positions(shape);
        self.form.section("Drive on from the last node");
        let complaint = self.form.complaint;
        self.form.ui.push_id("drive", |ui| Form { ui, complaint }.leg(self.drive));
        if self.form.buttons(&[((), "Add this leg")]).is_some() {
            parts::insert(shape, nodes.len(), moved(nodes[nodes.len() - 1], self.drive.offset()));
            *self.part = Some(nodes.len());
        }
    }

    fn wall(&mut self, wall: &mut Wall) {
        let form = &mut *self.form;
        form.point("Origin", &mut wall.origin);
        form.number("Yaw", &mut wall.yaw, DEGREES);
        form.number("Length", &mut wall.length, METRES);
        form.number("Height", &mut wall.height, METRES);
        form.number("Thickness", &mut wall.thickness, THIN_METRES);
        form.material(&mut wall.material, self.registry);
        form.number("Texture", &mut wall.uv_scale, Unit("/m", 0.01));

        let shown = self.stepper("Opening", wall.openings.len());
        let form = &mut *self.form;
        if let Some(opening) = shown.map(|index| &mut wall.openings[index]) {
            let doors = [(None, "None"), (Some(Door::Closed), "Closed"), (Some(Door::Open), "Open")];
            form.choice("Door", &mut opening.door, &doors);
            form.number("Left", &mut opening.left, METRES);
            form.number("Right", &mut opening.right, METRES);
            form.number("Bottom", &mut opening.bottom, METRES);
            form.number("Top", &mut opening.top, METRES);
        }
        let buttons = [(None, "Add opening"), (shown, "Delete opening")];
        match form.buttons(&buttons[..1 + usize::from(shown.is_some())]) {
            Some(Some(index)) => _ = wall.openings.remove(index),
            Some(None) => {
                let [left, right, bottom, top] =
                    [0.4 * wall.length, 0.6 * wall.length, 0.4 * wall.height, 0.7 * wall.height];
                *self.part = Some(wall.openings.len());
                wall.openings.push(Opening::new(tidy(left), tidy(right), tidy(bottom), tidy(top)));
            }
            None => {}
        }
    }
}

/// The left and the right width keep their shares.
fn set_width(node: &mut LanewayNode, width: f64) {
    let left = tidy(width * node.widths()[0] / node.width());
    *node = LanewayNode::new(node.at, left, tidy(width - left), node.height);
}

fn node_size(form: &mut Form, profile: Profile, node: &mut LanewayNode) {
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
    let (mut left, mut right) = (node.left2.unwrap_or(node.left), node.right2.unwrap_or(node.right));
    if pair(form, "Second pair", [&mut left, &mut right]) | form.flag("Use second", &mut node.use_second) {
        (node.left2, node.right2) = (Some(left), Some(right));
    }
}

/// The way on from the end of `path`, as a leg of the usual length.
pub(super) fn onward(path: &[DVec3]) -> Leg {
    let last = path.last_chunk().map_or_else(Leg::default, |&[from, to]| Leg::between(from, to));
    let gradient = if last.gradient.is_finite() { (last.gradient * 10.0).round() / 10.0 } else { 0.0 };
    Leg { heading: last.heading.round(), gradient, ..Leg::default() }
}
