//! Pumps, which move water from the first node of their pipe to the last.

use std::f64::consts::PI;

use adit_mesher::structure::{Built, Pump, Structure};
use adit_world::CellBox;
use adit_world::blocks::WATER_LEVELS;
use glam::{DVec3, IVec3};

use super::site::{Next, Shift, Site};
use crate::systems::dynamics::Stalled;
use crate::{EARTH_GRAVITY, EntityId};

/// In kg/m³.
const WATER_DENSITY: f64 = 1000.0;
/// Darcy's, for a steel pipe.
const FRICTION_FACTOR: f64 = 0.02;
const EFFICIENCY: f64 = 0.7;

pub(super) fn of(structure: &Structure) -> Option<Pump> {
    structure.shape.as_pipe()?.pump
}

pub(super) fn run(id: &EntityId, shift: &mut Shift, site: &mut Site) -> Next {
    let Some(pipe) = site.scene.get(id.as_str()) else { return Next::Sleep(Vec::new()) };
    let Some(Pump { flow, .. }) = of(pipe.structure()).filter(|pump| pump.is_on && pump.flow > 0.0) else {
        return Next::Sleep(Vec::new());
    };
    let Some(eighths) = site.eighths_due(flow, shift) else { return Next::Wait };
    let path = pipe.path();
    let ends = [[path[0], path[1]], [path[path.len() - 1], path[path.len() - 2]]];
    let [intake, outlet] = ends.map(|[end, inner]| mouth(end, inner, site));
    match site.cells.pump(intake, outlet, eighths) {
        Ok(pumped) => {
            site.cells.commit(&[id], &[]);
            let joules_per_cubic_metre = pressure(pipe, flow, pumped.lift) / EFFICIENCY;
            shift.owed -= f64::from(eighths);
            shift.power = joules_per_cubic_metre * flow;
            site.energy += joules_per_cubic_metre * f64::from(pumped.eighths) / f64::from(WATER_LEVELS);
            Next::Work
        }
        Err(Stalled(cell)) => {
            Next::Sleep([intake, outlet, cell].map(|cell| CellBox::from(cell).grown(1)).to_vec())
        }
    }
}

/// The cell at the end of a pipe; or where that lies right on a wall or a floor, the cell before.
fn mouth(end: DVec3, inner: DVec3, site: &mut Site) -> IVec3 {
    let cell = end.floor().as_ivec3();
    if site.cells.is_solid(cell) { end.move_towards(inner, 0.25).floor().as_ivec3() } else { cell }
}

/// The pascals that it takes to lift water, to drive it along the pipe and to throw it out of the end.
fn pressure(pipe: &Built, flow: f64, lift: f64) -> f64 {
    let radius = pipe.structure().shape.as_pipe().map_or(1.0, |pipe| pipe.radius);
    let length = pipe.measures().centreline_length.unwrap_or(0.0);
    let speed = flow / (PI * radius * radius);
    let losses = (1.0 + FRICTION_FACTOR * length / (2.0 * radius)) * speed * speed / 2.0;
    (WATER_DENSITY * (EARTH_GRAVITY * lift + losses)).max(0.0)
}
