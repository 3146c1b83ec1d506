//! The hand: what it holds, and how it moves.

use std::f32::consts::PI;

use adit_world::{Block, Part, Registry, Shape};
use glam::{Quat, Vec2, Vec3, vec3};

use crate::game::hotbar::{Item, Tool};
use crate::render::{Held, HeldBox, Skin, display_boxes};

const SWING_SECONDS: f64 = 0.2;
/// A new item comes up from below in this time.
const RAISE_SECONDS: f64 = 0.18;

const LEATHER: [u8; 3] = [196, 150, 96];
const ORANGE: [u8; 3] = [236, 112, 28];
const SILVER: [u8; 3] = [206, 210, 214];
const STEEL: [u8; 3] = [126, 134, 146];
const ASH: [u8; 3] = [150, 108, 64];
const RED: [u8; 3] = [200, 48, 40];
const BLACK: [u8; 3] = [44, 42, 44];

#[derive(Default)]
pub(super) struct Hand {
    item: Option<Item>,
    boxes: Vec<HeldBox>,
    /// The times at which the swing and the rise end.
    swung: f64,
    raised: f64,
}

impl Hand {
    pub fn hold(&mut self, item: &Item, registry: &Registry, seconds: f64) {
        if self.item.as_ref() == Some(item) {
            return;
        }
        if self.item.replace(item.clone()).is_some() {
            self.raised = seconds + RAISE_SECONDS;
        }
        self.boxes = arm();
        self.boxes.extend(match item {
            Item::Block(name) => block(name, registry),
            Item::Tool(Tool::Brush(_)) => pick(),
            Item::Tool(Tool::Land(_)) => shovel(),
            Item::Tool(Tool::Blast) => charge(),
            Item::Tool(Tool::Smoke) => smoke_tube(),
            Item::Tool(_) => staff(),
        });
    }

    pub fn swing(&mut self, seconds: f64) {
        self.swung = seconds + SWING_SECONDS;
    }

    /// `sway` is the gait's.
    pub fn pose(&self, sway: Vec2, seconds: f64) -> Held {
        let left = |end: f64, length: f64| ((end - seconds) / length).clamp(0.0, 1.0) as f32;
        // It strikes fast, and comes back slowly.
        let swing = (left(self.swung, SWING_SECONDS).powi(2) * PI).sin();
        let lowered = left(self.raised, RAISE_SECONDS).powi(2);
        Held {
            boxes: self.boxes.clone(),
            shift: (sway * 0.018).extend(0.0) + vec3(-0.12, 0.04, -0.1) * swing - Vec3::Y * 0.4 * lowered,
            turn: Quat::from_rotation_y(0.3 * swing) * Quat::from_rotation_x(-0.6 * swing),
        }
    }
}

/// A box of one colour, in centimetres.
fn piece(centre: [f32; 3], size: [f32; 3], color: [u8; 3]) -> HeldBox {
    let [centre, size] = [centre, size].map(|lengths| Vec3::from(lengths) / 100.0);
    HeldBox { centre, size, turn: Quat::IDENTITY, skin: Skin::Color(color) }
}

/// Turns boxes together about the grip: first forward, then to the left. Angles are radians.
fn tilted(boxes: impl IntoIterator<Item = HeldBox>, forward: f32, left: f32) -> Vec<HeldBox> {
    let turn = Quat::from_rotation_y(left) * Quat::from_rotation_x(-forward);
    let tilt = |part: HeldBox| HeldBox { centre: turn * part.centre, turn: turn * part.turn, ..part };
    boxes.into_iter().map(tilt).collect()
}

/// A glove, and a sleeve with a reflective band.
fn arm() -> Vec<HeldBox> {
    let pieces = [
        piece([0.0, 0.0, 1.0], [9.0, 9.0, 11.0], LEATHER),
        piece([-4.5, 3.0, -0.5], [3.0, 3.5, 7.0], LEATHER),
        piece([0.0, 0.0, 21.0], [10.5, 10.5, 30.0], ORANGE),
        piece([0.0, 0.0, 11.0], [11.0, 11.0, 3.0], SILVER),
    ];
    tilted(pieces, -0.35, 0.4)
}

