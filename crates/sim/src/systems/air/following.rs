//! Solving a world again and again, at the cost of what has changed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use adit_mesher::structure::{Bounds, Built, FanState, Kind, Scene, Shape, Wall};
use adit_world::{CellBox, World};

use super::layout::{Floor, Layout};
use super::network::Network;
use super::solver::{self, Failure, Solution};
use super::space::{Footprint, Limit, Memory, Space};
use super::{Airflow, report};
use crate::{Error, Result};

/// Solves the [`Airflow`] of a world that changes. It reads again only the parts of laneways and the dug
/// spaces that a change has touched, and gives exactly what [`Airflow::solve`] would.
#[derive(Default)]
pub struct AirflowSolver {
    /// What the layout was made from.
    structures: Vec<Built>,
    layout: Arc<Layout>,
    memory: Memory,
    /// The world as last seen, without its chunks.
    barriers: Option<World>,
}

impl fmt::Debug for AirflowSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AirflowSolver").finish_non_exhaustive()
    }
}

impl Airflow {
    /// Derives the network from `scene` and from the cells of `world`, which the scene's laneways must be
    /// carved in and its walls set in, as they are in a [`Sim`](crate::Sim). Then solves it.
    /// To follow a world that changes, use an [`AirflowSolver`].
    ///
    /// # Errors
    /// If `density` is not from 0.01 to 100 kg/m³, a chunk is damaged, or there is no steady flow, as when a fan of fixed
    /// flow blows into a dead end.
    pub fn solve(scene: &Scene, world: &World, density: f64) -> Result<Self> {
        AirflowSolver::new().solve(scene, world, &[], density)
    }
}

impl AirflowSolver {
    /// One that has seen no world yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Airflow::solve`], and with its errors. `changed` must cover every cell whose block has changed
    /// since the last call, as [`World::take_changes`] does. It finds changes of structures itself.
    pub fn solve(
        &mut self,
        scene: &Scene,
        world: &World,
        changed: &[CellBox],
        density: f64,
    ) -> Result<Airflow> {
        if !(0.01..=100.0).contains(&density) {
            *self = Self::new();
            return Err(Error::BadCommand(format!(
                "`density` must be from 0.01 to 100 kg/m3, not {density}"
            )));
        }
        if !scene.iter().any(has_running_fan) {
            *self = Self::new();
            return Ok(report::still(scene));
        }
        self.derive(scene, world, changed, density, |layout, _, mut network| {
            let solution = solve(&mut network, density)?;
            Ok(report::flowing(layout, network, &solution))
        })?
    }

    /// Hands the network and its flows to `then`, also if no fan runs. With no steady flow, the air is still.
    pub(super) fn with_flows<T>(
        &mut self,
        scene: &Scene,
        world: &World,
        changed: &[CellBox],
        then: impl FnOnce(&Arc<Layout>, &mut Space, &Network, &Solution) -> T,
    ) -> Result<T> {
        let density = Airflow::STANDARD_DENSITY;
        self.derive(scene, world, changed, density, |layout, space, mut network| {
            let solved = if network.fans.is_empty() { None } else { solve(&mut network, density).ok() };
            let solution = solved.unwrap_or_else(|| Solution {
                flows: vec![0.0; network.branches.len()],
                pressures: vec![0.0; network.junctions],
            });
            space.limit = Limit::STILL;
            then(layout, space, &network, &solution)
        })
    }

    fn derive<T>(
        &mut self,
        scene: &Scene,
        world: &World,
        changed: &[CellBox],
        density: f64,
        then: impl FnOnce(&Arc<Layout>, &mut Space, Network) -> T,
    ) -> Result<T> {
        // Whatever goes wrong before the end, nothing stale is kept.
        let mut known = std::mem::take(self);
        if known
            .barriers
            .as_ref()
            .is_some_and(|earlier| world.registry().is_redefined_since(earlier.registry()))
        {
            known = Self::default();
        }
        let mut footprint = Footprint::default();
        if let Some(earlier) = known.barriers.replace(world.excerpt(&[])) {
            let barriers = world.barrier_changes(&earlier);
            // A shape closes faces of its neighbours, and stairs turn their neighbours' corners.
            let margin = if world.registry().has_shapes() { 2 } else { 0 };
            let changed = changed.iter().map(|cells| cells.grown(margin));
            footprint.chunks.extend(changed.chain(barriers).flat_map(CellBox::chunks));
        }
        known.follow_structures(scene, &mut footprint);

        let mut space = Space::survey(&known.layout.floors, world, known.memory, footprint);
        if !scene.iter().any(has_running_fan) {
            space.limit = Limit::STILL;
        }
        let network = Network::derive(&known.layout, &mut space, density);
        let result = then(&known.layout, &mut space, network);
        known.memory = space.finish()?;
        *self = known;
        Ok(result)
    }

