//! What is typed into a field that Tab has led to replaces its value, as it does after a click on a number.

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Key, TextEdit};

#[derive(Default)]
pub(super) struct Tabbing {
    /// Tab was pressed, and the keyboard has not yet gone to another widget. Backwards that takes a frame.
    is_under_way: bool,
}

impl Tabbing {
    /// Lays out the panels that `show` adds.
    pub(super) fn around(&mut self, ctx: &Context, show: impl FnOnce(&Context)) {
        self.select_on_arrival(ctx);
        self.is_under_way |= ctx.input(|input| input.key_pressed(Key::Tab));
        self.is_under_way &= !ctx.input(|input| input.pointer.any_pressed());
        show(ctx);
        self.select_on_arrival(ctx);
    }

    fn select_on_arrival(&mut self, ctx: &Context) {
        let arrived = ctx.memory(|memory| memory.focused().filter(|&id| !memory.had_focus_last_frame(id)));
        if let Some(field) = arrived.filter(|_| self.is_under_way) {
            let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
            state.store(ctx, field);
            self.is_under_way = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{CentralPanel, DragValue, Event, Modifiers, RawInput, Slider};

    use super::*;

    #[test]
    fn a_number_that_is_typed_after_tab_replaces_the_old_one_in_either_direction() {
        let (ctx, mut tabbing, mut values) = (Context::default(), Tabbing::default(), [44, 55, 66]);
        let tab = |modifiers| Event::Key {
            key: Key::Tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let (on, back, text) =
            (tab(Modifiers::NONE), tab(Modifiers::SHIFT), |it: &str| Event::Text(it.into()));
        let mut frame = |event: Option<Event>| {
            let input = RawInput { events: Vec::from_iter(event), ..RawInput::default() };
            let _ = ctx.run(input, |ctx| {
                tabbing.around(ctx, |ctx| {
                    CentralPanel::default().show(ctx, |ui| {
                        ui.add(DragValue::new(&mut values[0]).update_while_editing(false));
                        ui.add(DragValue::new(&mut values[1]));
                        ui.add(Slider::new(&mut values[2], 0..=9999));
                    });
                });
            });
            values
        };
        frame(None);
        let onward = [on.clone(), text("7"), on.clone(), text("8"), text("1"), on.clone(), on, text("9")];
        assert_eq!(onward.map(|event| frame(Some(event)))[7], [7, 81, 9]);
        frame(Some(back.clone()));
        frame(None);
        frame(Some(back));
        assert_eq!(frame(Some(text("2"))), [7, 2, 9]);
    }
}
