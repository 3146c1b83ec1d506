//! A door that fits a gap between blocks.

use adit_mesher::structure::{Bounds, Door, Kind, Opening, Wall};
use adit_world::{CellBox, World};
use glam::{DVec2, DVec3, IVec3};

use crate::editor::sight::Sight;
use crate::editor::snap::tidy;

/// In blocks.
const WIDEST: i32 = 4;
const LOWEST: i32 = 2;
const HIGHEST: i32 = 4;
/// The door's frame, in metres.
const FRAME_WIDTH: f64 = 0.08;
const FRAME_DEPTH: f64 = 0.3;
/// A doorway is looked for along this many metres of the line of sight, before what is pointed at.
const REACH: f64 = 32.0;

/// Open cells, one deep, on a floor and between two jambs.
#[derive(Clone, Copy)]
struct Doorway {
    cells: CellBox,
    /// From one jamb to the other: +x or +z.
    along: IVec3,
}

/// The door for the narrowest doorway that the line of sight passes through, if it has none yet.
pub(super) fn door_at(sight: &Sight, pixel: DVec2) -> Option<Wall> {
    const STEPS_A_METRE: f64 = 4.0;
    let (origin, direction) = sight.camera.ray(pixel);
    let end = sight.surface(pixel).map_or(REACH, |spot| spot.point.distance(origin) - 0.01);
    let steps = 0..(end.min(REACH) * STEPS_A_METRE) as u32;
    // From the far end, so that in a corridor the door goes where the player points.
    let mut cells: Vec<_> = steps
        .map(|step| (origin + direction * (end - f64::from(step) / STEPS_A_METRE)).floor().as_ivec3())
        .collect();
    cells.dedup();
    let across_both = |cell| [IVec3::X, IVec3::Z].map(|along| Doorway::around(sight.world, cell, along));
    let doorways = cells.into_iter().flat_map(across_both).flatten();
    let doorway = doorways.min_by_key(|doorway| doorway.width())?;
    let walls = sight.scene.in_box(Bounds::from(doorway.cells).grown(-0.01), Kind::Wall);
    walls.is_empty().then(|| doorway.door(direction.dot(doorway.front()) > 0.0))
}

impl Doorway {
    fn around(world: &World, cell: IVec3, along: IVec3) -> Option<Self> {
        let is_solid = |cell| world.get(cell).is_ok_and(|id| world.registry().block(id).is_solid());
        // The last open cell before a solid one.
        let end = |step: IVec3, most: i32| {
            let solid = (0..=most).find(|&count| is_solid(cell + step * count))?;
            (solid > 0).then(|| cell + step * (solid - 1))
        };
        let floor = end(IVec3::NEG_Y, HIGHEST)?.y;
        let (first, last) = (end(-along, WIDEST)?.with_y(floor), end(along, WIDEST)?.with_y(floor));
        let is_gap = |rise: &i32| {
            let [first, last] = [first, last].map(|end| end + IVec3::Y * *rise);
            is_solid(first - along)
                && is_solid(last + along)
                && !CellBox::new(first, last).cells().any(is_solid)
        };
        let height = (0..HIGHEST).take_while(is_gap).count() as i32;
        let doorway = Self { cells: CellBox::new(first, last + IVec3::Y * (height - 1)), along };
        (height >= LOWEST && doorway.width() <= WIDEST && doorway.cells.contains(cell)).then_some(doorway)
    }

    fn width(self) -> i32 {
        self.cells.size().as_ivec3().dot(self.along)
    }

    /// The front of a wall that runs along it.
    fn front(self) -> DVec3 {
        self.along.cross(IVec3::Y).as_dvec3()
    }

    /// A leaf opens out of the back of its wall, so one that `is_seen_from_behind` is turned round.
    fn door(self, is_seen_from_behind: bool) -> Wall {
        let (width, height) = (f64::from(self.width()), self.cells.size().y as f64);
        let along = self.along.as_dvec3() * if is_seen_from_behind { -1.0 } else { 1.0 };
        let threshold = Bounds::from(self.cells).centre().with_y(self.cells.min().y.into());
        let mut wall = Wall::new(threshold - along * width / 2.0);
        wall.yaw = tidy((-along.z).atan2(along.x).to_degrees());
        wall.length = width;
        wall.height = height;
        wall.thickness = FRAME_DEPTH;
        "planks".clone_into(&mut wall.material);
        let opening = Opening::new(FRAME_WIDTH, tidy(width - FRAME_WIDTH), 0.0, tidy(height - FRAME_WIDTH));
        wall.openings.push(opening.with_door(Door::Closed));
        wall
    }
}
