//! Reshaping a wall, with its doors and windows.

use std::collections::BTreeSet;

use adit_mesher::structure::{Across, Built, Door, Fan, Kind, Opening, Scene, Structure, Wall};
use glam::{DVec2, DVec3, dvec2, dvec3};

use super::{DrawTool, Editable, Fields, KindEntry};
use crate::editor::commit;
use crate::editor::form::{DEGREES, METRES, THIN_METRES, Unit};
use crate::editor::handle::{Edge, Guide, Layout, Rail, Role, SHORTEST, growth};
use crate::editor::marks::Marks;
use crate::editor::snap::{moved, nudged, tidy};
use crate::render::Pen;

pub(super) const ENTRY: KindEntry = KindEntry { name: "Wall", tool: DrawTool::Wall };

/// Its parts are its openings.
impl Editable for Wall {
    fn parts(&self) -> Vec<DVec3> {
        self.openings.iter().map(|opening| opening_centre(self, opening)).collect()
    }

    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        for &index in indices {
            shift_opening(self, index, offset);
        }
    }

    fn fields(&mut self, fields: &mut Fields) {
        place_fields(self, fields);
        let form = &mut *fields.form;
        form.number("Thickness", &mut self.thickness, THIN_METRES);
        form.material(&mut self.material, fields.registry);
        form.number("Texture", &mut self.uv_scale, Unit("/m", 0.01));

        let shown = fields.stepper("Opening", self.openings.len());
        let form = &mut *fields.form;
        if let Some(opening) = shown.map(|index| &mut self.openings[index]) {
            let doors = [(None, "None"), (Some(Door::Closed), "Closed"), (Some(Door::Open), "Open")];
            form.choice("Door", &mut opening.door, &doors);
            form.number("Left", &mut opening.left, METRES);
            form.number("Right", &mut opening.right, METRES);
            form.number("Bottom", &mut opening.bottom, METRES);
            form.number("Top", &mut opening.top, METRES);
        }
        let buttons = [(None, "Add opening"), (shown, "Delete opening")];
        match form.buttons(&buttons[..1 + usize::from(shown.is_some())]) {
            Some(Some(index)) => _ = self.openings.remove(index),
            Some(None) => {
                let [left, right, bottom, top] =
                    [0.4 * self.length, 0.6 * self.length, 0.4 * self.height, 0.7 * self.height];
                *fields.part = Some(self.openings.len());
                self.openings.push(Opening::new(tidy(left), tidy(right), tidy(bottom), tidy(top)));
            }
            None => {}
        }
        form.fitted_fan(&mut self.fan, &mut self.fan_state, None);
    }

    fn handles(&self, layout: &mut Layout) {
        match &self.across {
            Some(across) => {
                let crown = self.to_world(dvec3(self.length / 2.0, 0.85 * self.height, 0.0));
                layout.on_line(Role::Slide(0), crown, -self.normal(), across.at);
            }
            None => frame_handles(self, layout),
        }
        for (index, opening) in self.openings.iter().enumerate() {
            let (min, max) = (dvec2(opening.left, opening.bottom), dvec2(opening.right, opening.top));
            let rails = [
                Rail { direction: self.direction(), reading: min.x },
                Rail { direction: self.up(), reading: min.y },
            ];
            let centre = opening_centre(self, opening);
            layout.add(Role::Part(index), centre, Guide::Plane(rails));
            for (edge, local) in edge_middles(min, max) {
                let at = self.to_world(local.extend(0.0));
                let axis = usize::from(matches!(edge, Edge::Bottom | Edge::Top));
                // A doorway's lower edge is the wall's.
                let is_threshold = edge == Edge::Bottom && min.y == 0.0 && !layout.is_picked(index);
                if layout.gap(centre, at) > 0.6 && !is_threshold {
                    layout.on_line(Role::OpeningEdge(index, edge), at, rails[axis].direction, local[axis]);
                }
            }
        }
    }

    fn pull(&mut self, role: Role, offset: DVec3) {
        match role {
            Role::Foot(foot) => {
                let mut feet = [self.origin, self.to_world(DVec3::X * self.length)];
                feet[foot] = moved(feet[foot], offset.with_y(0.0));
                if feet[0].distance(feet[1]) >= SHORTEST {
                    stand(self, feet);
                }
            }
            Role::WallEdge(edge) => pull_wall_edge(self, edge, offset),
            Role::OpeningEdge(index, edge) => {
                let (along, rise) = (offset.dot(self.direction()), offset.dot(self.up()));
                let Opening { left, right, bottom, top, .. } = &mut self.openings[index];
                match edge {
                    Edge::Left => *left = nudged(*left, -growth(*right - *left, -along)),
                    Edge::Right => *right = nudged(*right, growth(*right - *left, along)),
                    Edge::Bottom => {
                        *bottom = nudged(*bottom, -growth(*top - *bottom, -rise)).max(bottom.min(0.0))
                    }
                    Edge::Top => *top = nudged(*top, growth(*top - *bottom, rise)),
                }
            }
            _ => {}
        }
    }

    fn slide(&mut self, _: usize, metres: f64) {
        if let Some(across) = &mut self.across {
            across.at = nudged(across.at, metres).max(0.0);
        }
    }

    fn drag_reading(&self, role: Role) -> String {
        if let (Role::Slide(_), Some(across)) = (role, &self.across) {
            return format!("{:.2} m along the laneway", across.at);
        }
        let Some(opening) = role.part().map(|part| self.openings[part]) else {
            return format!("{:.2} × {:.2} m   {:.0}°", self.length, self.height, self.yaw);
        };
        let (width, height) = (opening.right - opening.left, opening.top - opening.bottom);
        format!("{width:.2} × {height:.2} m   sill {:.2} m", opening.bottom)
    }

    fn remove_part(&mut self, index: usize) -> bool {
        self.openings.remove(index);
        true
    }

    fn has_inner_parts(&self) -> bool {
        true
    }

    fn outline(&self, marks: &mut Marks, pen: Pen) {
        let side = self.thickness / 2.0 * self.to_local(marks.camera.eye).z.signum();
        let corners = |&Opening { left, right, bottom, top, .. }: &Opening| {
            vec![dvec2(left, bottom), dvec2(right, bottom), dvec2(right, top), dvec2(left, top)]
        };
        for ring in self.openings.iter().map(corners).chain([self.rim()]) {
            let closed = ring.iter().chain(ring.first()).map(|point| self.to_world(point.extend(side)));
            marks.overlay.path(&closed.collect::<Vec<_>>(), pen);
        }
    }

    fn trace(&self, built: &Built, marks: &mut Marks, pen: Pen) {
        built.wall().unwrap_or(self).outline(marks, pen);
    }

    fn fit_fan(&mut self, fan: &Fan, _: DVec3, _: &Built) -> bool {
        self.fan.get_or_insert_with(|| fan.clone());
        true
    }
}

