//! All about the laneways that follows from the structures alone, whatever the blocks are.

mod crossings;
mod floor;
mod junctions;
mod path;
mod stopping;
mod twins;

use adit_mesher::structure::{Built, JUNCTION_GAP, Kind, Scene};

pub(super) use self::floor::{Floor, Floors, Seat, Station};
pub(super) use self::path::Path;
pub(super) use self::stopping::{CLOSED_DOOR, HAIR, LEAK, idle_fan};

#[derive(Default)]
pub(super) struct Layout {
    pub floors: Floors,
    /// The pairs of stations at which floor lines meet.
    pub meetings: Vec<[Station; 2]>,
    pub ducts: Vec<Built>,
    /// The walls that cross no laneway.
    pub free_walls: Vec<Built>,
}

impl Layout {
    pub fn new(scene: &Scene) -> Self {
        let mut floors = Floors::new(scene);
        let meetings = junctions::find(&floors);
        for &[a, b] in &meetings {
            clear_corner(&mut floors, a, b);
        }
        twins::mark(&mut floors);
        let (mut ducts, mut free_walls) = (Vec::new(), Vec::new());
        for built in scene.iter() {
            match built.structure().kind() {
                Kind::Laneway | Kind::Cable | Kind::Rail => {}
                Kind::Wall if crossings::mark(built, &mut floors) => {}
                Kind::Wall => free_walls.push(built.clone()),
                kind => {
                    take_room(built, &mut floors);
                    if kind == Kind::Duct {
                        ducts.push(built.clone());
                    }
                }
            }
        }
        Self { floors, meetings, ducts, free_walls }
    }
}

/// Two laneways that meet end to end share the outside of their corner.
fn clear_corner(floors: &mut Floors, a: Station, b: Station) {
    let end_of = |station: Station| {
        let floor = &floors.all[station.floor];
        let end = usize::from(station.distance > floor.length() / 2.0);
        let is_at_end = (station.distance - floor.end(end)).abs() <= JUNCTION_GAP;
        is_at_end.then(|| (station.floor, end, floor.inward(end)))
    };
    if let (Some(a), Some(b)) = (end_of(a), end_of(b)) {
        floors.all[a.0].beyond[a.1] = Some(b.2);
        floors.all[b.0].beyond[b.1] = Some(a.2);
    }
}

/// Notes the room that a duct or a pipe takes up in laneways.
fn take_room(built: &Built, floors: &mut Floors) {
    let (Some(area), false) = (built.measures().section_area, floors.all.is_empty()) else { return };
    let path = Path::new(built.path());
    let pieces = path.length().ceil();
    for (_, point) in path.middles(pieces as usize) {
        if let Some(station) = floors.locate(point, 0.0) {
            let floor = &mut floors.all[station.floor];
            let slice = floor.slice_at(station.distance);
            *floor.taken.entry(slice).or_default() += area * path.length() / pieces;
        }
    }
}
