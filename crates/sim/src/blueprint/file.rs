//! A blueprint as serde sees it, which is also its file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use adit_mesher::structure::Structure;
use adit_world::{Model, Placement, Terrain, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Blueprint, Machines};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a blueprint")]
struct Saved<'a> {
    /// It comes first, so that a later version is refused as such, and not for a field that is new in it.
    #[serde(deserialize_with = "known_version")]
    adit_blueprint: u32,
    model: Model,
    structures: Cow<'a, [Structure]>,
    #[serde(default, skip_serializing_if = "Machines::is_empty")]
    machines: Machines,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the blueprint is of version {other}, and this Adit reads only version {VERSION}"
        ))),
    }
}

impl Blueprint {
    /// Its model without the blocks that it makes no use of, which may be whole packs.
    fn trimmed_model(&self) -> crate::Result<Model> {
        let mut world = World::new(Terrain::empty());
        world.paste(&self.model, Placement::at(self.cells.min()))?;
        self.register_wall_materials(&mut world)?;
        Ok(world.copy(self.cells)?)
    }
}

impl Serialize for Blueprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let model = self.trimmed_model().map_err(ser::Error::custom)?;
        let structures = Cow::Borrowed(&self.structures[..]);
        Saved { adit_blueprint: VERSION, model, structures, machines: self.machines.clone() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Blueprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { model, structures, machines, .. } = Saved::deserialize(deserializer)?;
        let cells = model.frame().ok_or_else(|| de::Error::custom("the blueprint has no `frame`"))?;
        cells.check_editable().map_err(de::Error::custom)?;
        check_ids(&structures).map_err(de::Error::custom)?;
        let placed = machines.within(cells, &structures);
        let placed: BTreeSet<_> = placed.ids().collect();
        if let Some(stray) = machines.ids().find(|id| !placed.contains(id)) {
            let id = stray.as_str();
            return Err(de::Error::custom(format!(
                "the blueprint's {id:?} is not on one of its rails or in its box"
            )));
        }
        Ok(Self {
            machines: machines.within(cells, &structures),
            model: Arc::new(model),
            cells,
            structures: structures.into_owned(),
            left_behind: Vec::new(),
        })
    }
}

fn check_ids(structures: &[Structure]) -> Result<(), String> {
    let mut ids = BTreeSet::new();
    for structure in structures {
        if !ids.insert(&structure.id) {
            return Err(format!("the blueprint holds the id {:?} twice", structure.id.as_str()));
        }
    }
    let mut laneways = structures.iter().flat_map(|structure| structure.shape.laneways());
    match laneways.find(|id| !ids.contains(id)) {
        Some(id) => {
            Err(format!("the blueprint lacks the laneway {:?}, to which something is attached", id.as_str()))
        }
        None => Ok(()),
    }
}
