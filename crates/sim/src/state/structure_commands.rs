//! What the commands on structures do.

use adit_mesher::structure::{Kind, KindMask, Shape, StructureId, Surface};
use adit_world::CellBox;
use glam::DVec3;

use super::State;
use crate::command::{Add, Change, Project, Remove, ToggleDoor, Update};
use crate::{Description, Error, Hit, Listing, Reply, Result};

impl State {
    pub(super) fn add(&mut self, Add { structures }: Add) -> Result<Reply> {
        let reply = Reply::added(&structures);
        self.edit_structures(|all, world, ecs| all.add(structures, world, ecs))?;
        Ok(reply)
    }

    pub(super) fn update(&mut self, Update(change): Update) -> Result<Reply> {
        let structures = match change {
            Change::Whole(structures) => structures,
            Change::Fields(id, fields) => {
                vec![fields.apply_to(self.structures.get(&id)?.structure().clone())?]
            }
        };
        self.edit_structures(|all, world, ecs| all.replace(structures, world, ecs))?;
        Ok(Reply::Done {})
    }

    pub(super) fn remove(&mut self, Remove { ids }: Remove) -> Result<Reply> {
        self.edit_structures(|all, world, ecs| all.remove(ids, world, ecs))?;
        Ok(Reply::Done {})
    }

    pub(super) fn toggle_door(&mut self, ToggleDoor { id, opening }: ToggleDoor) -> Result<Reply> {
        let mut structure = self.structures.get(&id)?.structure().clone();
        let openings =
            if let Shape::Wall(wall) = &mut structure.shape { &mut wall.openings[..] } else { &mut [] };
        let Some(door) = openings.get_mut(opening).and_then(|opening| opening.door.as_mut()) else {
            return Err(Error::BadCommand(format!(
                "{:?} has no door leaf in opening {opening}",
                id.as_str()
            )));
        };
        *door = door.toggled();
        self.update(Update::new(structure))
    }

    pub(super) fn list(&self, kind: Option<Kind>) -> Reply {
        let all = self.structures.scene().iter().map(|built| built.structure());
        let wanted = all.filter(|structure| kind.is_none_or(|kind| kind == structure.kind()));
        let structures =
            wanted.map(|each| Listing { id: each.id.clone(), kind: each.kind(), name: each.name.clone() });
        Reply::Listed { structures: structures.collect() }
    }

    pub(super) fn describe(&self, id: &StructureId) -> Result<Reply> {
        let built = self.structures.get(id)?;
        let mut structure = built.structure().clone();
        if let Shape::Duct(duct) = &mut structure.shape {
            duct.vertical_offset = Some(duct.offset());
        }
        let (path, measures) = (built.path().to_vec(), built.measures().clone());
        let bounds = Some(built.bounds()).filter(|bounds| !bounds.is_empty());
        Ok(Reply::Described(Box::new(Description { structure, path, bounds, measures })))
    }

    pub(super) fn project(&self, Project { id, point }: Project) -> Result<Reply> {
        let built = self.structures.get(&id)?;
        // Any height will do, as for the origin of a ray.
        if !point.abs().cmple(DVec3::splat(-f64::from(CellBox::WORLD.min().x))).all() {
            return Err(adit_world::Error::OutOfRange(point).into());
        }
        Ok(Reply::Projected { foot: built.foot(point), nearest: built.nearest(point) })
    }

    /// What a ray meets first, given the `block` that it meets. A structure that lies right on that
    /// block's face, as a lining often does, is met together with it.
    pub(super) fn with_structures(
        &self,
        block: Option<Hit>,
        origin: DVec3,
        direction: DVec3,
        max: f64,
    ) -> Option<Hit> {
        const TOGETHER: f64 = 1e-5;
        let reach = block.as_ref().map_or(max, |block| block.distance + TOGETHER);
        let Some(hit) = self.structures.scene().raycast(origin, direction, reach, KindMask::ALL) else {
            return block;
        };
        let door = if let Surface::DoorLeaf { opening, .. } = hit.surface { Some(opening) } else { None };
        let alone = Hit { distance: hit.distance, normal: Some(hit.normal), cell: None, id: None, door };
        let first = block.filter(|block| block.distance < hit.distance + TOGETHER).unwrap_or(alone);
        Some(Hit { id: Some(hit.id), door, ..first })
    }
}
