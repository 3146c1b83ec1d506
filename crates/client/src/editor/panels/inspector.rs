//! The fields and measures of the selection.

use std::cell::RefCell;

use adit_mesher::structure::{Built, Structure, StructureId};
use adit_sim::Sim;
use egui::{ScrollArea, StrokeKind, TextStyle, Ui};
use glam::DVec3;

use super::{air, works};
use crate::editor::form::Form;
use crate::editor::frame::Frame;
use crate::editor::kinds::{self, Fields, editable_mut};
use crate::editor::leg::Leg;
use crate::editor::selection::Selection;
use crate::editor::{actions, commit, marks};
use crate::ui::{theme, widgets};

#[derive(Default)]
pub(in crate::editor) struct Inspector {
    subject: Option<StructureId>,
    /// The leg by which a laneway is driven on, and what that was before the user changed it.
    drive: Leg,
    onward: Leg,
    /// A value is being dragged, or a colour picked: all of that is one undo step.
    is_scrubbing: bool,
    /// The drag was cancelled, and the button is still down.
    is_cancelled: bool,
    refusal: Option<Refusal>,
}

/// The last entry, if it changed nothing.
struct Refusal {
    reason: String,
    shape: Option<Structure>,
}

impl Refusal {
    /// Over the foot of the panel, so that it does not move the fields under the cursor.
    fn show(&self, ui: &Ui) {
        const PADDING: f32 = 6.0;
        let (painter, mut rect) = (ui.painter(), ui.max_rect());
        let font = TextStyle::Body.resolve(ui.style());
        let text = painter.layout(self.reason.clone(), font, theme::DANGER, rect.width() - 2.0 * PADDING);
        rect.set_top(rect.bottom() - text.size().y - 2.0 * PADDING);
        painter.rect(rect, theme::CORNER, theme::WELL, (1.0_f32, theme::DANGER), StrokeKind::Inside);
        painter.galley(rect.shrink(PADDING).min, text, theme::DANGER);
    }
}

#[derive(Clone, Copy)]
enum Click {
    Duplicate,
    Hide,
    Delete,
}

impl Inspector {
    pub fn is_scrubbing(&self) -> bool {
        self.is_scrubbing
    }

    pub fn let_go(&mut self, sim: &mut Sim) {
        if std::mem::take(&mut self.is_scrubbing) {
            sim.end_step();
        }
    }

    /// Takes back the value that is being dragged.
    pub fn cancel(&mut self, frame: &mut Frame) {
        (self.is_scrubbing, self.is_cancelled, self.refusal) = (false, true, None);
        frame.sim.cancel_step();
    }

