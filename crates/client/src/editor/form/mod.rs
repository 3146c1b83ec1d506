//! Rows of labelled fields.

mod number;
mod ventilation;

use std::cell::RefCell;

use adit_mesher::structure::Color;
use adit_world::{Registry, materials};
use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, ComboBox, DragValue, Label, Layout, RichText, TextEdit, Ui, vec2};
use glam::DVec3;

use super::leg::Leg;
use crate::ui::widgets;

const LABEL_WIDTH: f32 = 92.0;
const ROW_HEIGHT: f32 = 22.0;

/// What a number measures: its symbol, and how much one point of dragging adds.
#[derive(Clone, Copy)]
pub(super) struct Unit(pub &'static str, pub f64);

pub(super) const METRES: Unit = Unit("m", 0.02);
pub(super) const THIN_METRES: Unit = Unit("m", 0.005);
pub(super) const DEGREES: Unit = Unit("°", 0.5);
pub(super) const PERCENT: Unit = Unit("%", 0.1);
pub(super) const WATER_FLOW: Unit = Unit("m³/s", 0.01);
pub(super) const PRESSURE: Unit = Unit("Pa", 5.0);

pub(super) struct Form<'a> {
    pub ui: &'a mut Ui,
    /// Why what was just typed cannot be read.
    pub complaint: &'a RefCell<Option<String>>,
}