    /// Lays the structures out again if any has changed, and adds where that matters to `changed`.
    fn follow_structures(&mut self, scene: &Scene, changed: &mut Footprint) {
        let structures = || scene.iter().filter(|built| built.structure().kind() != Kind::Cable);
        let before = self.structures.iter().map(|built| Arc::as_ptr(built.shared()));
        if before.eq(structures().map(|built| Arc::as_ptr(built.shared()))) {
            return;
        }
        let old_layout = std::mem::replace(&mut self.layout, Arc::new(Layout::new(scene)));
        let old_structures = std::mem::replace(&mut self.structures, structures().cloned().collect());
        if old_structures.is_empty() {
            return;
        }

        let (old, new) = (&old_layout.floors, &self.layout.floors);
        for floor in &old.all {
            if !new.by_id.get(&floor.id).is_some_and(|&other| have_one_tunnel(floor, &new.all[other])) {
                self.memory.forget(floor, changed);
            }
        }
        for floor in &new.all {
            if !old.by_id.get(&floor.id).is_some_and(|&other| have_one_tunnel(floor, &old.all[other])) {
                for distance in (0..floor.slices()).step_by(8).map(|slice| slice as f64) {
                    let around =
                        Bounds::around([floor.centre(distance)]).grown(floor.neighbourhood(distance) + 8.0);
                    changed.chunks.extend(around.cells().chunks());
                }
            }
        }
        // A hidden wall has no barrier, but counts across a laneway all the same.
        let walls = [&old_structures, &self.structures].map(|structures| {
            let walls = structures.iter().filter_map(|built| Some((built.id(), built.wall()?)));
            walls.collect::<BTreeMap<_, &Wall>>()
        });
        for side in 0..2 {
            for (_, wall) in walls[side].iter().filter(|&(id, wall)| walls[1 - side].get(id) != Some(wall)) {
                changed.chunks.extend(wall.sheet_bounds().grown(wall.thickness + 2.0).cells().chunks());
            }
        }
    }
}

fn have_one_tunnel(a: &Floor, b: &Floor) -> bool {
    a.laneway.nodes == b.laneway.nodes && a.laneway.profile == b.laneway.profile && a.beyond == b.beyond
}

pub(crate) fn has_running_fan(built: &Built) -> bool {
    let (fan, state) = match &built.structure().shape {
        Shape::Laneway(laneway) => (&laneway.fan, laneway.fan_state),
        Shape::Duct(duct) => (&duct.fan, duct.fan_state),
        Shape::Wall(wall) => (&wall.fan, wall.fan_state),
        _ => return false,
    };
    fan.is_some() && state != FanState::Off
}

/// What a junction costs depends on the way that the air takes through it, so it may take two solves.
fn solve(network: &mut Network, density: f64) -> Result<Solution> {
    let solution = solve_once(network)?;
    if network.add_junction_losses(&solution.flows, density) { solve_once(network) } else { Ok(solution) }
}

fn solve_once(network: &Network) -> Result<Solution> {
    solver::solve(network.junctions, &network.branches).map_err(|failure| {
        Error::NoAirflow(match failure {
            Failure::DeadEnd { branch } => format!(
                "the fan of {:?} has a fixed flow, but that much air has no way back to it",
                network.fans.iter().find(|fan| fan.branch == branch).map_or("", |fan| fan.id.as_str())
            ),
            Failure::Diverged => "it does not converge; look for a loop with a fan and no resistance".into(),
        })
    })
}
