//! An editor with a sim and panels, worked by keys and mouse with no window.

use adit_mesher::structure::{Built, Shape, Structure};
use adit_sim::Sim;
use adit_sim::command::{Add, Undo};
use adit_world::{Terrain, World};
use egui::epaint::ClippedShape;
use egui::{Context, Pos2, RawInput, Rect, pos2};
use glam::{DVec3, UVec2, Vec2, vec2};

use crate::editor::{Editor, Frame};
use crate::input::{Event, Input, KeyCode, MouseButton, Panels, Trigger};
use crate::render::{Camera, Overlay, Scenery};
use crate::ui::Notices;

/// Tall enough for every field of the inspector.
const SIZE: UVec2 = UVec2::new(1800, 1400);

pub struct Desk {
    pub editor: Editor,
    pub sim: Sim,
    pub scenery: Scenery,
    /// The view of the last frame.
    pub camera: Camera,
    player: Camera,
    input: Input,
    screen: Screen,
    notices: Notices,
}

struct Screen {
    gui: Context,
    free_area: Rect,
    /// All that the last frame wrote, and where.
    texts: Vec<(String, Pos2)>,
}

impl Panels for Screen {
    fn is_typing(&self) -> bool {
        self.gui.wants_keyboard_input()
    }

    fn covers(&self, pixel: Vec2) -> bool {
        !self.free_area.contains(pos2(pixel.x, pixel.y))
    }
}