impl Form<'_> {
    pub fn section(&mut self, title: &str) {
        widgets::section(self.ui, title);
    }

    pub fn row<T>(&mut self, label: &str, add: impl FnOnce(&mut Form) -> T) -> T {
        self.indented(LABEL_WIDTH, label, add)
    }

    fn indented<T>(&mut self, width: f32, label: &str, add: impl FnOnce(&mut Form) -> T) -> T {
        let complaint = self.complaint;
        let row = |ui: &mut Ui| {
            ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.add(Label::new(widgets::muted(label)).truncate());
            });
            add(&mut Form { ui, complaint })
        };
        self.ui.push_id(label, |ui| ui.horizontal(row).inner).inner
    }

    /// A figure that cannot be changed.
    pub fn reading(&mut self, label: &str, value: f64, unit: &str) {
        self.note(label, format!("{} {unit}", number::format((value * 100.0).round() / 100.0)));
    }

    pub fn note(&mut self, label: &str, text: impl Into<RichText>) {
        self.row(label, |form| form.ui.add(Label::new(text.into()).truncate()));
    }

    pub fn number(&mut self, label: &str, value: &mut f64, unit: Unit) -> bool {
        self.row(label, |form| form.field(value, unit, 1))
    }

    pub fn count(&mut self, label: &str, count: &mut u32) {
        let mut value = f64::from(*count);
        if self.number(label, &mut value, Unit("", 0.1)) {
            *count = value.round() as u32;
        }
    }

    pub fn point(&mut self, label: &str, point: &mut DVec3) {
        // Survey coordinates are too long to stand side by side.
        if point.abs().max_element() >= 1e4 {
            for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                self.number(&format!("{label} {name}"), &mut point[axis], METRES);
            }
            return;
        }
        self.indented(LABEL_WIDTH / 2.0, label, |form| {
            (0..3).for_each(|axis| _ = form.field(&mut point[axis], Unit("", METRES.1), 3 - axis))
        });
    }

    pub fn leg(&mut self, leg: &mut Leg) -> bool {
        self.number("Heading", &mut leg.heading, DEGREES)
            | self.number("Gradient", &mut leg.gradient, PERCENT)
            | self.number("Length", &mut leg.length, METRES)
    }

    /// A number that is `usual` unless its box is ticked.
    pub fn optional(&mut self, label: &str, value: &mut Option<f64>, usual: f64, unit: Unit) {
        self.row(label, |form| {
            let (mut is_set, mut shown) = (value.is_some(), value.unwrap_or(usual));
            form.ui.checkbox(&mut is_set, "").on_hover_text("Use a value of your own");
            is_set |= form.field(&mut shown, unit, 1);
            *value = is_set.then_some(shown);
        });
    }

    pub fn flag(&mut self, label: &str, value: &mut bool) -> bool {
        self.row(label, |form| form.ui.checkbox(value, "").changed())
    }

    pub fn choice<T: PartialEq + Copy>(&mut self, label: &str, value: &mut T, choices: &[(T, &str)]) -> bool {
        let before = *value;
        let shown = choices.iter().find(|(choice, _)| *choice == before).map_or("", |(_, name)| name);
        self.row(label, |form| {
            ComboBox::from_id_salt(label).selected_text(shown).width(form.ui.available_width()).show_ui(
                form.ui,
                |ui| {
                    choices.iter().for_each(|&(choice, name)| _ = ui.selectable_value(value, choice, name));
                },
            )
        });
        *value != before
    }

    pub fn text(&mut self, label: &str, text: &mut String) {
        self.row(label, |form| form.line(text));
    }

    /// A picker, and the colour as text.
    pub fn color(&mut self, label: &str, color: &mut Color) {
        self.row(label, |form| {
            let mut rgba = color.to_rgba();
            if form.ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed() {
                *color = Color::from_rgba(rgba);
            }
            let mut text = color.to_string();
            if form.line(&mut text) {
                match format!("#{}", text.trim().trim_start_matches('#')).parse() {
                    Ok(typed) => *color = typed,
                    Err(_) => {
                        _ = form.complaint.replace(Some(format!("{text:?} is not a colour like #ff8800")))
                    }
                }
            }
        });
    }

    /// A block's name from a list, a colour from a picker, or either typed.
    pub fn material(&mut self, material: &mut String, registry: &Registry) {
        self.row("Material", |form| {
            let known = material
                .parse()
                .map(|color: Color| color.to_rgba())
                .map(|[red, green, blue, _]| [red, green, blue]);
            let mut rgb =
                known.unwrap_or_else(|_| registry.describe(material).map_or([0; 3], |block| block.color()));
            if form.ui.color_edit_button_srgb(&mut rgb).changed() {
                *material = Color::rgb(rgb[0], rgb[1], rgb[2]).to_string();
            }
            ComboBox::from_id_salt("blocks").width(0.0).selected_text("").show_ui(form.ui, |ui| {
                let own = registry.iter().map(|(_, block)| block).filter(|block| block.is_defined());
                let blocks = own.cloned().chain(materials::ALL.iter().map(|material| material.block()));
                for block in blocks.filter(|block| block.is_cube() && block.name() == block.base_name()) {
                    ui.selectable_value(material, block.name().to_owned(), block.name());
                }
            });
            form.line(material);
        });
    }

    /// A row of buttons. Gives the one that was clicked.
    pub fn buttons<T: Copy>(&mut self, buttons: &[(T, &str)]) -> Option<T> {
        let row = |ui: &mut Ui| {
            let width = share(ui, buttons.len());
            buttons.iter().fold(None, |clicked, &(value, name)| {
                ui.add_sized([width, ROW_HEIGHT], Button::new(name)).clicked().then_some(value).or(clicked)
            })
        };
        self.ui.horizontal(row).inner
    }

    /// A number to drag or type, as wide as its share of what is left for `fields` fields.
    pub fn field(&mut self, value: &mut f64, Unit(symbol, speed): Unit, fields: usize) -> bool {
        let parse = |text: &str| {
            number::parse(text, symbol).map_err(|reason| self.complaint.replace(Some(reason))).ok()
        };
        let mut edited = *value;
        let suffix =
            if symbol.is_empty() || symbol == "°" { symbol.to_owned() } else { format!(" {symbol}") };
        let field = DragValue::new(&mut edited).speed(speed).suffix(suffix).update_while_editing(false);
        let field = field.custom_parser(parse).custom_formatter(|value, _| number::format(value));
        let response = self.ui.add_sized([share(self.ui, fields), ROW_HEIGHT], field);
        if response.gained_focus() {
            select_all(&response);
        }
        // Merely visiting a field must not round its value.
        let is_changed = number::format(edited) != number::format(*value);
        if is_changed {
            *value = edited;
        }
        is_changed
    }

    /// Text that takes effect on Enter or on leaving the field, and not on Esc.
    fn line(&mut self, text: &mut String) -> bool {
        let id = self.ui.next_auto_id().with("typed");
        let mut typed = self.ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
        let response = self.ui.add_sized(
            [share(self.ui, 1), ROW_HEIGHT],
            TextEdit::singleline(&mut typed).vertical_align(Align::Center),
        );
        if response.gained_focus() {
            select_all(&response);
        }
        if response.has_focus() {
            self.ui.data_mut(|data| data.insert_temp(id, typed));
            return false;
        }
        let is_changed = response.lost_focus()
            && typed != *text
            && !self.ui.input(|input| input.key_pressed(egui::Key::Escape));
        if is_changed {
            *text = typed;
        }
        is_changed
    }
}

/// The width of each of `count` widgets that fill the rest of a row.
fn share(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count as f32 - gap).floor().max(0.0)
}

/// So that typing replaces what a field holds.
fn select_all(field: &egui::Response) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(&field.ctx, field.id);
}
