//! Short messages that show for a few seconds at the top of the screen.

use std::fmt::Display;

use egui::{Align2, Area, Color32, Context, Id, Order, RichText, vec2};

use super::{theme, widgets};

const MOST_SHOWN: usize = 4;
const WIDTH: f32 = 420.0;

struct Notice {
    text: String,
    color: Color32,
    seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    /// Says what has just happened, in place of the last such message.
    pub(crate) fn info(&mut self, text: impl Display) {
        self.0.retain(|notice| notice.color != theme::TEXT);
        self.push(text.to_string(), theme::TEXT, 1.5);
    }

    /// Says why something could not be done.
    pub(crate) fn error(&mut self, error: impl Display) {
        self.push(format!("{error:#}"), theme::DANGER, 4.0);
    }

    fn push(&mut self, mut text: String, color: Color32, least_seconds: f32) {
        if let Some(initial) = text.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        self.0.retain(|notice| notice.text != text);
        let reading_time = text.len().min(400) as f32 / 20.0;
        self.0.push(Notice { text, color, seconds_left: least_seconds + reading_time });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(crate) fn show(&mut self, ctx: &Context) {
        // A stalled frame must not use up a message's time.
        let elapsed = ctx.input(|input| input.unstable_dt).min(0.25);
        self.0.retain_mut(|notice| {
            notice.seconds_left -= elapsed;
            notice.seconds_left > 0.0
        });
        let mut top = widgets::MARGIN;
        for notice in &self.0 {
            let area =
                Area::new(Id::new(("notice", &notice.text))).anchor(Align2::CENTER_TOP, vec2(0.0, top));
            let area = area.order(Order::Tooltip).interactable(false).constrain_to(ctx.available_rect());
            let shown = area.show(ctx, |ui| {
                ui.set_opacity((notice.seconds_left * 3.0).min(1.0));
                ui.set_max_width(WIDTH);
                theme::card().show(ui, |ui| ui.label(RichText::new(&notice.text).color(notice.color)));
            });
            top += shown.response.rect.height() + 4.0;
        }
    }
}
