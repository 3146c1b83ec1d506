//! All the materials and tools, with a search and a choice of shape.

mod catalogue;

use adit_world::{Block, Shape};
use egui::{
    Align2, Context, DragAndDrop, Key, LayerId, Order, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, Vec2,
    vec2,
};

use self::catalogue::Shelf;
use super::hud::Slots;
use crate::game::hotbar::{Hotbar, Item, block_label};
use crate::input::{Action, Input};
use crate::ui::{theme, widgets};

const COLUMNS: usize = 10;
const WIDTH: f32 = COLUMNS as f32 * Slots::PITCH + 12.0;
const TITLE_HEIGHT: f32 = 22.0;
/// What the picker needs of the screen's height beside its list, in points.
const AROUND_LIST: f32 = 330.0;

pub(in crate::game) struct Picker {
    search: String,
    color: [u8; 3],
    /// What materials are offered as.
    shape: Shape,
    /// All shelves, or one with what the search found. `None` when they must be filled again.
    shelves: Option<Vec<Shelf>>,
    was_shown: bool,
}

impl Default for Picker {
    fn default() -> Self {
        Self {
            search: String::new(),
            color: [200, 70, 60],
            shape: Shape::Cube,
            shelves: None,
            was_shown: false,
        }
    }
}

impl Picker {
    /// `side` adds a column for the held tool's options. Returns whether the player has made a choice.
    pub(in crate::game) fn show(
        &mut self,
        ctx: &Context,
        input: &Input,
        hotbar: &mut Hotbar,
        slots: &mut Slots<'_>,
        side: impl FnOnce(&mut Ui, &Hotbar),
    ) -> bool {
        let mut is_done = false;
        let window = egui::Window::new("picker")
            .title_bar(false)
            .auto_sized()
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO);
        window.show(ctx, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(WIDTH);
                    is_done = self.catalogue(ui, input, hotbar, slots);
                    widgets::section(ui, "Hotbar");
                    arrange(ui, hotbar, slots);
                });
                side(ui, hotbar);
            });
        });
        if let (Some(item), Some(pointer)) = (DragAndDrop::payload::<Item>(ctx), ctx.pointer_latest_pos()) {
            let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, "dragged item".into()));
            slots.icons.paint(
                &painter,
                Rect::from_center_size(pointer, Vec2::splat(36.0)),
                &item,
                slots.registry,
            );
        }
        is_done
    }

    fn catalogue(&mut self, ui: &mut Ui, input: &Input, hotbar: &mut Hotbar, slots: &mut Slots<'_>) -> bool {
        let field = TextEdit::singleline(&mut self.search)
            .hint_text("Type to search: roof, brick stairs, a tool, or a colour like #c8463c");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)).char_limit(100));
        let entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let is_searching = !self.search.trim().is_empty();
        let mut scroll_to = field.changed().then_some(0.0);
        if field.changed() {
            self.shelves = None;
        }
        let held = slots.registry.describe(hotbar.material()).ok();
        let cube = held.as_ref().and_then(|block| slots.registry.material_of(block));
        let shape = self.shape;
        let shelves = self.shelves.get_or_insert_with(|| match is_searching {
            true => {
                vec![Shelf { title: "Found", items: catalogue::find(&self.search, slots.registry, shape) }]
            }
            false => catalogue::shelves(slots.registry, shape),
        });
        let best = shelves.first().and_then(|shelf| shelf.items.first()).filter(|_| is_searching);

        scroll_to = tabs(ui, shelves).or(scroll_to);
        let mut chosen = list(ui, shelves, best.unwrap_or(hotbar.held()), scroll_to, slots);
        chosen = chosen.or(best.filter(|_| entered).cloned());
        let sample = cube.or(held).filter(catalogue::takes_shapes);
        if let Some(other) = shapes(ui, shape, sample.clone(), slots) {
            if let Some(Item::Block(name)) = sample.and_then(|cube| catalogue::shaped(&cube, other)) {
                hotbar.pick(&name);
            }
            self.shape = other;
            self.shelves = None;
        }
        ui.horizontal(|ui| {
            ui.color_edit_button_srgb(&mut self.color);
            if ui.button("Take a block of this colour").clicked() {
                chosen = catalogue::shaped(&Block::colored(self.color), shape);
            }
            ui.add_space(8.0);
            widgets::key_line(ui, [("Enter", "take the first"), ("Esc", "close")]);
        });
        // The key that opened the picker closes it too, unless it is part of a word being typed.
        let is_own_key =
            input.any_press().is_some_and(|press| input.bindings().of(Action::Picker).contains(&press));
        let is_in_other_field = !field.has_focus() && ui.ctx().wants_keyboard_input();
        let is_typed = is_in_other_field || self.search.chars().count() > 1;
        let closes = std::mem::replace(&mut self.was_shown, true) && is_own_key && !is_typed;
        chosen.map(|item| hotbar.hold(item)).is_some() || closes
    }
}

