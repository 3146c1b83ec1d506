//! Taking blocks and structures from one place to others: copy, paste, move and stack.

use std::collections::BTreeMap;
use std::sync::Arc;

use adit_mesher::structure::{Kind, Scene, Structure, StructureId};
use adit_world::{CellBox, Patch, Terrain, World};

use super::draft::{Draft, EntitiesDraft};
use super::history::{Inverse, UndoEntry};
use super::structures;
use crate::command::{Carry, CopyBox, Source};
use crate::ledger::{Row, Rows};
use crate::systems::works::{Cart, Load};
use crate::{Blueprint, EntityId, Machines, Reply, Result, tools};

/// The most structures that one command makes.
const MAX_COPIED_STRUCTURES: u64 = 100_000;

pub(super) fn copy(copy: &CopyBox, draft: &Draft) -> Result<(Blueprint, Reply)> {
    let EntitiesDraft { scene, rows, .. } = &draft.entities;
    let blueprint = take(draft.blocks.world(), scene, rows, copy.cells(), copy.structures)?;
    let reply = if copy.structures {
        let ids = blueprint.structures().iter().map(|structure| structure.id.clone()).collect();
        let machines = blueprint.machines().ids().cloned().collect();
        Reply::Carried { changed: 0, ids, machines, left_behind: blueprint.left_behind().to_vec() }
    } else {
        Reply::Done {}
    };
    Ok((blueprint, reply))
}

fn take(
    world: &World,
    scene: &Scene,
    rows: &Rows,
    cells: CellBox,
    with_structures: bool,
) -> Result<Blueprint> {
    if !with_structures {
        return Blueprint::of(world, &Scene::new(), cells);
    }
    Ok(Blueprint::of(world, scene, cells)?.with_machines(&Machines::of(rows)))
}

impl Carry {
    /// The rows of the structures and machines that it would move or make.
    pub(super) fn rows(&self, scene: &Scene, known: &Rows) -> Result<Vec<Row>> {
        let blueprint = self.blueprint(&World::new(Terrain::empty()), scene, known)?;
        let (structures, machines) = self.placed(&blueprint, scene, known)?;
        let row = |structure: Structure| Row::new(&structure.id.clone(), Some(Arc::new(structure)));
        Ok(structures.into_iter().map(row).chain(self.machine_rows(machines)).collect())
    }

    /// Gives the entries of its undo step.
    pub(super) fn run(self, draft: &mut Draft) -> Result<(Vec<UndoEntry>, Reply)> {
        let EntitiesDraft { scene, rows, .. } = &draft.entities;
        let blueprint = self.blueprint(draft.blocks.world(), scene, rows)?;
        let is_paste = matches!(self.source, Source::Blueprint(_));
        let left_behind = if is_paste { Vec::new() } else { blueprint.left_behind().to_vec() };
        let (structures, placed) = self.placed(&blueprint, scene, rows)?;
        let machines = placed.ids().cloned().collect();
        let ids = structures.iter().map(|structure| structure.id.clone()).collect();
        let is_tunnel = |each: &Structure| each.kind() == Kind::Laneway || !each.shape.laneways().is_empty();
        let (tunnels, free): (Vec<_>, Vec<_>) = structures.into_iter().partition(is_tunnel);

        // Laneways come before the blocks, or they would hide those that stand in them. Cables come
        // after, to lie on the new ground.
        let mut stages = Stages { draft, entries: Vec::new(), changed: 0 };
        let source = blueprint.cells();
        if !self.is_move {
            stages.edit(|world| blueprint.register_wall_materials(world).map(|()| Patch::default()))?;
        } else if !tunnels.is_empty() {
            // Water that is left in a laneway would go along with it, and be there twice.
            stages.edit(|world| tools::clear_carved(world, source))?;
        }
        stages.build(tunnels)?;
        if self.is_move {
            let target = self.placements[0].target(source)?;
            stages.edit(|world| tools::clear_outside(world, source, target))?;
        }
        for &placement in &self.placements {
            stages.edit(|world| Ok(world.paste(blueprint.model(), placement)?))?;
        }
        stages.build(free)?;
        if !placed.is_empty() {
            stages.entries.push(stages.draft.set_rows(self.machine_rows(placed))?);
        }
        Ok((stages.entries, Reply::Carried { changed: stages.changed, ids, machines, left_behind }))
    }

