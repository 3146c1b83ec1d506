//! The game as a player meets it: the frame loop, and the way from one world to the next.

mod avatar;
mod clock;
mod exporting;
mod hotbar;
mod job;
mod menu;
mod panels;
mod profile;
mod screens;
mod session;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use adit_sim::Sim;
use anyhow::{Context, Result};
use glam::{DVec3, UVec2, Vec2};
use macroquad::input::{get_dropped_files, is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::next_frame;

use self::job::Job;
use self::menu::{Page, Request};
use self::panels::status;
pub(crate) use self::profile::Profile;
use self::profile::world_name;
use self::screens::Screens;
use self::session::{Frame, Pace, Session};
use crate::input::{Action, Input, WindowEvents};
use crate::render::with_backend;
use crate::ui::{Gui, Notices};
use crate::window::{self, WindowOptions};

/// A paused game draws no more often than this, so that it can be left open.
const PAUSED_FRAME: Duration = Duration::from_millis(25);

/// An open world and its file.
pub(crate) type Opened = (PathBuf, Sim);

/// How the game starts.
pub(crate) struct Start {
    /// If it could not be opened, the game says why and offers the list of worlds.
    pub(crate) world: Result<Opened>,
    /// Start flying with the eye here.
    pub(crate) eye: Option<DVec3>,
    /// Start looking at this point.
    pub(crate) target: Option<DVec3>,
    pub(crate) view_distance: Option<u32>,
    pub(crate) size: UVec2,
}

/// Opens the window and plays until the player quits, closes it or interrupts the process.
pub(crate) fn play(profile: Profile, start: Start) -> Result<()> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_interrupted);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed)).context("cannot listen for Ctrl+C")?;
    let options = WindowOptions { title: "Adit".to_owned(), size: start.size, vsync: profile.settings.vsync };
    window::run(options, async move {
        prevent_quit();
        let mut game = Game::new(profile, start)?;
        while !is_interrupted.load(Ordering::Relaxed) && game.frame()? {
            next_frame().await;
        }
        game.close()
    })
}

struct Game {
    events: WindowEvents,
    input: Input,
    gui: Gui,
    notices: Notices,
    profile: Profile,
    screens: Screens,
    session: Option<Session>,
    opening: Job<Result<Opened>>,
    last_frame: Instant,
}

impl Game {
    fn new(profile: Profile, start: Start) -> Result<Self> {
        let mut game = Self {
            events: WindowEvents::new(),
            input: Input::default(),
            gui: with_backend(Gui::new),
            notices: Notices::default(),
            profile,
            screens: Screens::default(),
            session: None,
            opening: Job::default(),
            last_frame: Instant::now(),
        };
        for problem in game.profile.problems() {
            eprintln!("adit: {problem}");
            game.notices.error(problem);
        }
        match start.world {
            Ok(world) => {
                let session = game.enter(world)?;
                session.view_distance = start.view_distance;
                session.move_view(start.eye, start.target)?;
            }
            Err(error) => {
                eprintln!("adit: {error:#}");
                game.notices.error(error);
                game.screens.open_menu(Page::Worlds, &game.profile);
            }
        }
        game.follow_settings();
        Ok(game)
    }

