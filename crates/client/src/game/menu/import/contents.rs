//! A model, centrelines or structures, on their way into this world.

use std::path::Path;

use adit_formats::survey::{self, ColumnChoice, ColumnPreview, Meaning};
use adit_formats::{Answer, CentrelineOptions, Centrelines, Error, TextEncoding, dxf};
use anyhow::Result;
use egui::{ComboBox, DragValue, Grid, Label, Painter, RichText, ScrollArea, Ui};
use glam::IVec3;

use super::fields::{self, AS_THE_FILE_SAYS};
use super::preview::{self, Plan};
use super::reading::Reading;
use super::{file_name, question};
use crate::exchange::{Duplicates, Import, ImportChoices, LineFile, LineKind, Listed, Repeated, read_file};
use crate::game::session::Session;
use crate::ui::{Notices, widgets};

/// Labels of encodings, and where each is used.
const ENCODINGS: [(&str, &str); 12] = [
    ("UTF-8", "Unicode"),
    ("windows-1252", "Western"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("macintosh", "Western, old Mac"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("Shift_JIS", "Japanese"),
    ("EUC-KR", "Korean"),
    ("UTF-16LE", "Unicode"),
];

#[derive(Default)]
pub(in crate::game::menu) struct Contents {
    choices: ImportChoices,
    reading: Reading<ImportChoices, (Parts, Result<(Import, Plan)>)>,
    read: Option<Result<(Import, Plan)>>,
    parts: Parts,
    /// Whether the columns or layers are shown, and not the options.
    shows_parts: bool,
    /// Why it was not placed at its own coordinates.
    repeated: Option<Repeated>,
}

/// What a table or a drawing is made of.
#[derive(Default)]
struct Parts {
    columns: Vec<ColumnPreview>,
    layers: Vec<String>,
}

#[derive(Clone, Copy)]
enum Placing {
    ByHand,
    InPlace(Option<Duplicates>),
}

impl Contents {
    /// Returns whether the file has gone to the world.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        session: &mut Session,
        notices: &mut Notices,
    ) -> bool {
        self.poll(path);
        if matches!(&self.read, Some(Ok((import, _))) if import.model().is_some()) {
            return self.place(Placing::ByHand, path, session, notices);
        }
        let placing = self.outcome(ui).or(self.buttons(ui));
        if let Some(kind) = LineFile::of(path) {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_parts, false, "Options");
                ui.selectable_value(
                    &mut self.shows_parts,
                    true,
                    if kind == LineFile::Table { "Columns" } else { "Layers" },
                );
            });
            ScrollArea::vertical().id_salt(self.shows_parts).auto_shrink(false).show(ui, |ui| match kind {
                _ if !self.shows_parts => {
                    _ = Grid::new("options").show(ui, |ui| options(ui, &mut self.choices, kind))
                }
                LineFile::Table => columns(ui, &self.parts.columns, &mut self.choices.columns),
                LineFile::Drawing => layers(ui, &self.parts.layers, &mut self.choices.layers),
            });
        }
        placing.is_some_and(|placing| self.place(placing, path, session, notices))
    }

    fn poll(&mut self, path: &Path) {
        let path = path.to_owned();
        let Some((parts, read)) = self.reading.poll(&self.choices, move |choices| read(&path, choices))
        else {
            return;
        };
        self.shows_parts |= match read.as_ref().err().and_then(|error| error.downcast_ref()) {
            Some(Error::Ambiguous { answers, .. }) => matches!(answers[..], [Answer::SomeColumn(_)]),
            error => matches!(error, Some(Error::ChooseLayer { .. })),
        };
        self.parts = parts;
        self.read = Some(read);
        self.repeated = None;
    }

    /// The plan, and beside it what the file holds or why it is refused.
    fn outcome(&mut self, ui: &mut Ui) -> Option<Placing> {
        let paint = |painter: &Painter| {
            if let Some(Ok((_, plan))) = &self.read {
                plan.paint(painter);
            }
        };
        let (mut answer, mut duplicates) = (None, None);
        preview::beside(ui, paint, |ui| match (&self.read, &self.repeated) {
            (None, _) => {}
            (Some(Err(error)), _) => answer = question::show(ui, error),
            (Some(Ok(_)), Some(repeated)) => {
                ui.label(RichText::new(question::sentence(repeated)).small());
                let useful =
                    Duplicates::ALL.iter().filter(|it| repeated.metres.is_some() || it.0 == Duplicates::Keep);
                duplicates = question::choose(ui, useful.map(|&(choice, _, label)| (choice, label.into())));
            }
            (Some(Ok((import, plan))), None) => {
                ui.label(import.to_string());
                ui.label(widgets::muted(plan.extent()).small());
                question::warnings(ui, import.warnings());
            }
        });
        if let Some(answer) = answer {
            self.accept(answer);
        }
        duplicates.map(|choice| Placing::InPlace(Some(choice)))
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Placing> {
        let is_current = self.reading.is_current(&self.choices);
        let row = ui.horizontal(|ui| {
            let buttons = ui.add_enabled_ui(is_current && matches!(self.read, Some(Ok(_))), |ui| {
                let by_hand = widgets::primary_button(ui, "Place by hand").clicked();
                let in_place = ui.button("Place at its own coordinates").clicked();
                by_hand.then_some(Placing::ByHand).or(in_place.then_some(Placing::InPlace(None)))
            });
            if !is_current {
                ui.label(widgets::muted("Reading…"));
            }
            buttons.inner
        });
        row.inner
    }

    fn accept(&mut self, answer: Answer) {
        let choices = &mut self.choices;
        match answer {
            Answer::Units(units) => choices.units = Some(units),
            Answer::Layer(layer) => choices.layers = vec![layer],
            Answer::Column(choice) => choose_column(&mut choices.columns, choice),
            Answer::Rows(rows) => choices.rows = Some(rows),
            Answer::Decimal(mark) => choices.decimal = Some(mark),
            Answer::LargeSizes(choice) => choices.large_sizes = Some(choice),
            Answer::Loose(choice) => choices.loose = Some(choice),
            Answer::Loops(choice) => choices.loops = Some(choice),
            Answer::SomeColumn(_) => self.shows_parts = true,
            // These two start from the likeliest value, where the player can see and change it.
            Answer::Encoding => {
                choices.encoding = "windows-1252".parse().ok();
                self.shows_parts = false;
            }
            Answer::Declination => {
                choices.declination = Some(0.0);
                self.shows_parts = false;
            }
            _ => {}
        }
    }

    /// Returns whether it has gone to the world.
    fn place(&mut self, placing: Placing, path: &Path, session: &mut Session, notices: &mut Notices) -> bool {
        let Placing::InPlace(duplicates) = placing else {
            let Some(Ok((import, _))) = self.read.take() else { return false };
            session.offer(&file_name(path), import);
            return true;
        };
        let Some(Ok((import, _))) = &mut self.read else { return false };
        let settled = import.settle_duplicates(session.sim.structures(), IVec3::ZERO, duplicates);
        let Err(error) = settled.and_then(|()| session.place_at_own_coordinates(import)) else { return true };
        self.repeated = error.downcast().map_err(|error| notices.error(error)).ok();
        false
    }
}