fn opening_centre(wall: &Wall, opening: &Opening) -> DVec3 {
    wall.to_world(dvec3(opening.left.midpoint(opening.right), opening.bottom.midpoint(opening.top), 0.0))
}

/// An opening stays in its wall's plane, and a doorway on its floor.
fn shift_opening(wall: &mut Wall, index: usize, offset: DVec3) {
    let (along, rise) = (offset.dot(wall.direction()), offset.dot(wall.up()));
    let Opening { left, right, bottom, top, .. } = &mut wall.openings[index];
    let rise = if *bottom == 0.0 { 0.0 } else { rise };
    for (edge, change) in [(left, along), (right, along), (bottom, rise), (top, rise)] {
        *edge = nudged(*edge, change);
    }
}

/// Stands a wall on its left foot, reaching to above or below its right.
pub(super) fn stand(wall: &mut Wall, [left, right]: [DVec3; 2]) {
    let run = right - left;
    (wall.origin, wall.length) = (left, tidy(run.x.hypot(run.z)));
    wall.yaw = tidy((-run.z).atan2(run.x).to_degrees());
}

fn edge_middles(min: DVec2, max: DVec2) -> [(Edge, DVec2); 4] {
    let middle = min.midpoint(max);
    [
        (Edge::Left, middle.with_x(min.x)),
        (Edge::Right, middle.with_x(max.x)),
        (Edge::Bottom, middle.with_y(min.y)),
        (Edge::Top, middle.with_y(max.y)),
    ]
}

