//! The page on which keys are rebound.

use egui::{Button, Grid, ScrollArea, Ui};

use crate::input::{Action, Binding, Bindings, Input, KeyCode, Modifiers, Trigger};
use crate::ui::{Notices, widgets};

#[derive(Default)]
pub(super) struct KeysPage {
    /// The action, and which of its keys, that the next press replaces.
    awaited: Option<(Action, usize)>,
    /// Shift, Ctrl or Alt, pressed while waiting. It is the key itself if it is let go alone.
    modifier: Option<Trigger>,
    /// A mouse button was just bound, and is still to be let go: that is no click on the page.
    is_settling: bool,
}

impl KeysPage {
    /// Whether the next press, Esc included, is this page's.
    pub(super) fn is_listening(&self) -> bool {
        self.awaited.is_some() || self.is_settling
    }

    pub(super) fn show(&mut self, ui: &mut Ui, input: &Input, keys: &mut Bindings, notices: &mut Notices) {
        let was_listening = self.is_listening();
        self.is_settling &= ui.input(|mouse| mouse.pointer.any_down());
        // The page shows and changes the keys as this keyboard labels them.
        let mut shown = input.bindings().clone();
        self.listen(input, &mut shown, notices);
        ui.horizontal(|ui| {
            if ui.add_enabled(*keys != Bindings::default(), Button::new("Reset all")).clicked()
                && !was_listening
            {
                *keys = Bindings::default();
            }
            ui.label(widgets::muted(match self.awaited {
                Some(_) => "Press a key or button. Esc cancels.",
                None => "Click a key to change it; right-click to clear it.",
            }));
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Grid::new("keys").striped(true).num_columns(3).show(ui, |ui| {
                for &action in Action::ALL {
                    ui.label(action.label());
                    for index in 0..2 {
                        let is_awaited = self.awaited == Some((action, index));
                        let name = shown.of(action).get(index).map(Binding::to_string).unwrap_or_default();
                        let button = Button::new(if is_awaited { "…".to_owned() } else { name })
                            .selected(is_awaited)
                            .truncate();
                        let response = ui.add_sized([118.0, 24.0], button);
                        if response.clicked() && !was_listening {
                            self.awaited = Some((action, index));
                            response.surrender_focus();
                        } else if response.secondary_clicked() && !was_listening {
                            shown.rebind(action, index, None);
                        }
                    }
                    ui.end_row();
                }
            });
        });
        if shown != *input.bindings() {
            *keys = shown;
        }
    }

    fn listen(&mut self, input: &Input, keys: &mut Bindings, notices: &mut Notices) {
        let Some((action, index)) = self.awaited else { return };
        let binding = match input.any_press() {
            Some(press) if press.trigger == Trigger::Key(KeyCode::Escape) => return *self = Self::default(),
            Some(press) if !press.trigger.is_bindable() => {
                return notices.error("That key cannot be used.");
            }
            Some(press) if press.trigger.is_modifier() => return self.modifier = Some(press.trigger),
            Some(press) => press,
            None => match self.modifier.filter(|_| input.modifiers() == Modifiers::default()) {
                Some(modifier) => Binding::plain(modifier),
                None => return,
            },
        };
        if let Some(loser) = keys.rebind(action, index, Some(binding)) {
            notices.info(format!("{binding} is no longer “{}”", loser.label()));
        }
        *self = Self { is_settling: matches!(binding.trigger, Trigger::Mouse(_)), ..Self::default() };
    }
}
