//! A block's shape as it is among its neighbours.

use glam::IVec3;

use super::drawings::{self, Drawing, Joining};
use super::{Corner, Facing, Mount, Pose, Shape, ShapeBox};

/// The sixteenths that a fence or a wall is high to a body, which is more than a jump.
const HURDLE: u8 = 24;

/// A block's shape in one cell, with the corner and the joins that its neighbours give it.
///
/// ```
/// use adit_world::{Facing, Registry, blocks};
///
/// let registry = Registry::new();
/// let (fence, air) = (registry.describe("planks_fence")?, registry.block(blocks::AIR));
/// let form = fence.form(|step| if step == Facing::East.step() { &fence } else { air });
/// assert!(form.joins(Facing::East));
/// assert_eq!(form.boxes().len(), 3); // a post and two rails
/// # Ok::<(), adit_world::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    shape: Shape,
    pose: Pose,
    variant: u8,
}

impl Form {
    /// One more than the highest [`variant`](Self::variant).
    pub const VARIANTS: usize = 64;

    /// Bits of a variant, above the four sides that it joins. A wall reaches up to what stands on it.
    pub(crate) const TALL: u8 = 1 << 4;
    /// A wall has a post for what stands on it.
    pub(crate) const CROWNED: u8 = 1 << 5;

    /// `variant` is the corner of stairs, 1 for the upper half of a door, or a bit for each side that is joined.
    #[inline]
    pub(crate) fn new(shape: Shape, pose: Pose, variant: u8) -> Self {
        Self { shape, pose, variant }
    }

    /// The block's shape.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// A small number that tells the forms of one block apart, to keep what is made from them by.
    #[inline]
    pub fn variant(self) -> usize {
        self.variant.into()
    }

    /// The corner that stairs turn. Any other shape is straight.
    #[inline]
    pub fn corner(self) -> Corner {
        if self.shape == Shape::Stairs { Corner::ALL[self.variant()] } else { Corner::Straight }
    }

    /// Whether a fence, a wall or a pane reaches out to that side.
    pub fn joins(self, side: Facing) -> bool {
        matches!(self.shape, Shape::Fence | Shape::Wall | Shape::Pane) && self.variant >> side as u8 & 1 != 0
    }

    /// What is drawn. The boxes do not overlap. Air, liquids and plants have none.
    pub fn boxes(self) -> Vec<ShapeBox> {
        self.arranged(|drawing| drawing.boxes)
    }

    /// What a ray meets: the [`boxes`](Self::boxes), with their fine detail filled in.
    pub fn outline(self) -> Vec<ShapeBox> {
        self.arranged(|drawing| drawing.outline)
    }

    /// What a body meets. Fences, gates and walls reach half a cell into the one above.
    pub fn collision(self) -> Vec<ShapeBox> {
        let hurdle = |boxes: Vec<ShapeBox>| boxes.into_iter().map(|it| it.with_top(HURDLE)).collect();
        match self.shape {
            Shape::Torch | Shape::Sign | Shape::Button => Vec::new(),
            Shape::Gate if self.pose.is_open => Vec::new(),
            Shape::Fence => hurdle(self.joined(&drawings::FENCE_BULK)),
            Shape::Gate | Shape::Wall => hurdle(self.outline()),
            _ => self.outline(),
        }
    }

    /// Whether it covers the whole face of its cell that has this outward `normal`.
    #[inline]
    pub fn closes(self, normal: IVec3) -> bool {
        let pose = self.pose;
        let level = if pose.is_top { IVec3::Y } else { IVec3::NEG_Y };
        let is_side = |side: Facing| normal == side.step();
        let front = pose.front();
        match self.shape {
            Shape::Cube => true,
            Shape::Slab => normal == level,
            Shape::Carpet => normal == IVec3::NEG_Y || pose.layers == 8,
            Shape::Stairs if normal == level => true,
            Shape::Stairs => match self.corner() {
                Corner::Straight => is_side(front),
                Corner::InnerLeft => is_side(front) || is_side(front.left()),
                Corner::InnerRight => is_side(front) || is_side(front.right()),
                Corner::OuterLeft | Corner::OuterRight => false,
            },
            Shape::Door if pose.is_open => {
                is_side(if pose.is_right_hinged { front.right() } else { front.left() })
            }
            Shape::Trapdoor if !pose.is_open => normal == level,
            Shape::Door | Shape::Trapdoor => is_side(front.opposite()),
            _ => false,
        }
    }

