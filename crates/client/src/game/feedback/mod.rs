//! What the player sees, hears and feels of their own doings. None of it is part of the simulation.

mod gait;
mod hand;
mod shake;

use adit_sim::{Reply, Sim};
use adit_world::{Block, BlockId, CellBox, Shape, Sound, World};
use glam::DVec3;

use self::gait::Gait;
use self::hand::Hand;
use self::shake::Shake;
use super::hotbar::Hotbar;
use super::profile::Settings;
use super::tools::Deed;
use crate::input::{Action, Input};
use crate::render::{Camera, Held, Renderer};
use crate::sound::{Cue, Ear, Effect, Soundscape, block_at};

/// A tool that edits in every frame sounds no more often than this, in seconds.
const STROKE_INTERVAL: f64 = 0.14;
/// However far a tool works, it sounds as if from no more than this many metres.
const STROKE_EARSHOT: f64 = 16.0;

#[derive(Default)]
pub(super) struct Feedback {
    soundscape: Soundscape,
    gait: Gait,
    hand: Hand,
    shake: Shake,
    /// The world's time, which stands still behind the menu.
    seconds: f64,
    is_paused: bool,
    /// The deed that waits for its reply, and the one that has had it.
    expected: Option<Deed>,
    done: Option<Deed>,
    /// A command has changed blocks in this frame.
    has_edited: bool,
    next_stroke: f64,
}

impl Feedback {
    /// Starts a frame at the world's time `seconds`, after its ticks.
    pub(super) fn advance(&mut self, sim: &Sim, settings: &Settings, seconds: f64) {
        let elapsed = seconds - std::mem::replace(&mut self.seconds, seconds);
        self.is_paused = elapsed == 0.0;
        self.has_edited = false;
        self.soundscape.set_volume(settings.volume as f32);
        if let Some(cue) = self.gait.advance(sim, elapsed) {
            self.soundscape.play(cue);
        }
    }

    /// Takes note of what a tool has asked of the sim, which may yet refuse it or take its time.
    pub(super) fn expect(&mut self, deed: Deed) {
        self.expected = Some(deed);
    }

    /// Takes note of what a command has answered.
    pub(super) fn note(&mut self, reply: &adit_sim::Result<Reply>) {
        self.done = self.expected.take().filter(|_| reply.is_ok()).or(self.done);
        self.has_edited |= matches!(reply, Ok(Reply::Edited { changed: 1.., .. }));
    }

    /// Shows and sounds the deed that has been done.
    pub(super) fn react(&mut self, world: &World, renderer: &mut Renderer, settings: &Settings) {
        let Some(deed) = self.done.take() else { return };
        let cue = match deed {
            Deed::Broke(cell, block) => {
                renderer.break_block(world, cell, block);
                Cue::new(Effect::Dig(sound_of(world, block))).at(cell.as_dvec3() + 0.5)
            }
            // It sounds as any stroke does.
            Deed::Placed => return,
            Deed::Swung { at, opens: true } => Cue::new(Effect::DoorOpening).at(at),
            Deed::Swung { at, opens: false } => Cue::new(Effect::DoorClosing).at(at),
            Deed::Switched => Cue::new(Effect::Switch),
            Deed::Blasted { centre, radius } => {
                renderer.blast(world, centre, radius, self.seconds, settings.blast_flash);
                self.shake = Shake::new(centre, radius, self.seconds);
                let size = (radius / 2.4) as f32;
                Cue::new(Effect::Blast).at(centre).level(size.powf(0.3)).pitch(size.powf(-0.2))
            }
        };
        self.strike(cue);
    }

    /// Sounds the work of whatever is in hand, and gives the hand to draw. Call it after the tools have worked.
    pub(super) fn wield(&mut self, world: &World, camera: &Camera, input: &Input, hotbar: &Hotbar) -> Held {
        let is_used = |button| input.pressed(button) || input.held(button);
        if self.has_edited
            && self.seconds >= self.next_stroke
            && (is_used(Action::Break) || is_used(Action::Place))
        {
            let hit = world.raycast(camera.eye, camera.forward(), 120.0, Block::is_solid).ok().flatten();
            let sound = hit.map_or(Sound::Stone, |hit| sound_of(world, hit.block));
            let metres = hit.map_or(STROKE_EARSHOT, |hit| hit.distance.min(STROKE_EARSHOT));
            let cue = if is_used(Action::Break) {
                Cue::new(Effect::Dig(sound)).pitch(0.8)
            } else {
                Cue::new(Effect::Step(sound)).pitch(0.8).level(2.2)
            };
            self.strike(cue.at(camera.eye + camera.forward() * metres));
        }
        self.hand.hold(hotbar.held(), world.registry(), self.seconds);
        self.hand.pose(self.gait.sway(), self.seconds)
    }

    /// Hears the world from the player's eyes, turned as `camera` is. `changes` are this frame's.
    pub(super) fn listen(&mut self, sim: &Sim, changes: &[CellBox], camera: &Camera) {
        if self.is_paused {
            return self.soundscape.hush();
        }
        let position = sim.player().eye(1.0);
        let ear = Ear { position, right: camera.right(), is_submerged: is_water(sim.world(), position) };
        self.soundscape.follow(sim, changes, ear, self.seconds);
    }

    /// The camera to draw with. Tools aim with the steady one.
    pub(super) fn shaken(&self, camera: Camera, settings: &Settings) -> Camera {
        if settings.blast_shake { self.shake.apply(camera, self.seconds) } else { camera }
    }

    fn strike(&mut self, cue: Cue) {
        self.soundscape.play(cue);
        self.hand.swing(self.seconds);
        self.next_stroke = self.seconds + STROKE_INTERVAL;
    }
}

fn sound_of(world: &World, block: BlockId) -> Sound {
    world.registry().block(block).sound()
}

fn is_water(world: &World, point: DVec3) -> bool {
    block_at(world, point.floor().as_ivec3())
        .is_some_and(|id| world.registry().block(id).shape() == Shape::Liquid)
}
