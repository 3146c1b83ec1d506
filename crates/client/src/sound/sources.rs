//! What sounds in the world for as long as it runs: fans, wind, pumps, carts, water and falling rock.

use std::hash::BuildHasher;

use adit_sim::structure::{Bounds, Built, KindMask};
use adit_sim::{Airflow, Airway, Body, Sim, Transform};
use adit_world::{BlockId, CellBox, ChunkPos, Shape, World, blocks};
use glam::{DVec3, IVec3, ivec3};
use rustc_hash::FxBuildHasher;

use super::effects::Effect;
use super::mixer::{Cue, Drone};

/// Of more sources, the loudest are heard.
const MAX_DRONES: usize = 10;
/// Air of this speed, in m/s, is as loud as it gets.
const GALE: f64 = 12.0;
/// The most cells or bodies that are looked at to place a sound.
const SAMPLES: usize = 512;

/// Finds the sources round the ear. Between two calls it notes what moves.
#[derive(Default)]
pub(super) struct Sources {
    /// The nearest place at which water has moved, and how many searches ago.
    water: Option<(DVec3, u8)>,
    /// How many bodies were in flight at the last search, and where the nearest was.
    falling: Option<(usize, DVec3)>,
}

impl Sources {
    /// Takes note of cells that have changed.
    pub fn notice(&mut self, world: &World, changes: &[CellBox], ear: DVec3) {
        let nearest = |cells: &CellBox| ear.floor().as_ivec3().clamp(cells.min(), cells.max());
        let distance = |cell: IVec3| (cell.as_dvec3() + 0.5).distance(ear);
        let is_water = |&cell: &IVec3| {
            block_at(world, cell).is_some_and(|id| world.registry().block(id).shape() == Shape::Liquid)
        };
        let near = changes.iter().filter(|cells| distance(nearest(cells)) < Effect::RunningWater.reach());
        let wet = near.filter_map(|cells| {
            let part = cells.intersection(CellBox::from(nearest(cells)).grown(4))?;
            part.cells().take(SAMPLES).find(is_water)
        });
        if let Some(cell) = wet.min_by(|a, b| distance(*a).total_cmp(&distance(*b))) {
            self.water = Some((cell.as_dvec3() + 0.5, 0));
        }
    }

    /// The loudest first, each as if nothing were in its way.
    pub fn find(&mut self, sim: &Sim, ear: DVec3) -> Vec<Drone> {
        let mut drones = Vec::new();
        if let Ok(airflow) = sim.airflow() {
            add_air(sim, airflow, ear, &mut drones);
        }
        add_works(sim, &mut drones);
        let alone = [self.running_water(), self.falling_rock(sim, ear), surf(sim.world(), ear)];
        drones.extend(alone.into_iter().flatten().map(|cue| Drone { source: 0, cue }));
        drones.retain(|drone| drone.cue.gain(ear) > 0.0);
        drones.sort_by(|a, b| b.cue.gain(ear).total_cmp(&a.cue.gain(ear)));
        drones.truncate(MAX_DRONES);
        drones
    }

    fn running_water(&mut self) -> Option<Cue> {
        // A trickle changes a cell only now and then.
        const LINGERING: u8 = 5;
        let (place, age) = self.water.take().filter(|&(_, age)| age < LINGERING)?;
        self.water = Some((place, age + 1));
        Some(Cue::new(Effect::RunningWater).at(place).level(1.0 - f32::from(age) / f32::from(LINGERING)))
    }

    /// It is the landing that sounds, so the level follows how many bodies have gone.
    fn falling_rock(&mut self, sim: &Sim, ear: DVec3) -> Option<Cue> {
        let mut query = sim.entities().query::<(&Body, &Transform)>();
        let bodies = query.iter();
        let count = bodies.len();
        let places = bodies.take(SAMPLES).map(|(_, transform)| transform.position);
        let nearest = places.min_by(|a, b| a.distance(ear).total_cmp(&b.distance(ear)));
        let (before, place) = std::mem::replace(&mut self.falling, nearest.map(|place| (count, place)))?;
        let landed = before.saturating_sub(count) as f32;
        Some(Cue::new(Effect::FallingRock).at(place).level((landed.sqrt() * 0.3).min(1.3)))
    }
}