/// The openings keep their places in the world, but doorways stay on the floor.
fn pull_wall_edge(wall: &mut Wall, edge: Edge, offset: DVec3) {
    let along = offset.dot(wall.direction());
    let (size, outward, back) = match edge {
        Edge::Left => (wall.length, -along, wall.direction()),
        Edge::Right => (wall.length, along, DVec3::ZERO),
        Edge::Bottom => (wall.height, -offset.y, DVec3::Y),
        Edge::Top => (wall.height, offset.y, DVec3::ZERO),
    };
    let grown = growth(size, outward);
    match edge {
        Edge::Left | Edge::Right => wall.length = nudged(size, grown),
        Edge::Bottom | Edge::Top => wall.height = nudged(size, grown),
    }
    wall.origin = moved(wall.origin, -back * grown);
    for index in 0..wall.openings.len() {
        shift_opening(wall, index, back * grown);
    }
}

fn place_fields(wall: &mut Wall, fields: &mut Fields) {
    let form = &mut *fields.form;
    let Some(across) = &mut wall.across else {
        form.point("Origin", &mut wall.origin);
        form.number("Yaw", &mut wall.yaw, DEGREES);
        form.number("Length", &mut wall.length, METRES);
        form.number("Height", &mut wall.height, METRES);
        if let Some(across) = crossed_section(wall, fields.scene)
            && form.buttons(&[((), "Fit to its laneway")]).is_some()
        {
            attach(wall, across, fields.scene);
        }
        return;
    };
    form.note(
        "Across",
        fields.scene.get(&across.laneway).map_or("", |built| commit::title(built.structure())),
    );
    form.number("Along it", &mut across.at, METRES);
    fields.is_set_free = form.buttons(&[((), "Set free")]).is_some();
}

/// The section of a laneway that a free wall stands in.
fn crossed_section(wall: &Wall, scene: &Scene) -> Option<Across> {
    scene.in_box(wall.sheet_bounds(), Kind::Laneway).into_iter().find_map(|built| {
        let mut segments = built.structure().shape.as_laneway()?.segments();
        let at = segments.find_map(|segment| Some(segment.start + wall.crossing(&segment)?.along))?;
        Some(Across::new(built.id(), tidy(at)))
    })
}

/// Makes a free wall a stopping. Its openings keep their places.
fn attach(wall: &mut Wall, across: Across, scene: &Scene) {
    let free = wall.clone();
    wall.across = Some(across);
    let Ok(built) = scene.preview(Structure::new("fitted", wall.clone())) else { return };
    let Some(fitted) = built.wall() else { return };
    for opening in &mut wall.openings {
        let [a, b] = [(opening.left, opening.bottom), (opening.right, opening.top)]
            .map(|(x, y)| fitted.to_local(free.to_world(dvec3(x, y, 0.0))).map(tidy));
        let bottom = if opening.bottom == 0.0 { 0.0 } else { a.y };
        *opening = match (Opening::new(a.x.min(b.x), a.x.max(b.x), bottom, b.y), opening.door) {
            (moved, Some(door)) => moved.with_door(door),
            (moved, None) => moved,
        };
    }
}

/// The boxes on a free wall's edges and feet.
fn frame_handles(wall: &Wall, layout: &mut Layout) {
    let size = dvec2(wall.length, wall.height);
    for (edge, local) in edge_middles(DVec2::ZERO, size) {
        let (outward, reading) = match edge {
            Edge::Left => (-wall.direction(), size.x),
            Edge::Right => (wall.direction(), size.x),
            Edge::Bottom => (DVec3::NEG_Y, size.y),
            Edge::Top => (DVec3::Y, size.y),
        };
        layout.on_line(Role::WallEdge(edge), wall.to_world(local.extend(0.0)), outward, reading);
    }
    for (index, along) in [0.0, wall.length].into_iter().enumerate() {
        let at = wall.to_world(DVec3::X * along);
        layout.add(Role::Foot(index), at, Guide::level(at));
    }
}
