//! One open world: its simulation, its picture, and the player in it.

mod controls;

use std::path::{Path, PathBuf};

use adit_sim::command::Teleport;
use adit_sim::{Event, Player, Sim, Steering};
use adit_world::{ChunkPos, TerrainKind};
use anyhow::Result;
use glam::{DVec3, IVec3, UVec2};

use super::avatar::{Avatar, Headlamp};
use super::clock::Ticker;
use super::exporting::Exporting;
use super::feedback::Feedback;
use super::hotbar::Hotbar;
use super::keepsakes::Keepsakes;
use super::panels::Icons;
use super::panels::gas::GasMeter;
use super::profile::{Profile, Settings};
use super::tools::Tools;
use crate::editor::{self, DrawTool, Editor};
use crate::exchange::Import;
use crate::input::{Action, Input};
use crate::render::{Camera, Fallback, Overlay, Renderer, Scenery, Verdict, View};
use crate::stderr::complain;
use crate::ui::Notices;

const NOTE_EVERY_SECONDS: f64 = 5.0;
const MOST_DAMAGE_LISTED: usize = 100;

/// What a frame hands to the session.
pub(super) struct Frame<'a> {
    pub(super) input: &'a Input,
    pub(super) gui: &'a egui::Context,
    pub(super) profile: &'a mut Profile,
    pub(super) notices: &'a mut Notices,
    pub(super) seconds: f64,
    pub(super) viewport: UVec2,
}

/// How much of the world runs in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Played,
    /// Time passes, but the input is a panel's.
    Unattended,
    Paused,
}

pub(super) struct Session {
    pub(super) path: PathBuf,
    /// Before `sim`, so that it is dropped, and finishes, while the world file is still open.
    pub(super) exporting: Exporting,
    pub(super) sim: Sim,
    pub(super) renderer: Renderer,
    pub(super) keepsakes: Keepsakes,
    pub(super) tools: Tools,
    pub(super) editor: Editor,
    /// What the editor was last told is in hand.
    draw_tool: Option<DrawTool>,
    pub(super) icons: Icons,
    pub(super) gas_meter: GasMeter,
    /// The saved chunks and records that could not be read.
    pub(super) damage: Vec<String>,
    /// Stands in for the setting, until that is changed.
    pub(super) view_distance: Option<u32>,
    pub(super) camera: Camera,
    pub(super) scenery: Scenery,
    overlay: Overlay,
    avatar: Avatar,
    feedback: Feedback,
    headlamp: Headlamp,
    pub(super) ticker: Ticker,
    next_note: f64,
    fallback: Fallback,
}

impl Session {
    /// Needs the window.
    pub(super) fn new(path: PathBuf, mut sim: Sim) -> Result<Self> {
        crate::exchange::renew_old_imports(&mut sim)?;
        let renderer = Renderer::new(sim.world())?;
        sim.go_live();
        let mut keepsakes = Keepsakes::read(&sim);
        let player = sim.player();
        if keepsakes.start.is_none() && sim.world().terrain().kind() == TerrainKind::Empty {
            sim.set_flying(true);
        }
        if let (None, Some(attempt)) = (keepsakes.start, sim.attempt()) {
            keepsakes.hotbar = Hotbar::for_challenge(attempt.challenge().tools.as_deref());
        }
        keepsakes.start.get_or_insert((player.position(), player.facing()));
        let avatar = Avatar::facing(player.facing());
        Ok(Self {
            path: path.canonicalize().unwrap_or(path),
            camera: avatar.camera(player.eye(1.0), &Settings::default(), UVec2::ONE),
            sim,
            renderer,
            keepsakes,
            avatar,
            feedback: Feedback::default(),
            exporting: Exporting::default(),
            tools: Tools::default(),
            editor: Editor::default(),
            draw_tool: None,
            icons: Icons::default(),
            gas_meter: GasMeter::default(),
            damage: Vec::new(),
            view_distance: None,
            scenery: Scenery::default(),
            overlay: Overlay::default(),
            headlamp: Headlamp::default(),
            ticker: Ticker::default(),
            next_note: 0.0,
            fallback: Fallback::default(),
        })
    }

    pub(super) fn update(&mut self, frame: &mut Frame<'_>, pace: Pace) {
        self.sim.poll();
        let is_editing = self.editor.is_editing();
        self.pass_time(frame, if is_editing && pace == Pace::Played { Pace::Unattended } else { pace });
        self.feedback.advance(&self.sim, &frame.profile.settings, self.scenery.seconds);
        // Behind the menu, edit mode's camera stays where it was.
        if pace == Pace::Played || !is_editing {
            let eye = self.sim.player().eye(self.ticker.fraction());
            self.camera = self.avatar.camera(eye, &frame.profile.settings, frame.viewport);
        }
        self.camera.viewport = frame.viewport;
        self.overlay = Overlay::default();
        if pace == Pace::Played {
            self.switches(frame);
            self.undo_or_redo(frame);
            if is_editing || frame.input.pressed(Action::EditMode) {
                self.tools.interrupt(&mut self.sim);
            } else {
                self.use_tools(frame);
            }
            self.use_editor(frame);
        } else {
            self.interrupt();
        }
        self.headlamp.follow(
            self.sim.world(),
            self.scenery.focus.unwrap_or(self.camera.eye),
            self.scenery.seconds,
        );
        self.scenery.hour = self.keepsakes.day.hour;
        self.scenery.tick_fraction = self.ticker.fraction();
        self.scenery.line_scale = frame.gui.pixels_per_point().max(1.0);
        self.scenery.headlamp = self.headlamp.is_on;
        self.report_events(frame.notices);
        self.feedback.react(self.sim.world(), &mut self.renderer, &frame.profile.settings);
        self.scenery.held = (!self.editor.is_editing())
            .then(|| self.feedback.wield(self.sim.world(), &self.camera, frame.input, &self.keepsakes.hotbar))
            .filter(|_| frame.profile.settings.show_hand);
        if self.scenery.seconds >= self.next_note {
            self.write_note();
        }
    }

