//! The moving state of a cable.

use glam::{DMat3, DVec3};

use super::catenary::{hang, spread_slack};
use super::component::Cable;
use super::solver::{Load, Springs, outer};
use crate::structure::bounds::Bounds;
use crate::structure::error::{Result, StructureError};
use crate::structure::query::Contact;

const GRAVITY: f64 = 9.81;
const TICKS_PER_SECOND: u32 = 60;
const SUBSTEPS: u32 = 2;
const STEP: f64 = 1.0 / (TICKS_PER_SECOND * SUBSTEPS) as f64;
/// The tension that would double a link's length, in weights of the whole cable.
const STRENGTH: f64 = 1e8;
/// The share of its speed that a cable loses in a second, when it has just been disturbed.
const AIR_DRAG: f64 = 0.9;
/// Friction, as the extra mass of a joint that touches something.
const GRIP: f64 = 100.0;
/// A joint within this distance of a surface, in metres, rests on it.
const RESTING_GAP: f64 = 1e-3;
/// A thicker cable collides as one of this radius, which bounds the cells to test.
const LARGEST_JOINT: f64 = 1.0;
/// A cable sleeps when no joint has been faster than this, in m/s, for half a second.
const STILL_SPEED: f64 = 2e-3;
/// A cable that is wedged so that it cannot settle sleeps after this many ticks.
const LONGEST_WAKE: u32 = 40 * TICKS_PER_SECOND;

/// The joints of a [`Cable`] as point masses, with its links as stiff springs between them.
///
/// Obstacles are a function from a joint's box and its motion to what stops it. For a box that
/// starts inside something solid, it gives a [`Contact`] with a zero normal.
#[derive(Clone, Debug, PartialEq)]
pub struct CableChain {
    cable: Cable,
    /// Measured from the cable's start.
    joints: Vec<DVec3>,
    /// Metres in each substep.
    velocities: Vec<DVec3>,
    /// The normal of what each joint rests on.
    supports: Vec<Option<DVec3>>,
    tensions: Vec<f64>,
    ticks_awake: u32,
    ticks_still: u32,
}

impl CableChain {
    /// A cable that hangs in its catenary, or lies on what is in the way. It starts awake.
    ///
    /// # Errors
    /// If a field of the cable is out of range, or it is shorter than the gap between its ends.
    pub fn new(cable: &Cable, obstacles: impl Fn(Bounds, DVec3) -> Option<Contact>) -> Result<Self> {
        cable.check()?;
        let mut chain = Self::at_rest(cable, hang(cable));
        chain.drape(&obstacles);
        Ok(chain)
    }

    /// A cable as it was left, with `joints` from [`CableChain::points`]. It starts awake.
    ///
    /// # Errors
    /// As for [`CableChain::new`], and if the joints are not those of this cable.
    pub fn from_points(cable: &Cable, joints: &[DVec3]) -> Result<Self> {
        cable.check()?;
        let is_near = |joint: &DVec3| joint.distance(cable.start) <= 2.0 * cable.length;
        if joints.len() != cable.links as usize + 1 || !joints.iter().all(is_near) {
            return Err(StructureError::invalid("links", "do not match the joints that were given"));
        }
        Ok(Self::at_rest(cable, joints.iter().map(|&joint| joint - cable.start).collect()))
    }

    fn at_rest(cable: &Cable, joints: Vec<DVec3>) -> Self {
        let count = joints.len();
        let (velocities, supports, tensions) =
            (vec![DVec3::ZERO; count], vec![None; count], vec![0.0; count - 1]);
        Self { cable: cable.clone(), joints, velocities, supports, tensions, ticks_awake: 0, ticks_still: 0 }
    }

    /// The joints in world metres, from the start to the end.
    pub fn points(&self) -> Vec<DVec3> {
        self.joints.iter().map(|&joint| self.cable.start + joint).collect()
    }

    /// Whether it has come to rest, so that further ticks would change nothing that shows.
    pub fn is_asleep(&self) -> bool {
        self.ticks_still >= TICKS_PER_SECOND / 2 || self.ticks_awake >= LONGEST_WAKE
    }

    /// Marks it as at rest, as when it is read back from a save.
    pub fn sleep(&mut self) {
        self.ticks_still = TICKS_PER_SECOND;
    }