/// Fans, the jets from ducts, and the wind at the ear.
fn add_air(sim: &Sim, airflow: &Airflow, ear: DVec3, drones: &mut Vec<Drone>) {
    let mut speed = speed_in_dug_space(airflow, ear);
    let earshot = Bounds::around([ear]).grown(Effect::Fan.reach());
    for built in sim.structures().in_box(earshot, KindMask::ALL) {
        let Some(airway) = airflow.get(built.id()) else { continue };
        let source = FxBuildHasher.hash_one(built.id());
        if let Some((fan, duty)) = built.fan().zip(airway.fan) {
            // A fan's speed goes with the root of its pressure, which is squeezed here to stay in hearing.
            let pitch = (duty.pressure.abs() / 1500.0).powf(0.25).clamp(0.55, 1.6);
            let level = (0.4 + 0.15 * (duty.air_power.abs() / 100.0).log10()).clamp(0.25, 1.0);
            let cue = Cue::new(Effect::Fan).at(fan.centre).level(level as f32).pitch(pitch as f32);
            drones.push(Drone { source, cue });
        }
        if let (Some(_), Some(&end), Some(last)) =
            (built.structure().shape.as_duct(), built.path().last(), airway.stretches.last())
        {
            drones.push(Drone { source, cue: wind(last.speed.abs()).at(end) });
        }
        speed = speed.max(speed_in_laneway(built, airway, ear).unwrap_or(0.0));
    }
    drones.push(Drone { source: 0, cue: wind(speed) });
}

/// Pumps that move water, and carts that roll, load or tip.
fn add_works(sim: &Sim, drones: &mut Vec<Drone>) {
    for pump in sim.pumps().into_iter().filter(|pump| pump.flow > 0.0) {
        // A larger one is louder and slower.
        let size = (pump.flow as f32 / 0.5).powf(0.15).clamp(0.7, 1.4);
        let cue = Cue::new(Effect::Pump).at(pump.at).level(0.7 * size).pitch(1.0 / size);
        drones.push(Drone { source: FxBuildHasher.hash_one(&pump.id), cue });
    }
    for cart in sim.carts() {
        let (source, place) = (FxBuildHasher.hash_one(&cart.id), cart.position + DVec3::Y);
        let pace = (cart.speed.abs() as f32 / 6.0).min(2.0);
        let cue = Cue::new(Effect::Cart).at(place).level(pace.sqrt()).pitch(0.5 + 0.6 * pace);
        drones.push(Drone { source, cue });
        if cart.is_shovelling {
            drones.push(Drone { source, cue: Cue::new(Effect::FallingRock).at(place) });
        }
    }
}

fn wind(speed: f64) -> Cue {
    let force = (speed / GALE).min(1.0) as f32;
    Cue::new(Effect::Wind).level(force * 0.8).pitch(0.7 + force)
}

/// `None` unless it is a laneway with the ear in it.
fn speed_in_laneway(built: &Built, airway: &Airway, ear: DVec3) -> Option<f64> {
    let nearest = built.nearest(ear);
    let laneway = built.structure().shape.as_laneway()?;
    let segment = laneway.segments().find(|segment| segment.first_node == nearest.segment)?;
    let along = nearest.point.distance(segment.ends[0]);
    let section = segment.section(along);
    let size = section.width().max(section.span(0.0)[1]);
    let stretch = airway.stretches.iter().find(|stretch| segment.start + along <= stretch.to)?;
    (nearest.distance < size).then_some(stretch.speed.abs())
}

fn speed_in_dug_space(airflow: &Airflow, ear: DVec3) -> f64 {
    let round_the_ear = airflow.passages().iter().filter(|passage| {
        let (direction, length) = (passage.to - passage.from).normalize_and_length();
        let nearest = passage.from + direction * (ear - passage.from).dot(direction).clamp(0.0, length);
        nearest.distance_squared(ear) < (passage.flow / passage.speed).max(1.0)
    });
    round_the_ear.fold(0.0, |fastest, passage| fastest.max(passage.speed))
}

/// From the nearest open sea, whose surface is at y = 0.
fn surf(world: &World, ear: DVec3) -> Option<Cue> {
    const SPACING: i32 = 4;
    let centre = (ear.floor().as_ivec3() / SPACING * SPACING).with_y(-1);
    let cells =
        CellBox::new(ivec3(-10, 0, -10), ivec3(10, 0, 10)).cells().map(|step| centre + step * SPACING);
    let sea = cells.filter(|&cell| {
        block_at(world, cell) == Some(blocks::SEA) && block_at(world, cell + IVec3::Y) == Some(blocks::AIR)
    });
    let places = sea.map(|cell| cell.as_dvec3().with_y(1.0));
    let place = places.min_by(|a, b| a.distance(ear).total_cmp(&b.distance(ear)))?;
    Some(Cue::new(Effect::Surf).at(place))
}

/// `None` if the cell is not loaded.
pub(crate) fn block_at(world: &World, cell: IVec3) -> Option<BlockId> {
    world.loaded(ChunkPos::containing(cell)).map(|chunk| chunk.get(cell))
}