fn height(shelf: &Shelf) -> f32 {
    TITLE_HEIGHT + shelf.items.len().div_ceil(COLUMNS) as f32 * Slots::PITCH
}

/// A button for each shelf. Gives how far down the list the one that was clicked is.
fn tabs(ui: &mut Ui, shelves: &[Shelf]) -> Option<f32> {
    let (mut top, mut clicked) = (0.0, None);
    ui.vertical(|ui| {
        // Two rows even during a search, so that nothing moves under the cursor.
        ui.set_min_height(44.0);
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal_wrapped(|ui| {
            for shelf in shelves {
                if ui.button(RichText::new(shelf.title).small()).clicked() {
                    clicked = Some(top);
                }
                top += height(shelf);
            }
        });
    });
    clicked
}

/// The shelves, one under another. Gives the item that was clicked.
fn list(
    ui: &mut Ui,
    shelves: &[Shelf],
    marked: &Item,
    scroll_to: Option<f32>,
    slots: &mut Slots<'_>,
) -> Option<Item> {
    let room = (ui.ctx().screen_rect().height() - AROUND_LIST).clamp(2.5 * Slots::PITCH, 8.0 * Slots::PITCH);
    let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(room).max_height(room);
    if let Some(offset) = scroll_to {
        area = area.vertical_scroll_offset(offset);
    }
    let mut clicked = None;
    area.drag_to_scroll(false).show(ui, |ui| {
        let (whole, _) =
            ui.allocate_exact_size(vec2(WIDTH - 16.0, shelves.iter().map(height).sum()), Sense::hover());
        let mut corner = whole.min;
        for shelf in shelves {
            let title = if shelf.items.is_empty() { "Nothing has that name" } else { shelf.title };
            let font = egui::TextStyle::Small.resolve(ui.style());
            ui.painter().text(
                corner + vec2(0.0, 4.0),
                Align2::LEFT_TOP,
                title.to_uppercase(),
                font,
                theme::ACCENT,
            );
            for (index, item) in shelf.items.iter().enumerate() {
                let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * Slots::PITCH;
                let rect = Rect::from_min_size(
                    corner + place + vec2(0.0, TITLE_HEIGHT),
                    Vec2::splat(Slots::PITCH - 4.0),
                );
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let response = ui.interact(rect, ui.id().with((shelf.title, index)), Sense::click_and_drag());
                slots.paint(ui, &response, item, item == marked);
                response.dnd_set_drag_payload(item.clone());
                if response.on_hover_ui(|ui| describe(ui, item)).clicked() {
                    clicked = Some(item.clone());
                }
            }
            corner.y += height(shelf);
        }
    });
    clicked
}

/// Every shape, made of `sample` or else of planks. Gives the one that was clicked.
fn shapes(ui: &mut Ui, current: Shape, sample: Option<Block>, slots: &mut Slots<'_>) -> Option<Shape> {
    let sample = sample.unwrap_or_else(|| slots.registry.block(adit_world::blocks::PLANKS).clone());
    let mut clicked = None;
    widgets::section(ui, &format!("Shape: {}", current.name()));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let size = Vec2::splat(WIDTH / (Shape::FORMED.len() + 1) as f32 - 1.0);
        for &shape in [Shape::Cube].iter().chain(Shape::FORMED) {
            let Some(item) = catalogue::shaped(&sample, shape) else { continue };
            let response = ui.allocate_response(size, Sense::click_and_drag());
            slots.paint(ui, &response, &item, shape == current);
            response.dnd_set_drag_payload(item);
            if response.on_hover_text(block_label(shape.name())).clicked() {
                clicked = Some(shape);
            }
        }
    });
    clicked
}

/// The hotbar, whose slots take what is dragged on to them.
fn arrange(ui: &mut Ui, hotbar: &mut Hotbar, slots: &mut Slots<'_>) {
    for (slot, response) in slots.hotbar(ui, hotbar).into_iter().enumerate() {
        let item = hotbar.slots()[slot].clone();
        if let Some(dropped) = response.dnd_release_payload::<Item>() {
            hotbar.put(slot, (*dropped).clone());
        } else if response.clicked() {
            hotbar.select(slot);
        }
        response.on_hover_ui(|ui| describe(ui, &item)).dnd_set_drag_payload(item);
    }
    ui.label(widgets::muted("Click an item to hold it, or drag it to a slot.").small());
}

fn describe(ui: &mut Ui, item: &Item) {
    ui.colored_label(theme::TEXT, item.label());
    if let Item::Tool(tool) = item {
        ui.label(widgets::muted(tool.about()).small());
    }
}
