//! Exporting meshes: glTF and OBJ.

use std::path::Path;

use adit_formats::{Meshes, Voxels, gltf, obj, save};
use adit_mesher::structure::{Built, Scene};
use adit_world::TerrainKind;
use anyhow::Result;
use glam::DVec3;

use super::choices::{Only, Origin};
use super::format::Format;
use super::{Export, Exported, Progress};
use crate::exchange::{counted, textures};

impl Export {
    pub(super) fn write_meshes(&self, path: &Path, format: Format, progress: Progress) -> Result<Exported> {
        let only = self.choices.only;
        let cells = if only == Some(Only::Structures) { None } else { self.cells()? };
        // In the game a lining is open wherever no rock is behind it. With no rock in the file, it is wanted whole.
        let has_rock = cells.is_some() && self.world.terrain().kind() != TerrainKind::Empty;
        let scene = match only {
            Some(Only::Voxels) => &Scene::new(),
            _ if has_rock => &self.scene,
            _ => &Scene::from_structures(self.scene.iter().map(|built| built.structure().clone()))?,
        };
        let structures = self.visible_structures(scene);

        let registry = self.world.registry();
        let mut meshes = Meshes::new()
            .with_registry(registry)
            .with_textures(&textures::image)
            .with_structures(structures.iter().copied());
        if let Some(cells) = cells {
            meshes = meshes.with_voxels(Voxels::in_box(&self.world, cells).with_progress(progress));
        }
        let mut warnings = Vec::new();
        if meshes.is_empty()? {
            let cause = match (only, cells) {
                (Some(Only::Structures), _) => "no structure was found",
                (_, None) => "untouched terrain needs --from and --to",
                (_, Some(_)) => "nothing in the box has a surface",
            };
            warnings.push(self.nothing_to_export(path, cause)?);
        }

        let origin = match (self.choices.origin, format) {
            (Some(Origin::At(origin)), _) => origin,
            (Some(Origin::Near), _) | (None, Format::Glb) => meshes.near_origin()?,
            (None, _) => {
                if meshes.near_origin()? != DVec3::ZERO {
                    warnings.push(
                        "this far from 0,0,0, thin things go flat in programs that keep 32-bit positions, \
                         as Blender and Godot do; --origin auto avoids that"
                            .to_owned(),
                    );
                }
                DVec3::ZERO
            }
        };
        warnings.extend(self.machines_left_out(&structures));
        match format {
            Format::Glb => _ = save(path, |out| gltf::write(&meshes, Some(origin), out))?,
            _ => obj::save(&meshes, origin, path)?,
        }
        Ok(Exported { cells, structures: structures.len(), origin: Some(origin), scale: None, warnings })
    }

    /// Counts the machines in and on `structures`, which the game draws and a mesh lacks.
    fn machines_left_out(&self, structures: &[&Built]) -> Option<String> {
        let (mut fans, mut pumps) = (0, 0);
        for built in structures {
            let shape = &built.structure().shape;
            let has_fan = shape.as_laneway().is_some_and(|laneway| laneway.fan.is_some())
                || shape.as_duct().is_some_and(|duct| duct.fan.is_some())
                || built.wall().is_some_and(|wall| wall.fan.is_some());
            fans += usize::from(has_fan);
            pumps += usize::from(shape.as_pipe().is_some_and(|pipe| pipe.pump.is_some()));
        }
        let ids = structures.iter().map(|built| built.id()).collect();
        let carts = self.carts_and_seeps.within(&ids, None).carts.len();
        let counts = [(fans, "fan"), (pumps, "pump"), (carts, "cart")];
        let named: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| counted(count, noun))
            .collect();
        (!named.is_empty()).then(|| format!("left out of the mesh: {}", named.join(", ")))
    }
}