    /// Sets it going again, as when the ground under it changes.
    pub fn wake(&mut self) {
        (self.ticks_awake, self.ticks_still) = (0, 0);
    }

    /// Takes the changed fields of its cable, and wakes. An end that moves a little drags the chain
    /// after it, which then swings; after a larger change it is hung anew.
    ///
    /// # Errors
    /// As for [`CableChain::new`]; the chain is then unchanged.
    pub fn follow(
        &mut self,
        cable: &Cable,
        obstacles: impl Fn(Bounds, DVec3) -> Option<Contact>,
    ) -> Result<()> {
        cable.check()?;
        let old = std::mem::replace(&mut self.cable, cable.clone());
        let jump =
            old.start.distance(cable.start) + old.end.distance(cable.end) + (old.length - cable.length).abs();
        self.wake();
        if old.links != cable.links || jump > cable.length / 4.0 || !self.pull_to_ends(old.start, &obstacles)
        {
            *self = Self::new(cable, obstacles)?;
        }
        Ok(())
    }

    /// Advances it by a sixtieth of a second.
    pub fn tick(&mut self, obstacles: impl Fn(Bounds, DVec3) -> Option<Contact>) {
        for _ in 0..SUBSTEPS {
            self.substep(&obstacles);
        }
        if !self.keeps_its_length(0.5) {
            *self = Self { ticks_awake: self.ticks_awake, ..Self::at_rest(&self.cable, hang(&self.cable)) };
            self.drape(&obstacles);
        }
        let is_still = self.velocities.iter().all(|velocity| velocity.length() < STILL_SPEED * STEP);
        self.ticks_still = if is_still { self.ticks_still + 1 } else { 0 };
        self.ticks_awake += 1;
    }

    fn springs(&self) -> Springs {
        let links = f64::from(self.cable.links);
        let rest_length = self.cable.length / links;
        Springs { rest_length, stiffness: STRENGTH * links * GRAVITY * STEP * STEP / rest_length }
    }

    /// Whether the links are within a share of their length in all, and none is NaN.
    fn keeps_its_length(&self, tolerance: f64) -> bool {
        let rest = self.springs().rest_length;
        let error: f64 = self.joints.array_windows().map(|[a, b]| (a.distance(*b) - rest).abs()).sum();
        error <= tolerance * self.cable.length
    }

    fn box_at(&self, joint: DVec3) -> Bounds {
        Bounds::around([self.cable.start + joint]).grown(self.cable.radius.min(LARGEST_JOINT))
    }

    /// Lowers each joint from the chord to its place, as far as the obstacles let it go.
    fn drape(&mut self, obstacles: &impl Fn(Bounds, DVec3) -> Option<Contact>) {
        let last = self.joints.len() - 1;
        let mut grounded = vec![false; last + 1];
        for (i, is_grounded) in grounded.iter_mut().enumerate().take(last).skip(1) {
            let from = self.cable.above(self.joints[i]) + DVec3::Y * (self.cable.radius + RESTING_GAP);
            if let Some(contact) = obstacles(self.box_at(from), self.joints[i] - from) {
                self.joints[i] = from.lerp(self.joints[i], contact.fraction);
                (*is_grounded, self.supports[i]) = (true, Some(contact.normal));
            }
        }
        if grounded.contains(&true) {
            self.joints = spread_slack(&self.joints, &grounded, self.cable.length);
        }
        let draped = self.joints.clone();
        self.restore_lengths();
        if !self.keeps_its_length(1e-3) {
            self.joints = draped;
            return;
        }
        (1..last).for_each(|i| self.move_joint(i, draped[i], self.joints[i] - draped[i], obstacles));
    }

    /// Moves the joints as little as the new ends allow. False if that leaves no sound chain.
    fn pull_to_ends(
        &mut self,
        old_start: DVec3,
        obstacles: &impl Fn(Bounds, DVec3) -> Option<Contact>,
    ) -> bool {
        let (shift, last) = (old_start - self.cable.start, self.joints.len() - 1);
        let before: Vec<_> = self.joints.iter().map(|&joint| joint + shift).collect();
        let (start_moved, end_moved) = (-shift, self.cable.end - self.cable.start - before[last]);
        for (i, joint) in self.joints.iter_mut().enumerate() {
            let share = i as f64 / last as f64;
            *joint = before[i] + start_moved * (1.0 - share) * (1.0 - share) + end_moved * share * share;
        }
        self.restore_lengths();
        if !self.keeps_its_length(1e-3) {
            return false;
        }
        (1..last).for_each(|i| self.move_joint(i, before[i], self.joints[i] - before[i], obstacles));
        self.keeps_its_length(0.02)
    }

