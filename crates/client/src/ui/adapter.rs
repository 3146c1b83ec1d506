//! Runs egui in the window.

use egui::{Context, CursorIcon, Order, Rect};
use egui_miniquad::EguiMq;
use glam::Vec2;
use macroquad::miniquad::{KeyCode, KeyMods, RenderingBackend, window};

use super::tabbing::Tabbing;
use super::theme;
use crate::input::{Event, Input, Modifiers, Panels, Trigger};

/// The panels are laid out for a window of at least this many points, and shrink in a smaller one.
const FULL_SIZE: Vec2 = Vec2::new(900.0, 560.0);
const LEAST_ZOOM: f32 = 0.7;

pub(crate) struct Gui {
    egui: EguiMq,
    /// What side panels left of the screen in the last frame, in points.
    free_area: Rect,
    tabbing: Tabbing,
    /// Whether the mouse is a cursor. If not, it turns the view and panels hear nothing of it.
    pub(crate) has_cursor: bool,
    /// Whether Tab walks through the widgets even when none has the keyboard.
    pub(crate) takes_tab: bool,
    /// The player's choice of size, 1 being usual. It holds as far as the window has room.
    pub(crate) scale: f32,
}

impl Gui {
    pub(crate) fn new(backend: &mut dyn RenderingBackend) -> Self {
        let egui = EguiMq::new(backend);
        theme::apply(egui.egui_ctx());
        egui.egui_ctx().options_mut(|options| {
            // A frame's panels also act on the world, so they must run exactly once.
            options.max_passes = std::num::NonZeroUsize::MIN;
            options.zoom_with_keyboard = false;
            // A press and its release are a frame apart, and a software renderer's frame can take seconds.
            options.input_options.max_click_duration = 10.0;
        });
        let tabbing = Tabbing::default();
        Self { egui, free_area: Rect::EVERYTHING, tabbing, has_cursor: false, takes_tab: false, scale: 1.0 }
    }

    /// Hands the frame's input to egui and lays out the panels that `show` adds.
    pub(crate) fn run(
        &mut self,
        backend: &mut dyn RenderingBackend,
        input: &Input,
        mut show: impl FnMut(&Context),
    ) {
        for &(event, modifiers) in input.events() {
            self.forward(event, modifiers, input.pointer());
        }
        let dpi = window::dpi_scale();
        let room = (Vec2::from(window::screen_size()) / dpi / FULL_SIZE).min_element();
        // In twentieths, because every new size draws the fonts again.
        let zoom = (room.max(LEAST_ZOOM) * 20.0).floor() / 20.0;
        self.egui.egui_ctx().set_pixels_per_point(dpi * zoom.min(self.scale));
        self.egui.run(backend, |_, ctx| {
            self.tabbing.around(ctx, &mut show);
            self.free_area = ctx.available_rect();
            if !self.has_cursor {
                ctx.set_cursor_icon(CursorIcon::None);
            }
        });
    }

    /// Draws what [`Self::run`] laid out.
    pub(crate) fn draw(&mut self, backend: &mut dyn RenderingBackend) {
        self.egui.draw(backend);
    }

    fn forward(&mut self, event: Event, Modifiers { ctrl, shift, alt }: Modifiers, pointer: Vec2) {
        // Windows reports AltGr, with which people type, as Ctrl+Alt.
        let ctrl = ctrl && !alt;
        let mods = KeyMods { shift, ctrl, alt, logo: ctrl };
        let hears_tab = self.takes_tab || self.is_typing();
        let egui = &mut self.egui;
        match event {
            Event::Up(Trigger::Key(key)) => egui.key_up_event(key, mods),
            Event::Up(Trigger::Mouse(button)) => egui.mouse_button_up_event(button, pointer.x, pointer.y),
            _ if !self.has_cursor => {}
            Event::Down(Trigger::Key(KeyCode::Tab)) if !hears_tab => {}
            Event::Down(Trigger::Key(key)) => egui.key_down_event(key, mods),
            Event::Down(Trigger::Mouse(button)) => egui.mouse_button_down_event(button, pointer.x, pointer.y),
            Event::Pointer(pixel) => egui.mouse_motion_event(pixel.x, pixel.y),
            Event::Wheel(notches) => egui.mouse_wheel_event(notches.x, notches.y),
            Event::Text(character) => egui.char_event(character),
            Event::Look(_) | Event::Clock(_) | Event::FocusLost => {}
        }
    }
}

impl Panels for Gui {
    fn is_typing(&self) -> bool {
        self.has_cursor && self.egui.egui_ctx().wants_keyboard_input()
    }

    fn covers(&self, pixel: Vec2) -> bool {
        let ctx = self.egui.egui_ctx();
        let point = egui::pos2(pixel.x, pixel.y) / ctx.pixels_per_point();
        let on_window = ctx.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
        self.has_cursor && (on_window || !self.free_area.contains(point))
    }
}
