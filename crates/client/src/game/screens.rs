//! Which of the world, the picker and the menu has the input, and the panels that go with each.

use std::path::PathBuf;

use adit_sim::command::Goal;

use super::challenge;
use super::hotbar::{Item, Tool};
use super::menu::{self, Menu, Page, Subjects};
use super::panels::hud::{self, Slots};
use super::panels::{Picker, air, help, status, undrawn};
use super::profile::{Lesson, Profile, is_world};
use super::request::Request;
use super::session::{Frame, Pace, Session};
use crate::creation::DEMO_NOTE;
use crate::input::{Action, KeyCode, Trigger};

#[derive(Default)]
enum Screen {
    #[default]
    World,
    Picker(Picker),
    Menu(Box<Menu>),
    /// Quitting would lose edits, for this reason.
    Unsaved(String),
    /// The graphics driver fails to draw the world, for this reason.
    Undrawn(String),
}

#[derive(Default)]
pub(super) struct Screens {
    screen: Screen,
    /// The keys were asked for. At first they also show unasked.
    shows_keys: bool,
    shows_statistics: bool,
    /// The length of a frame, smoothed.
    frame_seconds: f64,
    /// A list or colour box was open, so Esc is for closing that.
    had_popup: bool,
}

impl Screens {
    pub(super) fn resume(&mut self) {
        self.screen = Screen::World;
    }

    pub(super) fn open_menu(&mut self, page: Page, profile: &Profile) {
        self.screen = Screen::Menu(Box::new(Menu::new(page, profile)));
    }

    /// A file that was dropped on the window: a world to open, or something to import.
    pub(super) fn take_file(&mut self, file: PathBuf, profile: &Profile) -> Option<Request> {
        if is_world(&file) {
            return Some(Request::Open(file));
        }
        self.screen = Screen::Menu(Box::new(Menu::importing(file, profile)));
        None
    }

    pub(super) fn warn_unsaved(&mut self, cause: String) {
        self.screen = Screen::Unsaved(cause);
    }

    pub(super) fn warn_undrawn(&mut self, cause: String) {
        self.screen = Screen::Undrawn(cause);
    }

    pub(super) fn undrawn_cause(&self) -> Option<&str> {
        if let Screen::Undrawn(cause) = &self.screen { Some(cause) } else { None }
    }

    pub(super) fn pace(&self) -> Pace {
        match self.screen {
            Screen::World => Pace::Played,
            Screen::Picker(_) => Pace::Unattended,
            Screen::Menu(_) | Screen::Unsaved(_) | Screen::Undrawn(_) => Pace::Paused,
        }
    }

    /// Whether the next key is to be bound, and must do nothing else.
    pub(super) fn is_listening(&self) -> bool {
        matches!(&self.screen, Screen::Menu(menu) if menu.is_listening())
    }