    /// Gives every link its length without setting anything moving.
    fn restore_lengths(&mut self) {
        const ITERATIONS: usize = 16;
        let mut tensions = vec![0.0; self.tensions.len()];
        for _ in 0..ITERATIONS {
            let load = |i: usize| Load { weight: self.weight(i), pull: DVec3::ZERO };
            let moves = self.springs().relax(&self.joints, &mut tensions, load);
            self.joints.iter_mut().zip(&moves).for_each(|(joint, moved)| *joint += moved);
            if moves.iter().all(|moved| moved.length() < 1e-7) {
                break;
            }
        }
    }

    fn weight(&self, joint: usize) -> DMat3 {
        self.supports[joint]
            .map_or(DMat3::IDENTITY, |normal| DMat3::IDENTITY * GRIP + outer(normal) * GRIP * GRIP)
    }

    /// The share of its speed that it loses in a second. That grows the longer it swings, up to the
    /// drag that stops its slowest swing soonest.
    fn drag(&self) -> f64 {
        let seconds = f64::from(self.ticks_awake) / f64::from(TICKS_PER_SECOND);
        let slack = self.cable.length * self.cable.length - self.cable.start.distance_squared(self.cable.end);
        let pendulum = slack.max(1e-6).sqrt() / 2.0;
        (AIR_DRAG + seconds * seconds / 50.0).min(1.8 * (GRAVITY / pendulum).sqrt())
    }

    fn substep(&mut self, obstacles: &impl Fn(Bounds, DVec3) -> Option<Contact>) {
        const ITERATIONS: usize = 2;
        let kept = 1.0 / (1.0 + self.drag() * STEP);
        let fall = DVec3::NEG_Y * GRAVITY * STEP * STEP;

        let (mut joints, mut tensions) = (self.joints.clone(), std::mem::take(&mut self.tensions));
        for _ in 0..ITERATIONS {
            let moves = self.springs().relax(&joints, &mut tensions, |i| {
                let weight = self.weight(i);
                Load {
                    weight,
                    pull: self.velocities[i] * kept + fall - weight * (joints[i] - self.joints[i]),
                }
            });
            joints.iter_mut().zip(moves).for_each(|(joint, moved)| *joint += moved);
        }
        self.tensions = tensions;
        for (i, &wanted) in joints.iter().enumerate().take(joints.len() - 1).skip(1) {
            let from = self.joints[i];
            if !wanted.is_finite() || wanted.distance(from) > self.cable.length {
                return self.joints.fill(DVec3::NAN);
            }
            self.move_joint(i, from, wanted - from, obstacles);
            self.velocities[i] = if self.supports[i].is_some() { DVec3::ZERO } else { self.joints[i] - from };
        }
    }

    /// Moves a joint until something stops it, and notes what it then rests on.
    fn move_joint(
        &mut self,
        i: usize,
        from: DVec3,
        mut motion: DVec3,
        obstacles: &impl Fn(Bounds, DVec3) -> Option<Contact>,
    ) {
        let pressed = self.supports[i].filter(|&normal| normal != DVec3::ZERO && motion.dot(normal) <= 0.0);
        if let Some(normal) = pressed {
            motion = motion.reject_from_normalized(normal);
        }
        let contact = obstacles(self.box_at(from), motion);
        // A buried joint creeps where the chain pulls it, but does not sink.
        let buried = contact.is_some_and(|contact| contact.normal == DVec3::ZERO);
        self.joints[i] = from
            + if buried {
                motion.with_y(motion.y.max(0.0))
            } else {
                motion * contact.map_or(1.0, |c| c.fraction)
            };
        let beneath = || obstacles(self.box_at(self.joints[i]), -pressed? * RESTING_GAP);
        self.supports[i] = contact.or_else(beneath).map(|contact| contact.normal);
    }
}