impl Desk {
    /// In edit mode on flat ground, looking from `eye` at the origin. Each structure's id is its name.
    pub fn new(eye: DVec3, structures: impl IntoIterator<Item = (&'static str, Shape)>) -> Self {
        let mut sim = Sim::new(World::new(Terrain::flat(0)));
        for (id, shape) in structures {
            sim.apply(Add::all([Structure::new(id, shape)])).unwrap();
        }
        let camera = Camera::looking_at(eye, DVec3::ZERO, SIZE);
        let screen = Screen { gui: Context::default(), free_area: Rect::EVERYTHING, texts: Vec::new() };
        let (editor, scenery, input, notices) = Default::default();
        let mut desk = Self { editor, sim, scenery, camera, player: camera, input, screen, notices };
        desk.key(KeyCode::Tab);
        desk
    }

    /// Runs a frame.
    fn send(&mut self, event: Option<Event>, events: Vec<egui::Event>) {
        self.input.advance(event, &self.screen);
        self.camera = self.player;
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, pos2(SIZE.x as f32, SIZE.y as f32)));
        let output = self.screen.gui.run(RawInput { screen_rect, events, ..RawInput::default() }, |gui| {
            self.editor.update(&mut Frame {
                sim: &mut self.sim,
                input: &self.input,
                gui,
                notices: &mut self.notices,
                camera: &mut self.camera,
                scenery: &mut self.scenery,
                overlay: &mut Overlay::default(),
                seconds: 0.02,
            });
            self.notices.show(gui);
            self.screen.free_area = gui.available_rect();
        });
        let text = |clipped: ClippedShape| match clipped.shape {
            egui::Shape::Text(text) => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
            }
            _ => None,
        };
        self.screen.texts = output.shapes.into_iter().filter_map(text).collect();
    }

    pub fn hold(&mut self, key: KeyCode, pressed: bool) {
        let for_panels = egui::Key::from_name(&format!("{key:?}")).filter(|_| key != KeyCode::Tab);
        let modifiers = egui::Modifiers::NONE;
        let event = for_panels.map(|key| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
        self.send(
            Some(if pressed { Event::Down } else { Event::Up }(Trigger::Key(key))),
            Vec::from_iter(event),
        );
    }

    pub fn key(&mut self, key: KeyCode) {
        [true, false].into_iter().for_each(|pressed| self.hold(key, pressed));
    }

    pub fn with(&mut self, modifier: KeyCode, act: impl FnOnce(&mut Self)) {
        self.hold(modifier, true);
        act(self);
        self.hold(modifier, false);
    }

    pub fn move_to(&mut self, pixel: Vec2) {
        self.send(Some(Event::Pointer(pixel)), vec![egui::Event::PointerMoved(pos2(pixel.x, pixel.y))]);
    }

    pub fn move_by(&mut self, pixels: Vec2) {
        self.move_to(self.input.pointer() + pixels);
    }

    pub fn point_at(&mut self, point: impl Into<DVec3>) {
        self.move_to(self.camera.project(point.into()).unwrap().as_vec2());
    }

    pub fn button(&mut self, pressed: bool) {
        let (pixel, modifiers) = (self.input.pointer(), egui::Modifiers::NONE);
        let (pos, button) = (pos2(pixel.x, pixel.y), egui::PointerButton::Primary);
        let event = if pressed { Event::Down } else { Event::Up }(Trigger::Mouse(MouseButton::Left));
        self.send(Some(event), vec![egui::Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    pub fn click(&mut self) {
        self.button(true);
        self.button(false);
        self.send(None, Vec::new());
    }

    /// The panels do not see it.
    pub fn right_click(&mut self) {
        let button = Trigger::Mouse(MouseButton::Right);
        self.send(Some(Event::Down(button)), Vec::new());
        self.send(Some(Event::Up(button)), Vec::new());
    }

    pub fn click_on(&mut self, point: impl Into<DVec3>) {
        self.point_at(point);
        self.click();
    }

    /// Presses at one point of the world and moves to another, without letting go.
    pub fn pull(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>) {
        let (from, to) = (from.into(), to.into());
        self.point_at(from);
        self.button(true);
        self.point_at(from.midpoint(to));
        self.point_at(to);
    }

    pub fn drag(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>) {
        self.pull(from, to);
        self.button(false);
    }

    /// Moves to `indent` points right of the last place where `text` is written.
    #[track_caller]
    pub fn point_at_text(&mut self, text: &str, indent: f32) {
        self.send(None, Vec::new());
        let found = self.screen.texts.iter().rfind(|(shown, _)| shown == text);
        let (_, at) = found.unwrap_or_else(|| panic!("{text:?} is not among {:?}", self.screen.texts));
        self.move_to(vec2(at.x + indent, at.y));
    }

    #[track_caller]
    pub fn press(&mut self, text: &str) {
        self.point_at_text(text, 0.0);
        self.click();
    }

    /// Types into the field beside `label`, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.fill_at(label, 200.0, text);
    }

    #[track_caller]
    pub fn fill_at(&mut self, label: &str, indent: f32, text: &str) {
        self.point_at_text(label, indent);
        self.click();
        self.send(None, vec![egui::Event::Text(text.into())]);
        self.key(KeyCode::Enter);
    }

    pub fn shows(&mut self, words: &str) -> bool {
        (0..2).for_each(|_| self.send(None, Vec::new()));
        self.screen.texts.iter().any(|(text, _)| text.contains(words))
    }

    /// The structure with this name or id.
    #[track_caller]
    pub fn built(&self, name: &str) -> &Built {
        let is_it = |built: &&Built| built.structure().name == name || built.id().as_str() == name;
        self.sim.structures().iter().find(is_it).unwrap_or_else(|| panic!("there is no {name}"))
    }

    #[track_caller]
    pub fn shape(&self, name: &str) -> &Shape {
        &self.built(name).structure().shape
    }

    #[track_caller]
    pub fn path(&self, name: &str) -> Vec<[f64; 3]> {
        self.built(name).path().iter().map(DVec3::to_array).collect()
    }

    pub fn selected(&self) -> Vec<&str> {
        self.scenery.selected.iter().map(|id| id.as_str()).collect()
    }

    /// Checks that `act` changes the world, and that one undo takes all of it back.
    #[track_caller]
    pub fn in_one_step(&mut self, act: impl FnOnce(&mut Self)) {
        let before = self.sim.hash().unwrap();
        act(self);
        assert_ne!(self.sim.hash().unwrap(), before);
        self.sim.apply(Undo::new()).unwrap();
        assert_eq!(self.sim.hash().unwrap(), before);
        self.send(None, Vec::new());
    }
}
