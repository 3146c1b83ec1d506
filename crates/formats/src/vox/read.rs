//! Reads a file into a model.

use adit_world::blocks::AIR;
use adit_world::{CellBox, Model};
use glam::{I64Vec3, IVec3};

use super::graph::{Instance, instances};
use super::outline::Outline;
use super::{glow, malformed};
use crate::{Error, Result};

/// Reads what MagicaVoxel shows at frame 0, each cell as an opaque `#rrggbb` block. One of an emissive material
/// glows, and is named `#rrggbb[light=N]`.
///
/// The scene graph is applied, hidden nodes and layers are left out, and where instances overlap the later
/// wins. Cells keep their place in the scene, so the model's lowest corner is seldom the origin.
///
/// # Errors
/// If the file is damaged or shows nothing, or its graph has a cycle, is over 256 levels deep, or unfolds into
/// more than 2^22 nodes or 2^28 voxels.
pub fn read(file: &[u8]) -> Result<Model> {
    Ok(read_with_warnings(file)?.0)
}

/// As [`read`], with a warning if voxels of a glass material have become opaque.
///
/// # Errors
/// As [`read`].
pub fn read_with_warnings(file: &[u8]) -> Result<(Model, Vec<String>)> {
    let outline = Outline::of(file)?;
    let data = dot_vox::load_bytes(file).map_err(malformed)?;
    outline.check_complete(&data)?;
    let instances = instances(&data, &outline)?;
    let voxels: u64 = instances.iter().map(|instance| instance.model.voxels.len() as u64).sum();
    Error::check_limit("voxels", voxels, CellBox::MAX_EDIT_CELLS)?;
    if voxels == 0 {
        return Err(Error::unusable("the file has no visible voxels"));
    }

    let mut model = Model::new();
    let mut blocks = [AIR; 256];
    let mut counts = [0_u64; 256];
    for Instance { model: shape, transform } in instances {
        let pivot = I64Vec3::new(shape.size.x.into(), shape.size.y.into(), shape.size.z.into()) / 2;
        for voxel in &shape.voxels {
            let block = &mut blocks[usize::from(voxel.i)];
            if *block == AIR {
                let color = data.palette.get(usize::from(voxel.i));
                let color = color.ok_or_else(|| malformed("its palette lacks a colour that is used"))?;
                *block =
                    model.register(glow::block([color.r, color.g, color.b], glow::level(&data, voxel.i)))?;
            }
            // The voxel's centre is turned, in half cells, so that a mirrored model stays on the grid.
            let centre = (I64Vec3::new(voxel.x.into(), voxel.y.into(), voxel.z.into()) - pivot) * 2 + 1;
            let at = (transform.turn(centre) >> 1_i64) + transform.translation;
            let cell = I64Vec3::new(at.x, at.z, -1 - at.y);
            let cell = IVec3::try_from(cell).map_err(|_| adit_world::Error::OutOfRange(cell.as_dvec3()))?;
            model.set(cell, *block)?;
            counts[usize::from(voxel.i)] += 1;
        }
    }
    let glasses = data.materials.iter().filter(|material| material.material_type() == Some("_glass"));
    // Materials count their colours from 1.
    let glass: u64 = glasses.filter_map(|material| counts.get(material.id.checked_sub(1)? as usize)).sum();
    let warning = format!("{glass} of the voxels are of glass, and are imported opaque");
    Ok((model, Vec::from_iter((glass > 0).then_some(warning))))
}
