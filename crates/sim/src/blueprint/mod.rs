//! What a box holds, to be put down elsewhere.

mod file;
mod machines;
mod placing;

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::{Bounds, Built, Convex, KindMask, Scene, Structure, StructureId};
use adit_world::{CellBox, Model, World};
use glam::DVec3;

pub use self::machines::Machines;
use crate::Result;

/// Metres by which a structure in a box may stick out of it, as a wall on its edge does.
const OVERHANG: f64 = 0.5;

/// The blocks and structures of a box: the clipboard, or a building to take to another world.
///
/// It serialises to the JSON of a `.blueprint` file, and [`Paste`](crate::command::Paste) puts it down.
///
/// ```
/// use adit_sim::adit_world::{CellBox, Terrain, World};
/// use adit_sim::command::{Add, Paste};
/// use adit_sim::{Blueprint, Sim, glam::ivec3, structure::Wall};
///
/// let mut here = Sim::new(World::new(Terrain::flat(0)));
/// here.apply(Add::new(Wall::new([0.0, 0.0, 1.0])))?;
/// let cells = CellBox::new(ivec3(0, -1, 0), ivec3(9, 3, 1));
/// let blueprint = Blueprint::of(here.world(), here.structures(), cells)?;
///
/// let mut there = Sim::new(World::new(Terrain::empty()));
/// assert_eq!(there.apply(Paste::new(ivec3(0, 0, 0)).blueprint(blueprint))?.changed(), 20);
/// assert_eq!(there.structures().len(), 1);
/// # Ok::<(), adit_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blueprint {
    model: Arc<Model>,
    cells: CellBox,
    /// The laneways of each that is attached are among them.
    structures: Vec<Structure>,
    /// The rail of each cart is among the structures.
    machines: Machines,
    left_behind: Vec<StructureId>,
}

impl Blueprint {
    /// Takes the blocks of a box, the structures that stick out of it by at most 0.5 m, and all that is
    /// attached only to laneways that it takes. Carts and seeps come [`with_machines`](Self::with_machines).
    ///
    /// # Errors
    /// As [`World::copy`].
    pub fn of(world: &World, scene: &Scene, cells: CellBox) -> Result<Self> {
        let model = Arc::new(world.copy(cells)?);
        let space = Bounds::from(cells);
        let is_inside = |built: &Built| {
            let (bounds, room) = (extent(built), space.grown(OVERHANG));
            bounds.overlaps(space) && room.contains(bounds.min()) && room.contains(bounds.max())
        };
        let is_taken = |built: &&Built| match &built.structure().shape.laneways()[..] {
            [] => is_inside(built),
            laneways => laneways.iter().all(|id| scene.get(id).is_some_and(is_inside)),
        };
        let taken: Vec<_> = scene.iter().filter(is_taken).collect();
        let ids: BTreeSet<_> = taken.iter().map(|built| built.id()).collect();
        let passing = scene.in_convex(&interior(space), KindMask::ALL).into_iter().map(Built::id);
        Ok(Self {
            model,
            cells,
            machines: Machines::default(),
            left_behind: passing.filter(|id| !ids.contains(id)).cloned().collect(),
            structures: taken.into_iter().map(|built| built.structure().clone()).collect(),
        })
    }

    /// Its blocks, where they were taken from.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The box that it was taken from.
    pub fn cells(&self) -> CellBox {
        self.cells
    }

    /// Its structures, where they were taken from.
    pub fn structures(&self) -> &[Structure] {
        &self.structures
    }

    /// The structures that passed through the box and were not taken. A file does not keep them.
    pub fn left_behind(&self) -> &[StructureId] {
        &self.left_behind
    }

    /// A wall may look like a block that only its own world knows.
    pub(crate) fn register_wall_materials(&self, world: &mut World) -> Result<()> {
        let walls = self.structures.iter().filter_map(|structure| structure.shape.as_wall());
        for material in BTreeSet::from_iter(walls.map(|wall| &wall.material)) {
            if let Ok(block) = self.model.registry().describe(material) {
                world.register(block)?;
            }
        }
        Ok(())
    }
}

/// A wall that is all opening has no bounds, but it has a path.
fn extent(built: &Built) -> Bounds {
    if built.bounds().is_empty() { Bounds::around(built.path().iter().copied()) } else { built.bounds() }
}

/// What only touches a box from outside does not pass through this.
fn interior(space: Bounds) -> Convex {
    let inner = space.grown(-0.01);
    let faces = |axis: DVec3| [axis.extend(-axis.dot(inner.min())), (-axis).extend(axis.dot(inner.max()))];
    Convex::new(DVec3::AXES.into_iter().flat_map(faces))
}