fn block(name: &str, registry: &Registry) -> Vec<HeldBox> {
    // A block joins the world's registry only when it is first placed.
    let Ok(block) = registry.describe(name) else { return Vec::new() };
    let on_glove = |min: Vec3, max: Vec3, scale: f32, block: Block| HeldBox {
        centre: (min.midpoint(max) - vec3(0.5, 0.0, 0.5)) * scale + vec3(-0.01, 0.035, -0.01),
        size: (max - min) * scale,
        turn: Quat::IDENTITY,
        skin: Skin::Block(block),
    };
    let boxes = if block.is_shaped() {
        // A door is twice as high as the rest, and a torch half.
        let boxes = display_boxes(registry, &block);
        let scale = 0.2 / boxes.iter().fold(0.7, |height, ([_, max], _)| max.y.max(height));
        let made_of = |part: Part| part.block().unwrap_or_else(|| block.clone());
        boxes.into_iter().map(|([min, max], part)| on_glove(min, max, scale, made_of(part))).collect()
    } else if block.shape() == Shape::Cross {
        vec![on_glove(vec3(0.0, 0.0, 0.5), vec3(1.0, 1.0, 0.501), 0.24, block)]
    } else {
        vec![on_glove(Vec3::ZERO, Vec3::ONE, 0.17, block)]
    };
    tilted(boxes, -0.25, 0.15)
}

fn pick() -> Vec<HeldBox> {
    let mut pieces =
        vec![piece([0.0, 11.0, 0.0], [3.0, 44.0, 3.5], ASH), piece([0.0, 31.0, 0.0], [4.4, 5.0, 9.0], STEEL)];
    for side in [-1.0, 1.0] {
        for (reach, drop, girth) in [(8.0, 0.7, 3.4), (14.5, 2.6, 2.0)] {
            let prong = piece([0.0, 31.0 - drop, side * reach], [girth, girth, 8.0], STEEL);
            pieces.push(HeldBox { turn: Quat::from_rotation_x(side * reach / 40.0), ..prong });
        }
    }
    tilted(pieces, 0.2, 0.5)
}

fn shovel() -> Vec<HeldBox> {
    let pieces = [
        piece([0.0, 6.0, 0.0], [3.0, 34.0, 3.0], ASH),
        piece([0.0, 29.0, 0.0], [13.0, 13.0, 1.0], STEEL),
        piece([0.0, 37.0, 0.0], [8.0, 3.0, 1.0], STEEL),
    ];
    tilted(pieces, 0.45, 0.4)
}

/// Three sticks, taped together, and their fuse.
fn charge() -> Vec<HeldBox> {
    let sticks =
        [(-2.1, 1.2), (2.1, 1.2), (0.0, -2.4)].map(|(x, z)| piece([x, 9.0, z], [3.8, 24.0, 3.8], RED));
    let rest =
        [piece([0.0, 14.0, -0.5], [8.4, 2.5, 7.9], BLACK), piece([0.0, 24.0, 0.0], [0.7, 8.0, 0.7], SILVER)];
    tilted(sticks.into_iter().chain(rest), 0.15, 0.2)
}

/// A glass tube on a rubber bulb.
fn smoke_tube() -> Vec<HeldBox> {
    let pieces =
        [piece([0.0, 7.0, 0.0], [6.0, 9.0, 6.0], BLACK), piece([0.0, 19.0, 0.0], [1.6, 16.0, 1.6], SILVER)];
    tilted(pieces, 0.6, 0.4)
}

/// A surveyor's, in red and white.
fn staff() -> Vec<HeldBox> {
    let band = |number: u8| {
        let color = if number.is_multiple_of(2) { RED } else { SILVER };
        piece([0.0, f32::from(number) * 7.0 - 7.0, 0.0], [2.4, 7.0, 2.4], color)
    };
    tilted((0..7).map(band), 0.25, 0.5)
}