    fn blueprint(&self, world: &World, scene: &Scene, rows: &Rows) -> Result<Arc<Blueprint>> {
        match self.source {
            Source::Blueprint(ref blueprint) => Ok(Arc::clone(blueprint)),
            Source::Box { cells, with_structures } => {
                take(world, scene, rows, cells, with_structures).map(Arc::new)
            }
        }
    }

    /// The structures and machines as they are to be.
    fn placed(
        &self,
        blueprint: &Blueprint,
        scene: &Scene,
        rows: &Rows,
    ) -> Result<(Vec<Structure>, Machines)> {
        if self.is_move {
            let placement = self.placements[0];
            return Ok((blueprint.placed_structures(placement)?, blueprint.placed_machines(placement)?));
        }
        let count = (blueprint.structures().len() + blueprint.machines().len()) * self.placements.len();
        adit_world::Error::check_limit("copies of structures", count as u64, MAX_COPIED_STRUCTURES)?;
        let carts = rows.count::<Cart>() + blueprint.machines().carts.len() * self.placements.len();
        adit_world::Error::check_limit("carts", carts as u64, Cart::MAX_COUNT)?;
        let (mut all, mut machines) = (Vec::new(), Machines::default());
        let mut ids = NewIds { rows, scene, last_numbers: BTreeMap::new() };
        for &placement in &self.placements {
            let mut copies = blueprint.placed_structures(placement)?;
            let renewed = ids.renew(&mut copies);
            all.extend(copies);
            let Machines { carts, seeps } = blueprint.placed_machines(placement)?;
            for (id, cart) in carts {
                let rail = EntityId::from(&renewed[cart.rail.as_str()]);
                machines.carts.insert((&ids.after(id.as_str())).into(), Cart { rail, speed: 0.0, ..cart });
            }
            for (id, seep) in seeps {
                machines.seeps.insert((&ids.after(id.as_str())).into(), seep);
            }
        }
        Ok((all, machines))
    }

    /// A moved cart keeps its load, and a copy is empty.
    fn machine_rows(&self, Machines { carts, seeps }: Machines) -> Vec<Row> {
        let mut rows: Vec<_> = seeps.into_iter().map(|(id, seep)| Row::new(id, Some(seep))).collect();
        if !self.is_move {
            for (id, cart) in carts {
                rows.extend([Row::new(id.clone(), Some(Load::default())), Row::new(id, Some(cart))]);
            }
        }
        rows
    }
}

/// The edits of one command, made in turn.
struct Stages<'a> {
    draft: &'a mut Draft,
    entries: Vec<UndoEntry>,
    changed: u64,
}

impl Stages<'_> {
    fn edit(&mut self, edit: impl FnOnce(&mut World) -> Result<Patch>) -> Result<()> {
        let (patch, effects) = self.draft.blocks.edit(edit)?;
        self.changed += patch.changed();
        self.entries.push(UndoEntry { inverse: Inverse::Blocks(patch), effects, fumes: None });
        Ok(())
    }

    fn build(&mut self, structures: Vec<Structure>) -> Result<()> {
        if !structures.is_empty() {
            let mut rows = structures::put(structures, self.draft.blocks.world())?;
            rows.extend(structures::cable_rows(&rows, self.draft)?);
            self.entries.push(self.draft.set_rows(rows)?);
        }
        Ok(())
    }
}

/// Numbers copies after their originals, so that a script gives the same ids each time: `door-2`, `door-3`.
struct NewIds<'a> {
    rows: &'a Rows,
    scene: &'a Scene,
    last_numbers: BTreeMap<String, u64>,
}

impl NewIds<'_> {
    /// What is attached is then attached to the copies of its laneways. Gives the new id for each old one.
    fn renew(&mut self, copies: &mut [Structure]) -> BTreeMap<StructureId, StructureId> {
        let renewed: BTreeMap<_, _> =
            copies.iter().map(|old| (old.id.clone(), self.after(&old.id))).collect();
        for copy in copies {
            copy.id = renewed[&copy.id].clone();
            for laneway in copy.shape.laneways_mut() {
                *laneway = renewed[laneway].clone();
            }
        }
        renewed
    }

    fn after(&mut self, id: &str) -> StructureId {
        // Short enough to leave room for the number in any script.
        const STEM_LETTERS: usize = 200;
        let stem = match id.rsplit_once('-') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => id,
        };
        let stem: String = stem.chars().take(STEM_LETTERS).collect();
        let number = self.last_numbers.entry(stem.clone()).or_insert(1);
        loop {
            *number += 1;
            let id = format!("{stem}-{number}");
            if self.scene.get(&id).is_none() && !self.rows.has_id(&id) {
                return id.into();
            }
        }
    }
}
