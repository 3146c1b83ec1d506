//! What a frame shows besides the world itself.

use adit_mesher::structure::StructureId;
use adit_world::Block;
use glam::{DVec3, Quat, Vec3};

/// The time of day and the viewing aids of one frame.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// The time of day, from 0 up to 24. The sun is up from a little before 6 until just after 18.
    pub hour: f64,
    /// Seconds since the start. It moves water, clouds, arrows, fans and particles.
    pub seconds: f64,
    /// How far the frame lies between the last tick but one (0) and the last (1).
    pub tick_fraction: f64,
    pub headlamp: bool,
    /// The player's hand, if it shows.
    pub held: Option<Held>,
    /// Structures show through rock.
    pub x_ray: bool,
    /// Cells with this y or more are not drawn.
    pub cutaway: Option<i32>,
    /// The point round which the world is loaded and fog clears, if it is not the eye: an orbit's pivot.
    pub focus: Option<DVec3>,
    pub selected: Vec<StructureId>,
    pub hovered: Option<StructureId>,
    /// Cylinders show their edges in black.
    pub wireframe: bool,
    /// Laneways are coloured by the speed of their air.
    pub air_speeds: bool,
    /// How much wider than their pens lines are drawn, on a dense screen.
    pub line_scale: f32,
}

/// Boxes that are drawn at the lower right of the picture.
#[derive(Clone, Debug)]
pub struct Held {
    pub boxes: Vec<HeldBox>,
    /// Metres from where the grip rests: to the right, up, and towards the eye.
    pub shift: Vec3,
    /// Its turn about the grip.
    pub turn: Quat,
}

/// In metres from the grip.
#[derive(Clone, Debug)]
pub struct HeldBox {
    pub centre: Vec3,
    pub size: Vec3,
    pub turn: Quat,
    pub skin: Skin,
}

/// What covers a box. A block need not be in any registry.
#[derive(Clone, Debug)]
pub enum Skin {
    Color([u8; 3]),
    Block(Block),
}

impl Default for Scenery {
    fn default() -> Self {
        Self {
            hour: 12.0,
            seconds: 0.0,
            tick_fraction: 1.0,
            headlamp: false,
            held: None,
            x_ray: false,
            cutaway: None,
            focus: None,
            selected: Vec::new(),
            hovered: None,
            wireframe: false,
            air_speeds: false,
            line_scale: 1.0,
        }
    }
}
