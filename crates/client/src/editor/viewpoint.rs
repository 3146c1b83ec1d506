//! Moving the view in edit mode, and its viewing aids.

use adit_mesher::structure::{Bounds, Built};
use glam::DVec3;

use super::frame::Frame;
use super::orbit::{Orbit, Side};
use super::selection::Selection;
use crate::input::{Action, KeyCode, MouseButton};

/// The world is loaded round the pivot, so that must not leap to the horizon.
const FIRST_DISTANCE: f64 = 30.0;
const RADIANS_A_POINT: f64 = 0.006;
const ZOOM_A_NOTCH: f64 = 0.85;

pub(super) struct Viewpoint {
    pub orbit: Orbit,
    /// The height from which the ground is hidden.
    pub cutaway: Option<i32>,

    gesture: Option<(MouseButton, Gesture)>,
    /// The movement keys that are down were pressed with Ctrl, as commands.
    is_commanding: bool,
}

#[derive(Clone, Copy)]
enum Gesture {
    Turn { anchor: DVec3 },
    Pan,
}

impl Viewpoint {
    /// Starts from the player's view.
    pub fn new(frame: &Frame) -> Self {
        let ahead = frame.sight().surface(frame.centre()).map(|spot| spot.point.distance(frame.camera.eye));
        let orbit = Orbit::new(frame.camera, ahead.unwrap_or(FIRST_DISTANCE).min(FIRST_DISTANCE));
        Self { orbit, cutaway: None, gesture: None, is_commanding: false }
    }

    /// Puts the view into the frame.
    pub fn show(&mut self, frame: &mut Frame) {
        self.orbit.resize(frame.camera.viewport);
        *frame.camera = self.orbit.camera();
        frame.scenery.focus = Some(self.orbit.pivot());
        frame.scenery.cutaway = self.cutaway;
    }