    /// The chosen boxes of its drawing, where its pose puts them.
    fn arranged(self, choose: fn(Drawing) -> &'static [ShapeBox]) -> Vec<ShapeBox> {
        let pose = self.pose;
        let flip =
            |is_flipped: bool, axis| move |it: ShapeBox| if is_flipped { it.flipped(axis) } else { it };
        let place = |drawing, arrange: &dyn Fn(ShapeBox) -> ShapeBox| -> Vec<ShapeBox> {
            choose(drawing).iter().map(|&it| arrange(it).facing(pose.front())).collect()
        };
        let as_drawn = |drawing| place(drawing, &|it| it);
        let lay = |drawing| choose(drawing).iter().map(|it| it.along(pose.axis)).collect();
        let is_on_wall = pose.mount == Mount::Wall;
        match self.shape {
            Shape::Empty | Shape::Liquid | Shape::Cross => Vec::new(),
            Shape::Cube => as_drawn(drawings::CUBE),
            Shape::Slab => place(drawings::SLAB, &flip(pose.is_top, 1)),
            Shape::Stairs => {
                let drawing = match self.corner() {
                    Corner::Straight => drawings::STAIRS,
                    Corner::InnerLeft | Corner::InnerRight => drawings::INNER_STAIRS,
                    Corner::OuterLeft | Corner::OuterRight => drawings::OUTER_STAIRS,
                };
                let turns_right = matches!(self.corner(), Corner::InnerRight | Corner::OuterRight);
                place(drawing, &|it| flip(pose.is_top, 1)(flip(turns_right, 0)(it)))
            }
            Shape::Fence => self.joined(&drawings::FENCE),
            Shape::Wall => self.joined(&drawings::WALL),
            Shape::Pane => self.joined(&drawings::PANE),
            Shape::Gate => as_drawn(if pose.is_open { drawings::OPEN_GATE } else { drawings::GATE }),
            Shape::Ladder => as_drawn(drawings::LADDER),
            Shape::Door => {
                let drawing = if self.variant == 0 { drawings::LOWER_DOOR } else { drawings::UPPER_DOOR };
                let swing = |it: ShapeBox| if pose.is_open { it.flipped(0).facing(Facing::East) } else { it };
                place(drawing, &|it| flip(pose.is_right_hinged, 0)(swing(it)))
            }
            Shape::Trapdoor if pose.is_open => as_drawn(drawings::TRAPDOOR),
            Shape::Trapdoor => place(drawings::TRAPDOOR, &|it| flip(!pose.is_top, 1)(it.along(2))),
            Shape::Torch => as_drawn(if is_on_wall { drawings::WALL_TORCH } else { drawings::TORCH }),
            Shape::Lantern if pose.mount == Mount::Ceiling => {
                let lantern = place(drawings::LANTERN, &|it| it.raised(drawings::LANTERN_LIFT));
                [lantern, as_drawn(drawings::LANTERN_CHAIN)].concat()
            }
            Shape::Lantern => as_drawn(drawings::LANTERN),
            Shape::Carpet => place(drawings::CARPET, &|it| it.with_top((2 * pose.layers).max(1))),
            Shape::Post => lay(drawings::POST),
            Shape::Rod => lay(drawings::ROD),
            Shape::Sign if is_on_wall => as_drawn(drawings::WALL_SIGN),
            Shape::Sign => place(drawings::SIGN, &flip(pose.mount == Mount::Ceiling, 1)),
            Shape::Button if is_on_wall => as_drawn(drawings::WALL_BUTTON),
            Shape::Button => place(drawings::BUTTON, &flip(pose.mount == Mount::Ceiling, 1)),
            Shape::Chest => as_drawn(drawings::CHEST),
            Shape::Pot => as_drawn(drawings::POT),
        }
    }

    fn joined(self, joining: &Joining) -> Vec<ShapeBox> {
        let sides: Vec<_> = Facing::ALL.into_iter().filter(|&side| self.joins(side)).collect();
        let mut boxes = match (&sides[..], joining.straight) {
            (&[first, second], Some(straight))
                if second == first.opposite() && self.variant & Self::CROWNED == 0 =>
            {
                vec![straight.facing(first)]
            }
            _ => {
                let arms = sides.iter().flat_map(|&side| joining.arm.iter().map(move |it| it.facing(side)));
                [joining.post].into_iter().chain(arms).collect()
            }
        };
        if self.variant & Self::TALL != 0 {
            for it in &mut boxes {
                *it = it.with_top(ShapeBox::GRID);
            }
        }
        boxes
    }
}
