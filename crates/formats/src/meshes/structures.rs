//! Gives built structures their materials.

use std::collections::BTreeMap;

use adit_mesher::structure::{Built, Color, Finish, Scene, Surface};
use adit_world::{Registry, blocks};
use glam::Vec3;

use super::{Faces, Materials, Part, Piece, Skin, Vertex};
use crate::Result;

/// Of the texture in a metre.
const LINING_REPEATS: f32 = 0.4;

pub(super) fn stream(
    structures: &[&Built],
    mut registry: Registry,
    materials: &mut Materials,
    take: &mut impl FnMut(Piece, &Materials) -> Result<()>,
) -> Result<()> {
    let shown = structures.iter().copied().filter(|built| !built.structure().hidden);
    Scene::build_linings(shown.clone());
    for built in shown {
        // A laneway has a mesh for each stretch, and they become one.
        let origin = built.meshes().first().map_or_else(|| built.bounds().centre(), |mesh| mesh.origin);
        let mut parts = BTreeMap::new();
        for (mesh, source) in
            built.meshes().iter().flat_map(|mesh| mesh.parts.iter().map(move |part| (mesh, part)))
        {
            let material = material(built.structure().shape.finish(source.surface), &mut registry, materials);
            let (vertices, indices, along_gradient): &mut (Vec<_>, Vec<_>, Vec<_>) =
                parts.entry(material).or_default();
            indices.extend(source.indices.iter().map(|index| index + vertices.len() as u32));
            let is_lining = matches!(source.surface, Surface::Floor | Surface::Lining);
            let repeats = if is_lining { LINING_REPEATS } else { 1.0 };
            let attributes = source.positions.iter().zip(&source.normals).zip(&source.uvs);
            vertices.extend(attributes.map(|((&position, &normal), &uv)| {
                let position = (mesh.origin - origin + Vec3::from(position).as_dvec3()).as_vec3().into();
                Vertex { position, normal, uv: uv.map(|along| along * repeats) }
            }));
            if materials.list[material].gradient_to.is_some() {
                along_gradient.extend(source.second_uvs.iter().map(|[distance, length]| distance / length));
            }
        }
        let parts = parts.into_iter().map(|(material, (vertices, indices, along_gradient))| Part {
            material,
            vertices,
            faces: Faces::Triangles(indices),
            along_gradient,
        });
        take(Piece { structure: Some(built.structure()), origin, parts: parts.collect() }, materials)?;
    }
    Ok(())
}

fn material(finish: Finish, registry: &mut Registry, materials: &mut Materials) -> usize {
    match finish {
        Finish::Fabric([start, end]) => materials.tinted(Skin::Duct, start, end),
        Finish::Steel(color) => materials.tinted(Skin::Cylinder, color, color),
        Finish::Strands(color) => materials.tinted(Skin::Cable, color, color),
        Finish::Block(name) => {
            let block = registry.resolve(name).unwrap_or(blocks::CONCRETE);
            materials.of_block(registry.block(block), 0)
        }
        Finish::Door => materials.textured(Skin::Door, Color::rgb(150, 105, 60)),
        Finish::Floor => materials.textured(Skin::Floor, Color::rgb(112, 106, 98)),
        Finish::Shotcrete => materials.textured(Skin::Shotcrete, Color::rgb(150, 148, 142)),
        Finish::Concrete => materials.textured(Skin::Concrete, Color::rgb(180, 179, 173)),
    }
}
