//! The player: a box that walks, swims and flies.

mod collision;
mod entity;
mod movement;
mod record;

use adit_world::CellBox;
use glam::{DVec3, IVec3, dvec3};

pub(crate) use self::entity::{get, get_mut, is_supported, touch};
pub(super) use self::entity::{register, run};
use crate::{Error, Result};

/// The player's body, a component of one entity. Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    position: DVec3,
    previous_position: DVec3,
    velocity: DVec3,
    facing: DVec3,
    /// How far the eye still lags below a step that the feet took at once, now and a tick ago.
    step_lag: [f64; 2],
    is_on_ground: bool,
    is_flying: bool,
    is_swimming: bool,
}

/// What the player is trying to do, a component beside [`Player`]. It holds until it is replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// Which way to go, in world axes. A length of 1 or more is the full pace, and y is ignored.
    pub direction: DVec3,
    /// Jump; in water or flight, rise.
    pub rise: bool,
    /// In water or flight, go down.
    pub sink: bool,
    /// On the ground, go slowly and stop at an edge.
    pub sneak: bool,
    /// Go faster.
    pub sprint: bool,
}

impl Steering {
    /// Towards `direction` at the usual pace.
    pub fn towards(direction: DVec3) -> Self {
        Self { direction, ..Self::default() }
    }
}

impl Player {
    /// Along x and along z.
    pub const WIDTH: f64 = 0.6;
    /// From the feet to the top of the head.
    pub const HEIGHT: f64 = 1.8;
    /// From the feet to the eye.
    pub const EYE_HEIGHT: f64 = 1.62;

    pub(crate) fn new(position: DVec3) -> Self {
        Self {
            position,
            previous_position: position,
            velocity: DVec3::ZERO,
            facing: DVec3::NEG_Z,
            step_lag: [0.0; 2],
            is_on_ground: false,
            is_flying: false,
            is_swimming: false,
        }
    }

    /// The middle of the soles.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// Where to put the camera, `fraction` of the way from the tick before to the last one.
    /// It rises smoothly over a step.
    pub fn eye(&self, fraction: f64) -> DVec3 {
        let [lag, previous_lag] = self.step_lag;
        (self.previous_position - DVec3::Y * previous_lag).lerp(self.position - DVec3::Y * lag, fraction)
            + DVec3::Y * Self::EYE_HEIGHT
    }

    /// In metres a second.
    pub fn velocity(&self) -> DVec3 {
        self.velocity
    }

    /// The unit direction of the view. It is saved, and steers nothing.
    pub fn facing(&self) -> DVec3 {
        self.facing
    }

    /// Whether the feet rest on something.
    pub fn is_on_ground(&self) -> bool {
        self.is_on_ground
    }

    /// Whether gravity is off.
    pub fn is_flying(&self) -> bool {
        self.is_flying
    }

    /// Whether the body is in water above the knees.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// Whether a block in `cell` would be inside the body.
    pub fn overlaps(&self, cell: IVec3) -> bool {
        collision::cells_inside(self.position).contains(cell)
    }

    pub(crate) fn look(&mut self, direction: DVec3) {
        self.facing = direction.normalize_or(self.facing);
    }

    /// Ends a scripted walk where it is, with no coasting into the next command.
    pub(crate) fn halt(&mut self) {
        self.velocity *= DVec3::Y;
    }

    /// Ends a tick at `position`, standing on something that moves.
    pub(crate) fn carry_to(&mut self, position: DVec3) {
        let Self { previous_position, facing, .. } = *self;
        *self = Self { previous_position, facing, is_on_ground: true, ..Self::new(position) };
    }

    pub(crate) fn set_flying(&mut self, is_flying: bool) {
        self.is_flying = is_flying;
        self.velocity.y = 0.0;
    }

    pub(crate) fn teleport(&mut self, at: DVec3, facing: Option<DVec3>, flying: Option<bool>) -> Result<()> {
        if !CellBox::WORLD.contains_point(at) {
            return Err(adit_world::Error::OutOfRange(at).into());
        }
        let facing = facing.map_or(Ok(self.facing), |facing| unit(facing, "facing"))?;
        *self = Self { facing, is_flying: flying.unwrap_or(self.is_flying), ..Self::new(at) };
        Ok(())
    }

    /// The cells that the next tick may touch, with a margin so that they load in time.
    pub(crate) fn surroundings(&self) -> CellBox {
        CellBox::from(self.position.floor().as_ivec3()).grown(8)
    }
}

/// The lowest and highest corner of a body with its feet at `position`.
fn corners(position: DVec3) -> [DVec3; 2] {
    let half = Player::WIDTH / 2.0;
    [position - dvec3(half, 0.0, half), position + dvec3(half, Player::HEIGHT, half)]
}

/// `direction` at length 1, however long or short it is. `field` names it in the error.
pub(crate) fn unit(direction: DVec3, field: &str) -> Result<DVec3> {
    (direction / direction.abs().max_element())
        .try_normalize()
        .ok_or_else(|| Error::BadCommand(format!("{field} is zero, so it points nowhere")))
}
