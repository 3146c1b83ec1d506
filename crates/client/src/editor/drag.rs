//! A handle being dragged: it changes the world live, within one undo step.

use adit_mesher::structure::Structure;
use adit_sim::Sim;
use glam::{DVec2, DVec3};

use super::commit;
use super::frame::Frame;
use super::handle::{Grip, Handle, Role, Slide, paint_guide};
use super::joining::NODE_REACH;
use super::kinds::editable;
use super::reshape::Reshape;
use super::selection::Selection;
use super::snap::Snap;

pub(super) struct Drag {
    pub handle: Handle,
    slide: Slide,
    reshape: Reshape,
    /// Where the cursor last asked the handle to go, from where it began.
    wanted: Option<DVec3>,
    is_on_node: bool,
    /// What was last wanted, if it cannot be built, and why. The world keeps the last good shape.
    refused: Option<(Vec<Structure>, String)>,
}

impl Drag {
    pub fn begin(handle: Handle, grab: DVec2, selection: &Selection, frame: &mut Frame) -> Self {
        frame.sim.begin_step();
        let (slide, reshape) =
            (Slide::new(&handle, frame.camera, grab), Reshape::new(&handle, selection, frame.scene()));
        Self { handle, slide, reshape, wanted: None, is_on_node: false, refused: None }
    }

    /// Follows the cursor.
    pub fn follow(&mut self, frame: &mut Frame, snap: Snap) {
        let free = self.slide.offset(frame.pointer());
        let on_node = self.to_node(free, frame, snap);
        let wanted = on_node.unwrap_or_else(|| self.to_grid(free, frame, snap));
        self.is_on_node = on_node.is_some();
        if self.wanted.replace(wanted) != Some(wanted) {
            let structures = self.reshape.at(wanted);
            self.refused =
                commit::replace(frame.sim, structures.clone()).err().map(|reason| (structures, reason));
        }
    }

    /// Keeps the last good shape, and says whether that differs from the first. If not, no step is left.
    pub fn finish(self, sim: &mut Sim) -> bool {
        let is_as_before =
            |old: &Structure| sim.structures().get(&old.id).is_some_and(|now| now.structure() == old);
        let is_unchanged = !sim.is_busy() && self.reshape.originals().all(is_as_before);
        if is_unchanged {
            sim.cancel_step();
        } else {
            sim.end_step();
        }
        !is_unchanged
    }

    pub fn cancel(self, frame: &mut Frame) {
        frame.sim.cancel_step();
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refused.as_ref().map(|(_, reason)| reason.as_str())
    }

    pub fn show(&self, frame: &mut Frame) {
        let offset = self.wanted.unwrap_or_default();
        let at = self.handle.at + offset;
        let reading = self.reading(frame, offset);
        paint_guide(frame.overlay, frame.camera, &self.handle);
        let mut marks = frame.marks();
        marks.label(at, &reading);
        if self.is_on_node {
            marks.ring(at);
        }
        if let Some((structures, reason)) = &self.refused {
            marks.refusal(structures, at, reason);
        }
    }

    /// The figure that the drag is changing.
    fn reading(&self, frame: &Frame, offset: DVec3) -> String {
        let Grip::On(id, role) = &self.handle.grip else {
            return format!("x {:+.2}   y {:+.2}   z {:+.2}", offset.x + 0.0, offset.y + 0.0, offset.z + 0.0);
        };
        let Some(built) = frame.scene().get(id) else { return String::new() };
        editable(&built.structure().shape).drag_reading(*role)
    }

    fn to_grid(&self, free: DVec3, frame: &Frame, snap: Snap) -> DVec3 {
        let is_small = |id| {
            frame.scene().get(id).is_some_and(|built| editable(&built.structure().shape).has_inner_parts())
        };
        let snap = match &self.handle.grip {
            Grip::On(_, Role::OpeningEdge(..) | Role::Hanger(_)) => snap.fine(),
            Grip::On(id, Role::Part(_)) if is_small(id) => snap.fine(),
            _ => snap,
        };
        let rails = self.handle.guide.rails().iter();
        rails.map(|rail| rail.direction * snap.change(rail.reading, free.dot(rail.direction))).sum()
    }

    /// The offset to another structure's node that shows where the handle would. A handle on a line or
    /// on the gizmo keeps to its guide.
    fn to_node(&self, free: DVec3, frame: &Frame, snap: Snap) -> Option<DVec3> {
        let (kind, pixel) = (self.reshape.joins_as()?, frame.camera.project(self.handle.at + free)?);
        let is_moving = |id: &_| self.reshape.originals().any(|structure| structure.id == *id);
        let mut offset = snap.node(&frame.sight(), pixel, kind, is_moving)? - self.handle.at;
        if !matches!(self.handle.grip, Grip::On(_, Role::Part(_) | Role::Insert(_))) {
            offset = self
                .handle
                .guide
                .rails()
                .iter()
                .map(|rail| offset.project_onto_normalized(rail.direction))
                .sum();
        }
        let shown = frame.camera.project(self.handle.at + offset)?;
        (shown.distance(pixel) <= NODE_REACH * frame.zoom()).then_some(offset)
    }
}
