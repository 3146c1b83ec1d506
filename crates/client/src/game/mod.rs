//! The game as a player meets it: the frame loop, and the way from one world to the next.

mod avatar;
mod challenge;
mod clock;
mod exporting;
mod feedback;
mod hotbar;
mod keepsakes;
mod menu;
mod panels;
mod placement;
mod profile;
mod request;
mod screens;
mod screenshots;
mod session;
mod tools;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use adit_sim::{Sim, Task};
use anyhow::{Result, bail};
use glam::{DVec3, UVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::next_frame;

use self::menu::Page;
use self::panels::status;
pub(crate) use self::profile::Profile;
use self::profile::world_name;
use self::request::Request;
use self::screens::Screens;
use self::screenshots::Screenshots;
use self::session::{Frame, Pace, Session};
use crate::input::{Action, Input};
use crate::interrupt;
use crate::render::{take_gl_error, with_backend};
use crate::stderr::complain;
use crate::ui::{Gui, Notices};
use crate::window::{self, Desktop, WindowOptions};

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
    /// `None` is the window as it was left.
    pub(crate) size: Option<UVec2>,
}

/// Opens the window and plays until the player quits, closes it or interrupts the process.
pub(crate) fn play(profile: Profile, start: Start) -> Result<()> {
    interrupt::defer();
    let title = Desktop::opening_title();
    let size = start.size.unwrap_or_else(|| placement::opening_size(&profile.progress));
    let options = WindowOptions { title: title.clone(), size, vsync: profile.settings.vsync };
    window::run(options, async move {
        prevent_quit();
        let mut desktop = Desktop::attach(&title)?;
        if start.size.is_none() {
            placement::restore(&mut desktop, &profile.progress)?;
        }
        let mut game = Game::new(desktop, profile, start)?;
        let played = game.run().await;
        game.close().and(played)
    })
}

struct Game {
    desktop: Desktop,
    input: Input,
    gui: Gui,
    notices: Notices,
    profile: Profile,
    screens: Screens,
    session: Option<Session>,
    opening: Task<Result<Opened>>,
    screenshots: Screenshots,
    last_frame: Instant,
}

impl Game {
    fn new(desktop: Desktop, profile: Profile, start: Start) -> Result<Self> {
        let mut game = Self {
            desktop,
            input: Input::default(),
            gui: with_backend(Gui::new),
            notices: Notices::default(),
            profile,
            screens: Screens::default(),
            session: None,
            opening: Task::default(),
            screenshots: Screenshots::default(),
            last_frame: Instant::now(),
        };
        for problem in game.profile.problems() {
            complain(problem);
            game.notices.error(problem);
        }
        match start.world {
            Ok(world) => {
                let session = game.enter(world)?;
                session.view_distance = start.view_distance;
                session.move_view(start.eye, start.target)?;
            }
            Err(error) => {
                complain(&error);
                game.notices.error(error);
                game.screens.open_menu(Page::Worlds, &game.profile);
            }
        }
        game.follow_settings()?;
        Ok(game)
    }

    async fn run(&mut self) -> Result<()> {
        while !interrupt::is_requested() && self.frame()? {
            next_frame().await;
        }
        Ok(())
    }

    /// Returns whether the game goes on.
    fn frame(&mut self) -> Result<bool> {
        if self.screens.pace() == Pace::Paused {
            std::thread::sleep(PAUSED_FRAME.saturating_sub(self.last_frame.elapsed()));
        }
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let events = self.desktop.drain()?;
        self.input.set_bindings(self.profile.settings.keys.on(self.desktop.layout()));
        self.input.advance(events, &self.gui);
        let [wants_picture, switches_fullscreen] = [Action::Screenshot, Action::Fullscreen]
            .map(|action| self.input.pressed(action) && !self.screens.is_listening());
        if switches_fullscreen {
            placement::switch_fullscreen(&mut self.desktop, &mut self.profile.progress)?;
        }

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
        self.draw()?;

        if let Some(file) = self.desktop.take_dropped_file() {
            request = self.screens.take_file(file, &self.profile).or(request);
        }
        let request = if is_quit_requested() { Some(Request::Quit) } else { request };
        let goes_on = request.is_none_or(|request| self.answer(request));
        self.follow_settings()?;
        if wants_picture
            && let Some(session) = &self.session
            && let Err(error) = self.screenshots.take(session, &self.profile)
        {
            self.notices.error(error);
        }
        self.screenshots.report(&mut self.notices);
        // After the picture, since a world that is entered now has no frame yet.
        match self.opening.poll() {
            Some(Ok(world)) => _ = self.enter(world)?,
            Some(Err(error)) => self.notices.error(error),
            None => {}
        }
        Ok(goes_on)
    }

    /// Fails if the driver can draw neither the world nor the panel that says so.
    fn draw(&mut self) -> Result<()> {
        let session = self.session.as_mut();
        let failure = session.and_then(|session| session.draw(&self.profile.settings, &mut self.notices));
        with_backend(|backend| self.gui.draw(backend));
        if let Some(cause) = self.screens.undrawn_cause()
            && take_gl_error().is_some()
        {
            bail!("{cause}");
        }
        if let Some(cause) = failure {
            complain(&cause);
            self.screens.warn_undrawn(cause);
        }
        Ok(())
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
            Request::SaveCopy => self.screens.open_menu(Page::Copy, &self.profile),
            Request::MoveTo(path) => self.opening = Task::spawn(move || Ok((path.clone(), Sim::open(path)?))),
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
            Ok(()) => self.opening = Task::spawn(open),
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

    /// Hands the settings and the state of the screens to the panels and the window.
    fn follow_settings(&mut self) -> Result<()> {
        let settings = &self.profile.settings;
        let pace = self.screens.pace();
        self.gui.scale = settings.interface_scale as f32;
        self.gui.takes_tab = pace == Pace::Paused && !self.screens.is_listening();
        self.gui.has_cursor =
            pace != Pace::Played || self.session.as_ref().is_some_and(|session| session.editor.is_editing());
        self.desktop.set_grabbed(!self.gui.has_cursor)?;
        // Not on every frame of a slider's drag.
        if !self.input.is_dragging_panel() {
            self.save_profile();
        }
        Ok(())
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

    fn flush(&mut self) -> Result<()> {
        self.session.as_mut().map_or(Ok(()), Session::flush)
    }

    fn close(mut self) -> Result<()> {
        // A world that is half made must not be left behind.
        self.opening.wait();
        placement::remember(&self.desktop, &mut self.profile.progress);
        self.save_profile();
        let Some(session) = &mut self.session else { return Ok(()) };
        let Err(cause) = session.flush() else { return Ok(()) };
        let name = world_name(&session.path);
        // After a signal, nobody can be asked where they should go.
        if interrupt::is_requested()
            && let Ok(copy) = self.profile.new_world_path(&format!("{name} rescued"))
            && session.save_copy(&copy).is_ok()
        {
            return Err(cause.context(format!("the latest edits to {name} are only in {}", copy.display())));
        }
        Err(cause.context(format!("the latest edits to {name} are lost")))
    }
}