    /// Whether a mouse button is moving the view.
    pub fn has_mouse(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn steer(&mut self, frame: &Frame, selection: &Selection) {
        self.follow_mouse(frame, selection);
        self.follow_keys(frame, selection);
        self.travel(frame);
    }

    /// Looks from a side, or freely for `None`.
    pub fn look_from(&mut self, side: Option<Side>, frame: &Frame, selection: &Selection) {
        if self.orbit.side.is_none() {
            self.orbit.refocus(self.interest(frame, selection));
        }
        (self.orbit.side, self.orbit.is_orthographic) = (side, false);
    }

    pub fn toggle_projection(&mut self, frame: &Frame, selection: &Selection) {
        self.orbit.refocus(self.interest(frame, selection));
        self.orbit.is_orthographic = !self.orbit.is_flat();
        self.orbit.side = None;
    }

    /// Cuts through the top of the selection, or a little above the pivot.
    pub fn toggle_cutaway(&mut self, frame: &Frame, selection: &Selection) {
        let bounds = selection.bounds(frame.scene());
        let height = if bounds.is_empty() {
            self.orbit.pivot().y + 2.0
        } else {
            bounds.max().y.min(bounds.centre().y + 2.0)
        };
        self.cutaway = self.cutaway.xor(Some(height.floor() as i32));
    }

    /// Frames the selection, or all structures if there is none.
    pub fn frame(&mut self, frame: &Frame, selection: &Selection) {
        let mut bounds = selection.bounds(frame.scene());
        if bounds.is_empty() {
            bounds = frame.scene().iter().map(Built::bounds).fold(bounds, Bounds::union);
        }
        if !bounds.is_empty() {
            self.orbit.frame(bounds, frame.free_area());
        }
    }

    /// What the view should turn round: the selection if it is in sight, or else what is in the middle.
    fn interest(&self, frame: &Frame, selection: &Selection) -> DVec3 {
        let centre =
            selection.centre(frame.scene()).filter(|&centre| frame.sight().pixel_of(centre).is_some());
        centre.or_else(|| self.near_surface(frame, frame.centre())).unwrap_or(self.orbit.pivot())
    }

    fn near_surface(&self, frame: &Frame, pixel: glam::DVec2) -> Option<DVec3> {
        let point = frame.sight().surface(pixel)?.point;
        let beyond = (point - self.orbit.pivot()).dot(frame.camera.forward());
        (beyond < self.orbit.distance().max(FIRST_DISTANCE)).then_some(point)
    }

    /// Brings the pivot to the depth of what is under the cursor, but never so near that zooming stalls.
    fn refocus_on_cursor(&mut self, frame: &Frame) {
        const NEAREST: f64 = 1.5;
        if let Some(point) = self.near_surface(frame, frame.pointer()).filter(|_| !self.orbit.is_flat()) {
            self.orbit.refocus(point);
        }
        if !self.orbit.is_flat() && self.orbit.distance() < NEAREST {
            self.orbit.refocus(frame.camera.eye + frame.camera.forward() * NEAREST);
        }
    }

    fn follow_mouse(&mut self, frame: &Frame, selection: &Selection) {
        let input = frame.input;
        let motion = input.pointer_motion().as_dvec2();
        match self.gesture {
            _ if motion == glam::DVec2::ZERO => {}
            Some((_, Gesture::Turn { anchor })) => {
                self.orbit.turn(motion * RADIANS_A_POINT / frame.zoom(), anchor)
            }
            Some((_, Gesture::Pan)) => self.orbit.pan(motion),
            None => {}
        }
        self.gesture = self.gesture.filter(|&(button, _)| input.button_held(button));

        let modifiers = input.modifiers();
        let starts = |&button: &MouseButton| {
            input.button_pressed(button) && (button != MouseButton::Left || modifiers.alt)
        };
        if let Some(button) =
            [MouseButton::Right, MouseButton::Middle, MouseButton::Left].into_iter().find(starts)
        {
            let gesture = if button == MouseButton::Middle || modifiers.shift {
                self.refocus_on_cursor(frame);
                Gesture::Pan
            } else {
                let anchor = self.interest(frame, selection);
                self.orbit.refocus(anchor);
                Gesture::Turn { anchor }
            };
            self.gesture = Some((button, gesture));
        }
        if input.wheel() != 0.0 {
            self.refocus_on_cursor(frame);
            self.orbit.zoom(ZOOM_A_NOTCH.powf(input.wheel().into()), frame.pointer());
        }
    }

    fn follow_keys(&mut self, frame: &Frame, selection: &Selection) {
        let input = frame.input;
        for (key, side) in [KeyCode::Kp7, KeyCode::Kp1, KeyCode::Kp3].into_iter().zip(Side::ALL) {
            if input.key_pressed(key) {
                self.look_from(Some(side), frame, selection);
            }
        }
        if input.pressed(Action::NextView) {
            let next =
                Side::ALL.iter().position(|&side| Some(side) == self.orbit.side).map_or(0, |index| index + 1);
            self.look_from(Side::ALL.get(next).copied(), frame, selection);
        }
        if input.pressed(Action::Orthographic) {
            self.toggle_projection(frame, selection);
        }
        if input.pressed(Action::Fly) || input.key_pressed(KeyCode::KpDecimal) {
            self.frame(frame, selection);
        }
        if input.pressed(Action::Cutaway) {
            self.toggle_cutaway(frame, selection);
        }
        let raise = i32::from(input.repeated(Action::RaiseCut)) - i32::from(input.repeated(Action::LowerCut));
        self.cutaway = self.cutaway.map(|height| height.saturating_add(raise));
    }

    fn travel(&mut self, frame: &Frame) {
        let (input, camera) = (frame.input, &*frame.camera);

        let held = |action| f64::from(u8::from(input.held(action)));
        let ahead = if self.orbit.is_flat() { camera.up() } else { camera.forward() };
        let rise = held(Action::Jump) * if input.modifiers().shift { -1.0 } else { 1.0 };
        let direction = ahead * (held(Action::Forward) - held(Action::Back))
            + camera.right() * (held(Action::Right) - held(Action::Left))
            + DVec3::Y * rise;
        let has_ctrl = input.events().iter().any(|(_, modifiers)| modifiers.ctrl);
        self.is_commanding = direction != DVec3::ZERO && (self.is_commanding || has_ctrl);
        if !self.is_commanding {
            self.orbit.shift(direction * self.orbit.distance().max(8.0) * f64::from(frame.seconds.min(0.1)));
        }
    }
}