    /// To be called each frame, after the panels.
    pub fn settle(&mut self, frame: &mut Frame) {
        if !frame.gui.input(|input| input.pointer.any_down()) {
            self.let_go(frame.sim);
            self.is_cancelled = false;
        }
        if let Some(Refusal { shape: Some(structure), .. }) = &self.refusal {
            frame.marks().outline(&structure.shape, marks::REFUSED);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut Frame, selection: &mut Selection) {
        let subject = selection.structures(frame.scene()).next().filter(|_| selection.len() == 1).cloned();
        if self.subject.as_ref() != subject.as_ref().map(Built::id) {
            self.subject = subject.as_ref().map(|built| built.id().clone());
            self.refusal = None;
        }
        let onward = subject.as_ref().map(|built| leg_onward(built.path())).unwrap_or_default();
        if std::mem::replace(&mut self.onward, onward) != onward {
            self.drive = Leg { length: self.drive.length, ..onward };
        }
        if ui.input(|input| input.pointer.any_pressed()) {
            self.refusal = None;
        }
        if selection.is_empty() {
            ui.label(widgets::muted(
                "Click a structure or drag a rectangle to select. The tools on the left draw new ones.",
            ));
            return;
        }
        let complaint = RefCell::new(None);
        let hide = if selection.structures(frame.scene()).all(|built| built.structure().hidden) {
            "Show"
        } else {
            "Hide"
        };
        let buttons = [(Click::Duplicate, "Duplicate"), (Click::Hide, hide), (Click::Delete, "Delete")];
        let click = Form { ui, complaint: &complaint }.buttons(&buttons);
        ScrollArea::vertical().id_salt(&self.subject).auto_shrink(false).show(ui, |ui| {
            ui.push_id(self.subject.clone(), |ui| {
                let form = &mut Form { ui, complaint: &complaint };
                match &subject {
                    Some(built) => self.edit(form, built, frame, selection),
                    None => totals(form, frame, selection),
                }
            });
        });
        if let Some(reason) = complaint.into_inner() {
            self.refusal = Some(Refusal { reason, shape: None });
        }
        self.refusal.iter().for_each(|refusal| refusal.show(ui));
        match click {
            Some(Click::Duplicate) => actions::Clipboard::copy(frame, selection).put_aside(frame, selection),
            Some(Click::Hide) => actions::toggle_hidden(frame, selection),
            Some(Click::Delete) => actions::delete_structures(frame, selection),
            None => {}
        }
    }

    fn edit(&mut self, form: &mut Form, built: &Built, frame: &mut Frame, selection: &mut Selection) {
        let mut structure = built.standing();
        let picked = selection.picked().next().and_then(|(_, parts)| parts.first().copied());
        let mut part = picked;
        form.section(kinds::entry(structure.kind()).name);
        form.text("Name", &mut structure.name);
        air::summary(form, frame.sim, built.structure());
        works::show(form, frame.sim, built);
        let mut fields = Fields {
            form,
            scene: frame.sim.structures(),
            registry: frame.sim.world().registry(),
            part: &mut part,
            drive: &mut self.drive,
            wireframe: &mut frame.scenery.wireframe,
            is_set_free: false,
        };
        editable_mut(&mut structure.shape).fields(&mut fields);
        if fields.is_set_free {
            structure = built.detached();
        }
        air::readings(form, frame.sim, built.structure());
        measures(form, built);
        form.section("In the scene");
        form.flag("Hidden", &mut structure.hidden);
        form.flag("Highlight", &mut structure.highlight);
        form.row("Id", |form| {
            form.ui.add(egui::Label::new(structure.id.as_str()).truncate().selectable(true))
        });

        if let Some(part) = part.filter(|_| part != picked) {
            selection.pick(built.id(), part);
        }
        if structure != *built.structure() && !self.is_cancelled {
            let gui = frame.gui;
            let is_picking =
                gui.memory(egui::Memory::any_popup_open) && gui.input(|input| input.pointer.any_down());
            if !self.is_scrubbing && (is_picking || gui.dragged_id().is_some()) {
                self.is_scrubbing = true;
                frame.sim.begin_step();
            }
            let result = commit::replace(frame.sim, vec![structure.clone()]);
            self.refusal = result.err().map(|reason| Refusal { reason, shape: Some(structure) });
        }
    }
}

fn measures(form: &mut Form, built: &Built) {
    let measures = built.measures();
    let is_duct = measures.polyline_length.is_some();
    form.section("Measures");
    let rows = [
        ("Length", measures.length.filter(|_| !is_duct), "m"),
        ("Node to node", measures.polyline_length, "m"),
        ("Round bends", measures.centreline_length, "m"),
        ("Crown height", measures.crown_height, "m"),
        ("Sag", measures.sag, "m"),
        ("Lowest height", measures.lowest_y, "m"),
        ("Section", measures.section_area, "m²"),
        ("Surface", measures.surface_area, "m²"),
        ("Face", measures.face_area, "m²"),
        ("Volume", Some(measures.volume), "m³"),
    ];
    for (label, value, unit) in rows {
        value.into_iter().for_each(|value| form.reading(label, value, unit));
    }
    if let Some(nodes) = measures.widened_nodes.as_ref().filter(|nodes| !nodes.is_empty()) {
        let numbers: Vec<_> = nodes.iter().take(16).map(usize::to_string).collect();
        let text = format!("Sharp bends are drawn wider, so as not to fold: at node {}", numbers.join(", "));
        form.ui.label(widgets::muted(text));
    }
}

fn totals(form: &mut Form, frame: &Frame, selection: &Selection) {
    let measures = || selection.structures(frame.scene()).map(Built::measures);
    form.section(&format!("{} structures", selection.len()));
    form.reading("Length", measures().filter_map(|measures| measures.length).sum(), "m");
    form.reading("Volume", measures().map(|measures| measures.volume).sum(), "m³");
}

/// The way on from the end of `path`, as a leg of the usual length.
fn leg_onward(path: &[DVec3]) -> Leg {
    let last = path.last_chunk().map_or_else(Leg::default, |&[from, to]| Leg::between(from, to));
    let gradient = if last.gradient.is_finite() { (last.gradient * 10.0).round() / 10.0 } else { 0.0 };
    Leg { heading: last.heading.round(), gradient, ..Leg::default() }
}