    /// Returns whether the game goes on.
    fn frame(&mut self) -> Result<bool> {
        if self.screens.pace() == Pace::Paused {
            std::thread::sleep(PAUSED_FRAME.saturating_sub(self.last_frame.elapsed()));
        }
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        self.input.advance(self.events.drain(), &self.gui);
        let wants_picture = self.input.pressed(Action::Screenshot) && !self.screens.is_listening();

        let mut request = None;
        with_backend(|backend| {
            self.gui.run(backend, &self.input, |gui| {
                let viewport = Vec2::from(screen_size()).as_uvec2();
                let mut frame = Frame {
                    input: &self.input,
                    gui,
                    profile: &mut self.profile,
                    notices: &mut self.notices,
                    seconds,
                    viewport,
                };
                if self.opening.is_running() {
                    status::working(gui, "Opening the world…");
                } else {
                    request = self.screens.update(&mut frame, self.session.as_mut());
                }
                self.notices.show(gui);
            });
        });
        if let Some(session) = &mut self.session {
            session.draw(&self.profile.settings, &mut self.notices);
        }
        with_backend(|backend| self.gui.draw(backend));

        if let Some(file) = get_dropped_files().into_iter().find_map(|file| file.path) {
            request = self.screens.take_file(file, &self.profile).or(request);
        }
        let request = if is_quit_requested() { Some(Request::Quit) } else { request };
        let goes_on = request.is_none_or(|request| self.answer(request));
        match self.opening.poll() {
            Some(Ok(world)) => _ = self.enter(world)?,
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
        self.follow_settings();
        if wants_picture {
            self.take_screenshot();
        }
        Ok(goes_on)
    }

    /// Returns whether the game goes on.
    fn answer(&mut self, request: Request) -> bool {
        let is_open = |path: &PathBuf| {
            self.session
                .as_ref()
                .is_some_and(|session| path.canonicalize().is_ok_and(|path| path == session.path))
        };
        if self.opening.is_running() && matches!(request, Request::Open(_) | Request::Create(..)) {
            return true;
        }
        match request {
            Request::Resume => self.screens.resume(),
            Request::Open(path) if is_open(&path) => self.screens.resume(),
            Request::Open(path) => self.leave_for(move || Ok((path.clone(), Sim::open(path)?))),
            Request::Create(path, recipe) => {
                self.leave_for(move || Ok((path.clone(), recipe.create(&path)?)))
            }
            Request::Quit => match self.flush() {
                Ok(()) => return false,
                Err(error) => self.screens.warn_unsaved(format!("{error:#}")),
            },
            Request::QuitUnsaved => return false,
        }
        true
    }

    /// Opens another world, if this one can be left without loss.
    fn leave_for(&mut self, open: impl FnOnce() -> Result<Opened> + Send + 'static) {
        match self.flush() {
            Ok(()) => self.opening.start(open),
            Err(error) => self.notices.error(error.context("this world is not saved yet")),
        }
    }

    fn enter(&mut self, (path, sim): Opened) -> Result<&mut Session> {
        let view_distance = self.session.take().and_then(|session| session.view_distance);
        self.profile.remember_world(&path);
        self.screens.resume();
        let session = self.session.insert(Session::new(path, sim)?);
        session.view_distance = view_distance;
        Ok(session)
    }

    /// Hands the settings and the state of the screens to the input and the window.
    fn follow_settings(&mut self) {
        let settings = &self.profile.settings;
        if *self.input.bindings() != settings.keys {
            self.input.set_bindings(settings.keys.clone());
        }
        let pace = self.screens.pace();
        self.gui.scale = settings.interface_scale as f32;
        self.gui.takes_tab = pace == Pace::Paused && !self.screens.is_listening();
        self.gui.has_cursor =
            pace != Pace::Played || self.session.as_ref().is_some_and(|session| session.editor.is_editing());
        self.events.set_grabbed(!self.gui.has_cursor);
        // Not on every frame of a slider's drag.
        if !self.input.is_dragging_panel() {
            self.save_profile();
        }
    }

    fn save_profile(&mut self) {
        for outcome in [self.profile.settings.save(), self.profile.progress.save()] {
            match outcome {
                Ok(Some(moved)) => {
                    self.notices.info(format!("The file that could not be used is now {}", moved.display()))
                }
                Ok(None) => {}
                Err(error) => self.notices.error(error),
            }
        }
    }

    fn take_screenshot(&mut self) {
        let Some(session) = &self.session else { return };
        let path = self.profile.new_screenshot_path(&session.path);
        match path.and_then(|path| session.renderer.screenshot(&path).map(|()| path)) {
            Ok(path) => self.notices.info(format!("Saved {}", path.display())),
            Err(error) => self.notices.error(error),
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.session.as_mut().map_or(Ok(()), Session::flush)
    }

    fn close(mut self) -> Result<()> {
        // A world that is half made must not be left behind.
        self.opening.wait();
        self.save_profile();
        let name = self.session.as_ref().map(|session| world_name(&session.path)).unwrap_or_default();
        self.flush().with_context(|| format!("the latest edits to {name} are lost"))
    }
}