fn read(path: &Path, choices: ImportChoices) -> (Parts, Result<(Import, Plan)>) {
    let mut parts = Parts::default();
    // Whatever goes wrong here goes wrong in the import too, which reports it.
    let (file, options) = (|| read_file(path).unwrap_or_default(), choices.centreline_options());
    match LineFile::of(path) {
        Some(LineFile::Table) => parts.columns = survey::columns(&file(), &options),
        Some(LineFile::Drawing) => parts.layers = dxf::layers(&file(), &options).unwrap_or_default(),
        None => {}
    }
    // Placing a file of structures beside an earlier import of it must work.
    let read = Import::read(path, &ImportChoices { new_ids: true, ..choices }).map(|import| {
        let plan = Plan::of(&import);
        (import, plan)
    });
    (parts, read)
}

fn options(ui: &mut Ui, choices: &mut ImportChoices, file: LineFile) {
    ui.label("Lines become");
    ui.horizontal(|ui| {
        ui.selectable_value(&mut choices.kind, None, "Laneways");
        ui.selectable_value(&mut choices.kind, Some(LineKind::Duct), "Ducts");
    });
    ui.end_row();
    if choices.kind == Some(LineKind::Duct) {
        fields::metres(ui, "Radius", &mut choices.radius, Centrelines::DEFAULT_DUCT_RADIUS, 50.0);
    }
    fields::listed(ui, "Lengths are in", &mut choices.units, AS_THE_FILE_SAYS);
    let encodings = ENCODINGS.iter().filter_map(|(label, place)| {
        Some((label.parse::<TextEncoding>().ok()?, format!("{place} ({label})")))
    });
    fields::one_of(ui, "Encoding", &mut choices.encoding, AS_THE_FILE_SAYS, encodings.collect());
    if file == LineFile::Table {
        fields::optional(ui, "Declination", &mut choices.declination, 0.0, |ui, degrees| {
            ui.add(DragValue::new(degrees).range(-180.0..=180.0).speed(0.1).suffix("° east"));
        });
        fields::listed(ui, "Points", &mut choices.rows, "Ask where there is doubt");
        fields::listed(ui, "Numbers", &mut choices.decimal, AS_THE_FILE_SAYS);
        fields::listed(ui, "Sizes over 100 m", &mut choices.large_sizes, "Ask");
        fields::listed(ui, "Loose parts", &mut choices.loose, "Ask");
        fields::listed(ui, "Loops", &mut choices.loops, "Close them, but ask about a blunder");
    }
    fields::metres(
        ui,
        "Join ends within",
        &mut choices.tolerance,
        CentrelineOptions::default().tolerance,
        100.0,
    );
}

fn columns(ui: &mut Ui, columns: &[ColumnPreview], choices: &mut Vec<ColumnChoice>) {
    Grid::new("columns").min_col_width(110.0).max_col_width(150.0).striped(true).show(ui, |ui| {
        for (index, column) in columns.iter().enumerate() {
            ui.add(Label::new(&column.heading).truncate());
            let text =
                column.meaning.map_or(widgets::muted("not used"), |meaning| meaning.to_string().into());
            ComboBox::from_id_salt(index).width(150.0).truncate().selected_text(text).show_ui(ui, |ui| {
                if ui.selectable_label(false, AS_THE_FILE_SAYS).clicked() {
                    choices.retain(|choice| choice.heading != column.heading);
                }
                for meaning in Meaning::common() {
                    if ui.selectable_label(column.meaning == Some(meaning), meaning.to_string()).clicked() {
                        choose_column(choices, ColumnChoice::new(meaning, &column.heading));
                    }
                }
            });
            ui.add(Label::new(widgets::muted(column.cells.join(" · ")).small()).truncate());
            ui.end_row();
        }
    });
}

fn choose_column(choices: &mut Vec<ColumnChoice>, choice: ColumnChoice) {
    choices.retain(|other| other.heading != choice.heading);
    choices.push(choice);
}

fn layers(ui: &mut Ui, layers: &[String], chosen: &mut Vec<String>) {
    for layer in layers {
        let mut is_chosen = chosen.contains(layer);
        if ui.checkbox(&mut is_chosen, layer).changed() {
            chosen.retain(|other| other != layer);
            chosen.extend(is_chosen.then(|| layer.clone()));
        }
    }
}