    /// Runs one frame of the world and of the panels.
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        mut session: Option<&mut Session>,
    ) -> Option<Request> {
        self.frame_seconds += (frame.seconds - self.frame_seconds) * (frame.seconds * 4.0).min(1.0);
        if let Some(session) = &mut session {
            let pace = self.pace();
            let has_switched = !self.is_listening() && self.switch(frame, session);
            // The key that closes a panel is not for the world too.
            session.update(frame, if has_switched { Pace::Unattended } else { pace });
        }
        let request = match (&mut self.screen, session.as_deref_mut()) {
            (Screen::World, Some(session)) => self.over_world(frame, session),
            (Screen::Picker(picker), Some(session)) => {
                pick(picker, frame, session).then_some(Request::Resume)
            }
            (Screen::Menu(menu), session) => menu.show(
                frame.gui,
                Subjects { input: frame.input, profile: frame.profile, session, notices: frame.notices },
            ),
            (Screen::Unsaved(cause), _) => menu::unsaved(frame.gui, cause),
            (Screen::Undrawn(cause), _) => undrawn::show(frame.gui, cause),
            (_, None) => None,
        };
        if let Some(session) = session.filter(|_| self.pace() != Pace::Paused) {
            status::save_failure(frame.gui, &session.sim);
        }
        self.had_popup = frame.gui.memory(egui::Memory::any_popup_open);
        request
    }

    /// Returns whether the input went to another screen, or to cancelling something.
    fn switch(&mut self, frame: &Frame<'_>, session: &mut Session) -> bool {
        let (input, is_editing) = (frame.input, session.editor.is_editing());
        let escapes = !self.had_popup
            && input.any_press().is_some_and(|press| press.trigger == Trigger::Key(KeyCode::Escape));
        match self.screen {
            Screen::World if escapes && (session.editor.is_busy() || !input.key_pressed(KeyCode::Escape)) => {
                return false;
            }
            Screen::World if escapes && !is_editing && session.tools.cancel() => {}
            // Otherwise the mouse would stay trapped in a window that is not in use.
            Screen::World if escapes || (input.focus_lost() && !is_editing) => {
                self.open_menu(Page::Game, frame.profile)
            }
            Screen::World if input.pressed(Action::Picker) && !is_editing => {
                self.screen = Screen::Picker(Picker::default())
            }
            // In a text field, Esc only leaves the field.
            Screen::Menu(_) if !input.key_pressed(KeyCode::Escape) => return false,
            _ if escapes => self.resume(),
            _ => return false,
        }
        true
    }

    fn over_world(&mut self, frame: &mut Frame<'_>, session: &mut Session) -> Option<Request> {
        let (ctx, input, keys) = (frame.gui, frame.input, frame.input.bindings());
        let is_editing = session.editor.is_editing();
        if !is_editing {
            let hotbar = &session.keepsakes.hotbar;
            let mut slots = Slots { icons: &mut session.icons, registry: session.sim.world().registry() };
            hud::crosshair(ctx);
            let mut caption = session.tools.caption(hotbar, keys);
            if session.sim.riding().is_some() && matches!(hotbar.held(), Item::Tool(_)) {
                caption.keys.push((keys.name(Action::Jump), "get off"));
            }
            if let Some(size) = session.editor.held_size() {
                caption.title = format!("{} · {size}", caption.title);
            }
            hud::hotbar(ctx, hotbar, &caption, &mut slots);
        }
        if session.sim.is_busy() {
            status::working(ctx, "Working…");
        } else if session.exporting.is_running() {
            status::working(ctx, &format!("Exporting… {}%", session.exporting.percent()));
        }

        if session.scenery.air_speeds {
            air::legend(ctx, &session.sim, is_editing);
        }
        air::warnings(ctx, &session.sim, &session.camera, session.scenery.air_speeds || is_editing);

        self.shows_statistics ^= input.pressed(Action::Statistics);
        let mut indent = 0.0;
        if self.shows_statistics {
            let Session { sim, renderer, camera, scenery, .. } = session;
            indent = status::statistics(ctx, sim, renderer, camera, scenery.hour, self.frame_seconds) + 6.0;
        }

        let learnt = &mut frame.profile.progress.learnt;
        let shows_keys = self.shows_keys || !(is_editing || learnt.contains(&Lesson::Keys));
        if input.pressed(Action::Help) {
            learnt.insert(Lesson::Keys);
            self.shows_keys = !shows_keys;
        }
        if learnt.contains(&Lesson::Break) && learnt.contains(&Lesson::Place) {
            learnt.insert(Lesson::Keys);
        }
        let mut keys_card = None;
        if shows_keys {
            let rows = if is_editing { help::editing_keys() } else { help::playing_keys(keys) };
            keys_card = Some(help::keys_card(ctx, indent, &rows, keys));
        }
        let wants_meter = wants_gas_meter(session);
        session.gas_meter.show(ctx, &session.sim, session.ticker.seconds(), wants_meter, keys_card);

        if session.sim.attempt().is_some() {
            learnt.insert(Lesson::Challenge);
            return challenge::update(frame, session);
        }
        let is_demo = session.sim.note(DEMO_NOTE).is_some();
        let lesson = help::next_hint(learnt, is_editing, is_demo)?;
        help::hint(ctx, lesson, is_editing, !session.sim.structures().is_empty(), is_demo, keys);
        learnt.extend(input.pressed(Action::SkipHint).then_some(lesson));
        let accepts = lesson == Lesson::Challenge && input.pressed(Action::Challenge);
        accepts.then(|| Request::challenge(0, frame.profile, frame.notices))?
    }
}

/// It also comes up by itself, where the player stands in gas.
fn wants_gas_meter(session: &Session) -> bool {
    let mut goals = session.sim.attempt().into_iter().flat_map(|attempt| &attempt.challenge().goals);
    let is_of_interest = session.scenery.air_speeds || goals.any(|goal| matches!(goal, Goal::Clear { .. }));
    *session.keepsakes.hotbar.held() == Item::Tool(Tool::Smoke)
        || (is_of_interest && !session.sim.gas().is_empty())
}

/// Returns whether the player is done with the picker.
fn pick(picker: &mut Picker, frame: &mut Frame<'_>, session: &mut Session) -> bool {
    let Session { sim, tools, icons, keepsakes, .. } = session;
    let registry = sim.world().registry().clone();
    let mut has_acted = false;
    let held = keepsakes.hotbar.held().clone();
    let has_chosen = picker.show(
        frame.gui,
        frame.input,
        &mut keepsakes.hotbar,
        &mut Slots { icons, registry: &registry },
        |ui, hotbar| {
            has_acted = tools.options(ui, hotbar, sim, frame.profile);
        },
    );
    if *keepsakes.hotbar.held() != held {
        tools.cancel();
    }
    has_chosen || has_acted
}