    fn pass_time(&mut self, frame: &Frame<'_>, pace: Pace) {
        let seconds = if pace == Pace::Paused { 0.0 } else { frame.seconds };
        let ticks = self.ticker.advance(seconds);
        if pace == Pace::Played {
            self.avatar.control(&mut self.sim, frame.input, &frame.profile.settings, ticks);
        } else {
            self.sim.steer(Steering::default());
        }
        for _ in 0..ticks {
            self.sim.tick();
            self.keepsakes.day.tick();
        }
        self.scenery.seconds += seconds;
    }

    /// Ends a stroke or a drag.
    fn interrupt(&mut self) {
        self.tools.interrupt(&mut self.sim);
        if self.editor.is_dragging() {
            self.editor.interrupt(&mut self.sim);
        }
    }

    fn report_events(&mut self, notices: &mut Notices) {
        match self.exporting.poll() {
            Some(Ok(report)) => notices.info(report),
            Some(Err(error)) => notices.error(error),
            None => {}
        }
        for event in self.sim.take_events() {
            match event {
                Event::Finished(ticket, reply) => {
                    self.tools.report(ticket, &reply, &self.sim, notices);
                    self.feedback.note(&reply);
                    if let Err(error) = reply {
                        notices.error(editor::explain(error, self.sim.structures()));
                    }
                }
                Event::Damaged(error) if self.damage.len() < MOST_DAMAGE_LISTED => {
                    let text = error.to_string();
                    if !self.damage.contains(&text) {
                        complain(&text);
                        notices.error(format!("{text}. It is left as it is; the rest of the world works."));
                        self.damage.push(text);
                    }
                }
                _ => {}
            }
        }
    }

    /// Brings the picture up to date with this frame's edits, and draws it. Gives the reason, once,
    /// if the driver fails even at the low settings.
    pub(super) fn draw(&mut self, settings: &Settings, notices: &mut Notices) -> Option<String> {
        let mut quality = settings.graphics.over(self.renderer.suggested_quality());
        quality.view_distance = self.view_distance.unwrap_or(quality.view_distance);
        let quality = self.fallback.choose(quality);
        let camera = self.feedback.shaken(self.camera, settings);
        let view = View { camera: &camera, scenery: &self.scenery, quality: &quality };
        let changes = self.sim.take_changes();
        self.feedback.listen(&self.sim, &changes.cells, &self.camera);
        self.renderer.update(&mut self.sim, &changes, &view);
        self.renderer.draw(&self.sim, &view, &self.overlay);
        match self.fallback.judge(self.renderer.check())? {
            Verdict::Lowered(report) => {
                complain(&report);
                notices.error(report.lines().next().unwrap_or_default());
                None
            }
            Verdict::Failed(cause) => Some(cause),
        }
    }

    /// Puts the player in the air with their eye at `eye`, and turns them to `target`.
    pub(super) fn move_view(&mut self, eye: Option<DVec3>, target: Option<DVec3>) -> Result<()> {
        if let Some(eye) = eye {
            self.sim.apply(Teleport::new(eye - DVec3::Y * Player::EYE_HEIGHT).flying(true))?;
        }
        if let Some(target) = target {
            self.sim.look(target - self.sim.player().eye(1.0));
            self.avatar = Avatar::facing(self.sim.player().facing());
        }
        Ok(())
    }

    /// Puts a file that has been read into the player's hand.
    pub(super) fn offer(&mut self, name: &str, import: Import) {
        self.editor.leave(&mut self.sim);
        self.tools.offer(name, import);
    }

    /// Places structures where their file has them, which may be far away, and takes the player to see them.
    pub(super) fn place_at_own_coordinates(&mut self, import: &Import) -> Result<()> {
        self.editor.leave(&mut self.sim);
        self.sim.apply(import.command(IVec3::ZERO, 0))?;
        let bounds = import.bounds(IVec3::ZERO);
        let distance = (bounds.min().distance(bounds.max()) * 0.6).clamp(8.0, 90.0);
        let mut eye = bounds.centre() + DVec3::new(0.0, 0.6, 0.8) * distance;
        let column = ChunkPos::containing(eye.as_ivec3());
        if let Some((_, highest)) = self.sim.world().terrain().height_range(column.x, column.z) {
            eye.y = eye.y.max(f64::from(highest) + 4.0);
        }
        self.scenery.x_ray = true;
        self.move_view(Some(eye), Some(bounds.centre()))
    }

    pub(super) fn go_to_start(&mut self) {
        if let Some((feet, facing)) = self.keepsakes.start {
            self.sim.submit(Teleport::new(feet).facing(facing));
            self.avatar = Avatar::facing(facing);
        }
    }

    /// Ends what is under way, and waits until everything is in the world file.
    pub(super) fn flush(&mut self) -> Result<()> {
        self.interrupt();
        self.write_note();
        Ok(self.sim.flush()?)
    }

    /// Ends what is under way, and writes everything to a new world file.
    pub(super) fn save_copy(&mut self, path: &Path) -> Result<()> {
        self.interrupt();
        self.write_note();
        Ok(self.sim.save_copy(path)?)
    }

    fn write_note(&mut self) {
        self.next_note = self.scenery.seconds + NOTE_EVERY_SECONDS;
        self.keepsakes.write(&mut self.sim);
    }
}
