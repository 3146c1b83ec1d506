//! What its neighbours do to a shaped block: which it joins, and which hide its faces.

use adit_world::blocks::AIR;
use adit_world::{Block, BlockId, Form, Opacity, Registry, Shape};

use crate::Face;

/// What the six neighbours of a block do together.
pub(super) struct Contact {
    /// That of its form. `None` if only [`Block::form`] can tell.
    pub variant: Option<u8>,
    /// A bit for each face that is covered.
    pub hidden: u8,
}

/// Stands for a variant, for stairs that may turn a corner. That depends on several neighbours together.
/// In any other shape, what each neighbour does adds up.
const UNDECIDED: u8 = Form::VARIANTS as u8;

const SLOTS: usize = 4096;

/// The place of a `key` in a table of `slots`, which is a power of two.
#[inline(always)]
pub(super) fn slot_of(key: u32, slots: usize) -> usize {
    (key.wrapping_mul(0x9e37_79b9) >> (32 - slots.ilog2())) as usize
}

/// What was last found of pairs of blocks in one registry. Looking it up has no branch that is hard to predict.
#[derive(Debug)]
pub(super) struct Contacts {
    /// The ids of a shaped block and of its neighbour. The first is never air, so no key is 0.
    keys: Box<[u32; SLOTS]>,
    /// For each face, a byte with the variant if that is the only neighbour. Then a bit for each, if it is covered.
    effects: Box<[u64; SLOTS]>,
}

impl Contacts {
    pub fn new() -> Self {
        Self { keys: Box::new([0; _]), effects: Box::new([0; _]) }
    }

    /// `neighbours` are in the order of [`Face::ALL`].
    #[inline(always)]
    pub fn of(&mut self, block: BlockId, neighbours: [BlockId; 6], registry: &Registry) -> Contact {
        let mut effect = |face: usize| {
            let key = u32::from(block) << 16 | u32::from(neighbours[face]);
            let slot = slot_of(key, SLOTS);
            if self.keys[slot] != key {
                self.keys[slot] = key;
                self.effects[slot] = effects(block, neighbours[face], registry);
            }
            self.effects[slot] & (0xff << (8 * face) | 1 << (48 + face))
        };
        let all = effect(0) | effect(1) | effect(2) | effect(3) | effect(4) | effect(5);
        let pairs = all | all >> 16 | all >> 32;
        let variant = (pairs | pairs >> 8) as u8;
        Contact { variant: (variant & UNDECIDED == 0).then_some(variant), hidden: (all >> 48) as u8 }
    }
}

#[cold]
fn effects(block: BlockId, neighbour: BlockId, registry: &Registry) -> u64 {
    let [block, neighbour, air] = [block, neighbour, AIR].map(|id| registry.block(id));
    let mut effects = 0;
    for face in Face::ALL {
        let form = block.form(|step| if step == face.normal() { neighbour } else { air });
        let may_turn = block.shape() == Shape::Stairs && form != block.lone_form();
        let variant = if may_turn { UNDECIDED } else { form.variant() as u8 };
        effects |= u64::from(variant) << (8 * face as u8);
        effects |= u64::from(covers(neighbour, block, face)) << (48 + face as u8);
    }
    effects
}

/// Whether `neighbour` hides what `block` has on the `face` between them.
///
/// It goes by the two blocks alone, so that an edit changes no quad more than one cell away.
pub(super) fn covers(neighbour: &Block, block: &Block, face: Face) -> bool {
    if neighbour.opacity() != Opacity::Opaque && neighbour.cull_group() != block.cull_group() {
        return false;
    }
    let is_level = face.axis() != 1;
    match neighbour.shape() {
        Shape::Cube => true,
        shape if shape != block.shape() => false,
        Shape::Fence => is_level,
        // Panes that are stacked seldom differ, and an edge between clear ones would show.
        Shape::Pane => is_level || block.opacity() != Opacity::Opaque,
        Shape::Slab | Shape::Carpet => is_level && neighbour.pose() == block.pose(),
        Shape::Post | Shape::Rod | Shape::Ladder => {
            face.axis() == usize::from(block.pose().axis) && neighbour.pose() == block.pose()
        }
        _ => false,
    }
}
