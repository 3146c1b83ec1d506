//! Turning the commands on structures into rows of the ledger.

use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::{Laneway, Scene, Shape, Structure, StructureId, limits};
use adit_world::World;
use rayon::prelude::*;

use super::draft::Draft;
use crate::command::{Change, ToggleDoor};
use crate::ledger::Row;
use crate::systems::structures::{SHARED_WORK, blame, find};
use crate::systems::{Joints, State, joints_for, works};
use crate::{Error, Result};

/// The rows of structures whose ids are all new.
pub(super) fn add(structures: Vec<Structure>, state: &State) -> Result<Vec<Row>> {
    if let Some(taken) = structures.iter().find(|structure| state.scene.get(&structure.id).is_some()) {
        return Err(Error::InUse(format!("the id {:?} is taken", taken.id.as_str())));
    }
    put(structures, &state.world)
}

/// The rows that replace structures by others of the same id and kind.
pub(super) fn update(change: Change, state: &State) -> Result<Vec<Row>> {
    let structures = match change {
        Change::Whole { structures } => structures,
        Change::Fields(fields) => {
            let old = find(&state.scene, fields.id().expect("an update names its structure"))?;
            vec![fields.apply_to(old.standing())?]
        }
    };
    for structure in &structures {
        let kind = find(&state.scene, &structure.id)?.structure().kind();
        if kind != structure.kind() {
            return Err(Error::BadCommand(format!("{:?} is a {kind}, and stays one", structure.id.as_str())));
        }
    }
    put(structures, &state.world)
}

/// A structure goes with all the components of its entity, and a rail with its carts.
pub(super) fn remove(ids: Vec<StructureId>, state: &State) -> Result<Vec<Row>> {
    let (ids, mut rows) = (BTreeSet::from_iter(ids), Vec::new());
    for id in &ids {
        find(&state.scene, id)?;
        rows.extend(state.ledger.removals(&id.into()));
    }
    for cart in works::carts_on(&ids, state.ledger.rows()) {
        rows.extend(state.ledger.removals(cart));
    }
    Ok(rows)
}

pub(super) fn toggle_door(ToggleDoor { id, opening }: ToggleDoor, state: &State) -> Result<Vec<Row>> {
    let mut structure = find(&state.scene, &id)?.structure().clone();
    let openings =
        if let Shape::Wall(wall) = &mut structure.shape { &mut wall.openings[..] } else { &mut [] };
    let Some(door) = openings.get_mut(opening).and_then(|opening| opening.door.as_mut()) else {
        return Err(Error::BadCommand(format!("{:?} has no door leaf in opening {opening}", id.as_str())));
    };
    *door = door.toggled();
    put(vec![structure], &state.world)
}

/// The joints of the cables that `rows` add or change.
pub(super) fn cable_rows(rows: &[Row], draft: &Draft) -> Result<Vec<Row>> {
    let (known, scene, world) = (&draft.entities.rows, &draft.entities.scene, draft.blocks.world());
    let row_for = |structure: &Arc<Structure>| {
        let id = &structure.id;
        let old = known.get::<Arc<Structure>>(id).map(Arc::as_ref).zip(known.get::<Joints>(id));
        let joints =
            joints_for(structure, old, world, scene).map_err(|cause| blame(rows.len() == 1, id, cause));
        match joints {
            // A cable that is given a route loses its joints.
            Ok(None) if old.is_none() => None,
            joints => Some(joints.map(|joints| Row::new(id, joints))),
        }
    };
    let hung: Vec<_> =
        rows.par_iter().with_min_len(SHARED_WORK).filter_map(|row| row_for(row.get()?)).collect();
    hung.into_iter().collect()
}

pub(super) fn put(structures: Vec<Structure>, world: &World) -> Result<Vec<Row>> {
    let mut volume = 0.0;
    for structure in &structures {
        match &structure.shape {
            // On a copy, since a colour needs no entry in the world's registry.
            Shape::Wall(wall) => drop(world.registry().clone().resolve(&wall.material)?),
            Shape::Laneway(laneway) if structures.len() > 1 => volume += laneway.volume(),
            _ => {}
        }
    }
    adit_world::Error::check_limit("cubic metres carved at once", volume as u64, limits::MAX_CARVED_VOLUME)?;
    Ok(structures
        .into_iter()
        .map(|structure| Row::new(&structure.id.clone(), Some(Arc::new(structure))))
        .collect())
}

/// About how much work it is to build some rows.
#[derive(Default)]
pub(super) struct Workload {
    rows: usize,
    /// Those of the structures that are replaced.
    nodes: usize,
    /// Cubic metres that are carved or filled in.
    volume: f64,
}

impl Workload {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>, scene: &Scene) -> Self {
        let mut workload = Self::default();
        for row in rows {
            workload.rows += 1;
            if !row.is_of::<Arc<Structure>>() {
                continue;
            }
            let built = scene.get(row.id.as_str());
            workload.nodes += built.map_or(0, |built| built.path().len());
            let old = built.and_then(|built| built.structure().shape.as_laneway());
            let new = row.get::<Arc<Structure>>().and_then(|structure| structure.shape.as_laneway());
            workload.volume += volume_not_in(old, new) + volume_not_in(new, old);
        }
        workload
    }

    pub fn is_large(&self) -> bool {
        self.rows > 100 || self.nodes > 2000 || self.volume > 5000.0
    }
}

/// The volume of the part of `laneway` between the nodes that it shares with `other` at either end.
fn volume_not_in(laneway: Option<&Laneway>, other: Option<&Laneway>) -> f64 {
    let Some(laneway) = laneway else { return 0.0 };
    let Some(other) = other.filter(|other| other.profile == laneway.profile) else { return laneway.volume() };
    let (nodes, others) = (&laneway.nodes, &other.nodes);
    let head = nodes.iter().zip(others).take_while(|(a, b)| a == b).count();
    let tail =
        nodes[head..].iter().rev().zip(others[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = &nodes[head.saturating_sub(1)..nodes.len() - tail.saturating_sub(1)];
    Laneway::new(changed.iter().copied()).volume()
}
