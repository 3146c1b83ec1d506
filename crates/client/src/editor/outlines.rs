//! Whole structures as marks: outlines, ghosts, and those that were refused.

use adit_mesher::structure::{Built, Shape, Structure};
use glam::{DVec3, dvec2};

use super::kinds::editable;
use super::marks::{Marks, PLANNED, REFUSED};
use crate::render::{Depth, Pen};
use crate::ui::theme;

impl Marks<'_> {
    /// The lines of a shape, which need not be one that can be built.
    pub fn outline(&mut self, shape: &Shape, pen: Pen) {
        editable(shape).outline(self, pen);
    }

    /// Traces a structure, so that it shows behind rock too.
    pub fn trace(&mut self, built: &Built, pen: Pen) {
        editable(&built.structure().shape).trace(built, self, pen);
    }

    /// A structure that is not in the world yet.
    pub fn ghost(&mut self, built: &Built) {
        let [red, green, blue, _] = PLANNED.color;
        for mesh in built.meshes() {
            for part in &mesh.parts {
                let pen = Pen { color: [red, green, blue, 130], ..PLANNED };
                self.overlay.mesh(mesh.origin, &part.positions, &part.indices, pen);
            }
        }
        self.trace(built, PLANNED.depth(Depth::OnTop).width(1.5));
    }

    /// Structures that cannot be built, in red, with the reason beside `at`.
    pub fn refusal(&mut self, structures: &[Structure], at: DVec3, reason: &str) {
        structures.iter().for_each(|structure| self.outline(&structure.shape, REFUSED));
        let pixel = self.camera.project(at).unwrap_or(self.camera.viewport.as_dvec2() / 2.0);
        self.text(
            pixel + dvec2(0.0, 26.0 * f64::from(self.painter.pixels_per_point())),
            reason,
            theme::DANGER,
        );
    }
}
