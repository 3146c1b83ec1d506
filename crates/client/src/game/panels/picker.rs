//! All the blocks and tools, with a search.

use egui::{Align2, Context, DragAndDrop, Key, LayerId, Order, Rect, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::hud::Slots;
use crate::game::hotbar::{Hotbar, Item, Tool};
use crate::input::{Action, Input};
use crate::ui::{theme, widgets};

const COLUMNS: usize = 10;
const VISIBLE_ROWS: f32 = 4.0;

pub(in crate::game) struct Picker {
    search: String,
    color: [u8; 3],
    /// What the search found, best first. `None` when it must be run again.
    found: Option<Vec<Item>>,
    was_shown: bool,
}

impl Default for Picker {
    fn default() -> Self {
        Self { search: String::new(), color: [200, 70, 60], found: None, was_shown: false }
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
                    ui.set_width(COLUMNS as f32 * Slots::PITCH + 12.0);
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
            .hint_text("Type to search blocks and tools, or a colour like #c8463c");
        let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)).char_limit(100));
        let entered = field.lost_focus() && ui.input(|keys| keys.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if field.changed() {
            self.found = None;
        }
        let found = self.found.get_or_insert_with(|| find(&self.search, slots.registry));
        let mut chosen = found.first().filter(|_| entered).cloned();
        let best = found.first().filter(|_| !self.search.is_empty());
        let (tools, blocks): (Vec<_>, Vec<_>) = found.iter().partition(|item| matches!(item, Item::Tool(_)));

        let mut row = |ui: &mut Ui, items: &[&Item]| {
            ui.horizontal(|ui| {
                ui.set_height(Slots::PITCH - 4.0);
                for &item in items {
                    let response = slots.item(ui, item, item == best.unwrap_or(hotbar.held()));
                    response.dnd_set_drag_payload(item.clone());
                    if response.on_hover_ui(|ui| describe(ui, item)).clicked() {
                        chosen = Some(item.clone());
                    }
                }
            });
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            widgets::section(ui, "Tools");
            tools.chunks(COLUMNS).chain(tools.is_empty().then_some(&[][..])).for_each(|items| row(ui, items));
            widgets::section(ui, "Blocks");
            let rows: Vec<_> = blocks.chunks(COLUMNS).collect();
            let height = VISIBLE_ROWS * Slots::PITCH;
            let list = ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(height)
                .max_height(height)
                .drag_to_scroll(false);
            list.show_rows(ui, Slots::PITCH - 4.0, rows.len(), |ui, visible| {
                rows[visible].iter().for_each(|items| row(ui, items));
                if found.is_empty() {
                    ui.label(widgets::muted("Nothing has that name."));
                }
            });
        });
        ui.horizontal(|ui| {
            ui.color_edit_button_srgb(&mut self.color);
            if ui.button("Take a block of this colour").clicked() {
                chosen = Item::of_block(&adit_world::Block::colored(self.color));
            }
            ui.add_space(8.0);
            widgets::key_line(ui, [("Enter", "take the first"), ("Esc", "close")]);
        });
        // The key that opened the picker closes it too, unless it is part of a word being typed.
        let is_own_key =
            input.any_press().is_some_and(|press| input.bindings().of(Action::Picker).contains(&press));
        let closes =
            std::mem::replace(&mut self.was_shown, true) && is_own_key && self.search.chars().count() <= 1;
        chosen.map(|item| hotbar.hold(item)).is_some() || closes
    }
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

/// The items whose names hold every word of `search`: whole names first, then beginnings, then the rest.
fn find(search: &str, registry: &adit_world::Registry) -> Vec<Item> {
    let plain = |text: &str| text.trim().to_lowercase().replace('_', " ");
    let wanted = plain(search);
    let mut registry = registry.clone();
    // Only a colour resolves without being there already; any other failure just finds nothing.
    let _ = registry.resolve(&wanted);
    let items =
        Tool::all().map(Item::Tool).chain(registry.iter().filter_map(|(_, block)| Item::of_block(block)));
    let mut found: Vec<_> = items
        .filter_map(|item| {
            let name = plain(&item.label());
            let about = if let Item::Tool(tool) = item { plain(tool.about()) } else { String::new() };
            let has_all = |text: &str| wanted.split_whitespace().all(|word| text.contains(word));
            let tests = [name == wanted, name.starts_with(&wanted), has_all(&name), has_all(&about)];
            Some((tests.iter().position(|&passed| passed)?, item))
        })
        .collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(search: &str) -> Vec<String> {
        find(search, &adit_world::Registry::new()).iter().map(Item::label).collect()
    }

    #[test]
    fn the_closest_name_comes_first() {
        assert_eq!(labels(" STONE"), ["Stone", "Cobblestone", "Sandstone", "Limestone"]);
        assert_eq!(labels("log pine"), ["Pine log"]);
        assert_eq!(labels("pine_l"), ["Pine log", "Pine leaves"]);
    }

    #[test]
    fn tools_are_found_by_what_they_do_and_colours_by_their_code() {
        assert_eq!(labels("flatten"), ["Selection"]);
        assert_eq!(labels("#FF8000"), ["#ff8000"]);
    }

    #[test]
    fn water_is_offered_once_and_air_and_sea_not_at_all() {
        let all = labels("");
        assert_eq!(all.iter().filter(|label| ["Water", "Air", "Sea"].contains(&label.as_str())).count(), 1);
    }
}
