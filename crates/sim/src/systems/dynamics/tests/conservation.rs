//! Random commands in a sealed room that spans chunk borders.

use adit_world::blocks::{self, AIR, GRAVEL, SAND, STONE, WATER};
use adit_world::glam::IVec3;
use adit_world::{BlockId, CellBox};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Rig;
use crate::systems::dynamics::cells::FACES;

const ROOM: ([i32; 3], [i32; 3]) = ([-6, -38, -6], [8, -24, 8]);

/// With the ground above, where what is buried or sealed in comes out.
const ALL: ([i32; 3], [i32; 3]) = ([-63, -63, -63], [63, 31, 63]);

#[derive(Clone, Debug)]
enum Step {
    Fill(CellBox, BlockId),
    Blast([f64; 3], f64),
    Tick(u32),
    Undo,
    Redo,
}

fn steps(blocks: &'static [BlockId]) -> impl Strategy<Value = Vec<Step>> {
    let cells = ([-6..4, -38..-28, -6..4], [0..5, 0..5, 0..5])
        .prop_map(|(at, size)| CellBox::new(at.into(), IVec3::from(at) + IVec3::from(size)));
    let step = prop_oneof![
        8 => (cells, prop::sample::select(blocks)).prop_map(|(cells, block)| Step::Fill(cells, block)),
        1 => ([-5.0..5.0, -38.0..-28.0, -5.0..5.0], 1.0..3.5).prop_map(|(at, radius)| Step::Blast(at, radius)),
        5 => prop_oneof![1..4_u32, 1..80_u32].prop_map(Step::Tick),
        2 => Just(Step::Undo),
        1 => Just(Step::Redo),
    ];
    prop::collection::vec(step, 1..30)
}

impl Rig {
    fn room() -> Self {
        let mut rig = Self::flat();
        rig.fill(ROOM.0, ROOM.1, AIR);
        rig.fill([-6, -38, -6], [0, -35, 8], SAND);
        rig.settle_within(1);
        rig.done.clear();
        rig
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Fill(cells, block) => self.fill(cells.min().into(), cells.max().into(), block),
            Step::Blast(centre, radius) => drop(self.blast(centre, radius)),
            Step::Tick(count) => drop(self.tick(count)),
            Step::Undo => self.undo(),
            Step::Redo => self.redo(),
        }
    }

    fn solids(&self) -> u64 {
        self.in_flight() + self.total(ALL.0, ALL.1, |id| self.world.registry().block(id).is_solid().into())
    }

    /// No loose block is over a gap, no water is over room, and all connected water is level.
    fn assert_at_rest(&self) {
        let level = |cell: IVec3| i32::from(blocks::water_level(self.get(cell.into())));
        let is_solid = |cell: IVec3| self.world.registry().block(self.get(cell.into())).is_solid();
        let mut seen = std::collections::HashSet::new();
        for cell in CellBox::new(ROOM.0.into(), ROOM.1.into()).grown(4).cells() {
            let block = self.get(cell.into());
            assert!(is_solid(cell - IVec3::Y) || ![SAND, GRAVEL].contains(&block), "{cell} hangs");
            let mut open = if level(cell) > 0 && seen.insert(cell) { vec![cell] } else { continue };
            let (mut highest, mut lowest_room) = (i32::MIN, i32::MAX);
            while let Some(cell) = open.pop() {
                highest = highest.max(8 * cell.y + level(cell));
                for next in
                    FACES.into_iter().chain([IVec3::ZERO]).map(|step| cell + step).filter(|c| !is_solid(*c))
                {
                    if level(next) < 8 {
                        lowest_room = lowest_room.min(8 * next.y + level(next));
                    }
                    open.extend((level(next) > 0 && seen.insert(next)).then_some(next));
                }
            }
            assert!(highest - 1 <= lowest_room, "the water at {cell} is not level");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn ticks_conserve_matter_and_bring_it_to_rest(steps in steps(&[AIR, STONE, SAND, GRAVEL, WATER, WATER])) {
        let mut rig = Rig::room();
        for step in steps.iter().chain([&Step::Tick(1500)]) {
            let matter = |rig: &Rig| (rig.solids(), rig.eighths(ALL.0, ALL.1));
            let before = matches!(step, Step::Tick(_) | Step::Blast(..)).then(|| matter(&rig));
            rig.take(step);
            prop_assert!(before.is_none_or(|before| before == matter(&rig)), "{:?}", step);
        }
        prop_assert_eq!(rig.tick(0), 0);
        rig.assert_at_rest();
    }

    #[test]
    fn undoing_everything_restores_every_solid(steps in steps(&[AIR, AIR, STONE, SAND, SAND, GRAVEL])) {
        let mut rig = Rig::room();
        let start = rig.hash();
        // The solids that there were before each command that is done.
        let mut solids = Vec::new();
        for step in steps.iter().chain(std::iter::repeat_n(&Step::Undo, steps.len())) {
            let before = rig.solids();
            rig.take(step);
            if rig.done.len() > solids.len() {
                solids.push(before);
            } else if rig.done.len() < solids.len() {
                prop_assert_eq!(solids.pop(), Some(rig.solids()));
            }
        }
        prop_assert_eq!((rig.hash(), rig.in_flight()), (start, 0));
    }

    #[test]
    fn each_undo_restores_the_volume_of_water(steps in steps(&[AIR, STONE, SAND, WATER])) {
        let mut rig = Rig::room();
        let start = rig.hash();
        // The water that there was before each command that is done.
        let mut volumes = Vec::new();
        for step in steps.iter().chain(std::iter::repeat_n(&Step::Undo, steps.len())) {
            let before = rig.eighths(ALL.0, ALL.1);
            rig.take(step);
            if rig.done.len() > volumes.len() {
                volumes.push(before);
            } else if rig.done.len() < volumes.len() {
                prop_assert_eq!(volumes.pop(), Some(rig.eighths(ALL.0, ALL.1)));
            }
        }
        prop_assert_eq!((rig.hash(), rig.in_flight()), (start, 0));
    }
}
