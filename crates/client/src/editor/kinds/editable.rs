//! What the editor asks of a kind of structure.

use std::collections::BTreeSet;

use adit_mesher::structure::{Built, Fan, Scene, StructureId};
use glam::DVec3;

use super::course::{self, Course, CourseMut};
use super::{DrawTool, Fields, Hung};
use crate::editor::handle::{Layout, Role};
use crate::editor::leg::Leg;
use crate::editor::marks::Marks;
use crate::editor::snap::nudged;
use crate::render::Pen;

/// A kind as the panels list it.
pub(in crate::editor) struct KindEntry {
    pub name: &'static str,
    /// The tool whose icon stands for it.
    pub tool: DrawTool,
}

/// The component of one kind. Its parts are what can be picked one by one: nodes, ends or openings.
///
/// Where a method takes a [`Built`], that is this structure as it stands in the scene. A kind that has a
/// [`course`](Self::course) gets its parts and its handles from that.
pub(in crate::editor) trait Editable {
    /// Its rows in the inspector.
    fn fields(&mut self, fields: &mut Fields);

    /// Its chain of points or its route, if it has one.
    fn course(&self) -> Option<Course<'_>> {
        None
    }

    fn course_mut(&mut self) -> Option<CourseMut<'_>> {
        None
    }

    /// Where each part is.
    fn parts(&self) -> Vec<DVec3> {
        if let Some(Course::Nodes(nodes)) = self.course() { nodes.to_vec() } else { Vec::new() }
    }

    fn move_parts(&mut self, indices: &BTreeSet<usize>, offset: DVec3) {
        if let Some(CourseMut::Nodes(nodes)) = self.course_mut() {
            course::move_nodes(nodes, indices, offset);
        }
    }

    fn handles(&self, layout: &mut Layout) {
        course_handles(self, layout);
    }

    /// Follows a handle whose role is not to move or insert a part.
    fn pull(&mut self, role: Role, offset: DVec3) {
        if let (Role::Hanger(_), Some(Course::Route { height: Some(now), .. })) = (role, self.course())
            && let Some(CourseMut::Route { height: Some(height), .. }) = self.course_mut()
        {
            *height = Some(nudged(now, offset.y));
        }
    }

    /// Follows a handle of the role [`Role::Slide`] with this number.
    fn slide(&mut self, handle: usize, metres: f64) {
        if let Some(CourseMut::Route { hanging, .. }) = self.course_mut() {
            hanging.extend[handle] = nudged(hanging.extend[handle], metres);
        }
    }

    /// The figure that dragging a handle changes.
    fn drag_reading(&self, role: Role) -> String {
        match (role, self.course()) {
            (Role::Hanger(_), Some(Course::Route { height: Some(height), .. })) => {
                format!("{height:+.2} m from the roof")
            }
            (Role::Slide(end), Some(Course::Route { hanging, .. })) => {
                format!("{:+.2} m past the laneway's end", hanging.extend[end])
            }
            _ => leg_reading(&self.parts(), role),
        }
    }

    /// Whether its parts are nodes, of which there can be more or fewer.
    fn is_chain(&self) -> bool {
        matches!(self.course(), Some(Course::Nodes(_)))
    }

    /// Gives a chain a node at `point`, which becomes number `index`.
    fn insert_node(&mut self, index: usize, point: DVec3) {
        if let Some(CourseMut::Nodes(nodes)) = self.course_mut() {
            nodes.insert(index, point);
        }
    }

    /// False if it has no such part to spare.
    fn remove_part(&mut self, index: usize) -> bool {
        match self.course_mut() {
            Some(CourseMut::Nodes(nodes)) if nodes.len() > 2 => {
                nodes.remove(index);
                true
            }
            _ => false,
        }
    }

    /// Whether its parts lie within it and move finely there, in place of saying where it is.
    fn has_inner_parts(&self) -> bool {
        false
    }

    /// The parts of other structures that move with one of its own.
    fn joined_parts(&self, _index: usize, _built: &Built, _scene: &Scene) -> Vec<(StructureId, usize)> {
        Vec::new()
    }

    /// The points that others snap to.
    fn snap_points(&self, built: &Built) -> Vec<DVec3> {
        built.path().to_vec()
    }

    /// Draws its lines. It need not be one that can be built.
    fn outline(&self, marks: &mut Marks, pen: Pen) {
        marks.overlay.path(&self.parts(), pen);
        if let Some(Course::Route { legs, .. }) = self.course() {
            for laneway in legs.iter().filter_map(|leg| marks.scene.get(&leg.laneway)) {
                marks.overlay.path(laneway.path(), pen);
            }
        }
    }

    /// Draws the lines that show where it is behind rock.
    fn trace(&self, built: &Built, marks: &mut Marks, pen: Pen) {
        marks.overlay.path(built.path(), pen);
    }

    /// What to write beside its preview.
    fn preview_label(&self, _built: &Built) -> Option<String> {
        None
    }

    fn carries_air(&self) -> bool {
        false
    }

    /// Metres that a copy must keep from its path.
    fn breadth(&self) -> f64 {
        0.0
    }

    /// Its radius, if it can run along laneways.
    fn hanging_radius(&self) -> Option<f64> {
        None
    }

    /// Attaches it to laneways, if it has a [radius](Self::hanging_radius) for that.
    fn hang(&mut self, _hung: Hung) {}

    /// Gives it `fan` where it passes `point`. False if it can have none.
    fn fit_fan(&mut self, _fan: &Fan, _point: DVec3, _built: &Built) -> bool {
        false
    }
}

/// Metres along the path of `built` to its nearest point to `point`.
pub(in crate::editor) fn metres_along(built: &Built, point: DVec3) -> f64 {
    let (foot, path) = (built.nearest(point), built.path());
    length_of(&path[..=foot.segment]) + path[foot.segment].distance(foot.point)
}

/// Of the straight lines from each point to the next.
pub(in crate::editor) fn length_of(points: &[DVec3]) -> f64 {
    points.array_windows().map(|[a, b]| a.distance(*b)).sum()
}

/// For a route: a box that slides at each end and, if it has a height, one that raises it. Else a box on each part.
pub(super) fn course_handles(shape: &(impl Editable + ?Sized), layout: &mut Layout) {
    let Some(Course::Route { hanging, height, .. }) = shape.course() else {
        return layout.nodes(&shape.parts(), shape.is_chain(), false);
    };
    let path = layout.built.path();
    let last = path.len() - 1;
    for (end, [at, inner]) in [[path[0], path[1]], [path[last], path[last - 1]]].into_iter().enumerate() {
        layout.on_line(Role::Slide(end), at, (at - inner).normalize(), hanging.extend[end]);
    }
    if let Some(height) = height {
        layout.on_line(Role::Hanger(0), path[last / 2].midpoint(path[last / 2 + 1]), DVec3::Y, height);
    }
}

/// The leg that ends at the node of `role`, or starts at the first.
fn leg_reading(nodes: &[DVec3], role: Role) -> String {
    let (Role::Part(node) | Role::End(node) | Role::Insert(node)) = role else { return String::new() };
    let leg = node.clamp(1, nodes.len() - 1);
    Leg::between(nodes[leg - 1], nodes[leg]).to_string()
}
