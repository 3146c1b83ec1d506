//! Binary glTF 2.0 (`.glb`), with textures, colours and normals, and one named node for each structure.
//!
//! Programs hold positions as `f32`, so a scene far from the world's origin is written relative to an origin of
//! its own. The file states that point as `extras.origin` of its asset and of its scene.

mod document;
mod materials;

use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Seek, Write};

use glam::{DVec3, Vec3, Vec4};

use crate::meshes::{Faces, Material, Materials, Part, Piece, finite};
use crate::{Error, Meshes, Result};
use document::{Accessor, Attributes, Buffer, BufferView, Document, Mesh, Node, Primitive, StructureExtras};

/// Writes the scene, and gives the world point that is its origin. The same scene gives the same bytes.
///
/// Without an `origin`, it is [`Meshes::near_origin`]. Geometry streams through a temporary file.
///
/// # Errors
/// If `origin` is not finite, the voxels cannot be read or are too many, the file would pass the format's 4 GiB,
/// or writing fails.
pub fn write(meshes: &Meshes, origin: Option<DVec3>, mut out: impl Write) -> Result<DVec3> {
    let origin = finite(origin.map_or_else(|| meshes.near_origin(), Ok)?)?;
    let mut builder =
        Builder { document: Document::default(), binary: BufWriter::new(tempfile::tempfile()?), size: 0 };
    let materials = meshes.stream(|piece, materials| builder.add_piece(&piece, materials))?;
    for texture in &materials.textures {
        let view = builder.add_view(&texture.image.to_png()?, None)?;
        materials::add_texture(&mut builder.document, texture, view);
    }
    let Builder { mut document, binary, size } = builder;
    document.materials = materials.list.iter().map(materials::convert).collect();
    document.buffers.extend((size > 0).then_some(Buffer { byte_length: size }));
    document.finish(origin);

    let mut json = serde_json::to_vec(&document).map_err(io::Error::from)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let total = 12 + 8 + json.len() as u64 + if size > 0 { 8 + size } else { 0 };
    check_size(total)?;
    out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), (total as u32).to_le_bytes()].concat())?;
    out.write_all(&[(json.len() as u32).to_le_bytes(), *b"JSON"].concat())?;
    out.write_all(&json)?;
    if size > 0 {
        out.write_all(&[(size as u32).to_le_bytes(), *b"BIN\0"].concat())?;
        let mut binary = binary.into_inner().map_err(IntoInnerError::into_error)?;
        binary.rewind()?;
        io::copy(&mut binary, &mut out)?;
    }
    Ok(origin)
}

fn check_size(bytes: u64) -> Result<()> {
    Error::check_limit("bytes for a .glb file", bytes, u32::MAX.into())
}

struct Builder {
    document: Document,
    binary: BufWriter<File>,
    size: u64,
}

impl Builder {
    fn add_piece(&mut self, piece: &Piece, materials: &Materials) -> Result<()> {
        let primitives = piece.parts.iter().map(|part| self.add_part(part, &materials.list[part.material]));
        let mesh = Mesh { name: piece.name().to_owned(), primitives: primitives.collect::<Result<_>>()? };
        self.document.nodes.push(Node {
            name: mesh.name.clone(),
            translation: piece.origin.into(),
            mesh: (!mesh.primitives.is_empty()).then(|| push(&mut self.document.meshes, mesh)),
            extras: piece
                .structure
                .map(|it| StructureExtras { id: it.id.as_str().to_owned(), kind: it.kind().name() }),
        });
        Ok(())
    }

    fn add_part(&mut self, part: &Part, material: &Material) -> Result<Primitive> {
        let vertices = || part.vertices.iter();
        let position = self.add_floats(vertices().map(|vertex| vertex.position))?;
        let positions = || vertices().map(|vertex| Vec3::from(vertex.position));
        let accessor = &mut self.document.accessors[position];
        accessor.min = positions().reduce(Vec3::min).map(Into::into);
        accessor.max = positions().reduce(Vec3::max).map(Into::into);
        let normal = self.add_floats(vertices().map(|vertex| vertex.normal))?;
        // In glTF, v runs down the picture.
        let uv = material
            .texture
            .map(|_| self.add_floats(vertices().map(|vertex| [vertex.uv[0], 1.0 - vertex.uv[1]])));
        let color = material.gradient_to.map(|end| {
            let [start, end] = [material.color, end].map(|color| Vec4::from(materials::linear(color)));
            let color = |&along: &f32| start.lerp(end, along).clamp(Vec4::ZERO, Vec4::ONE).to_array();
            self.add_floats(part.along_gradient.iter().map(color))
        });
        let attributes =
            Attributes { position, normal, texcoord_0: uv.transpose()?, color_0: color.transpose()? };

        let indices = match &part.faces {
            Faces::Triangles(indices) => indices,
            Faces::Quads => {
                let firsts = (0..part.vertices.len() as u32).step_by(4);
                &firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect()
            }
        };
        let bytes: Vec<u8> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let view = self.add_view(&bytes, Some(document::ELEMENT_ARRAY_BUFFER))?;
        let indices = push(&mut self.document.accessors, Accessor::indices(view, indices.len()));
        Ok(Primitive { attributes, indices, material: part.material })
    }

    fn add_floats<const N: usize>(
        &mut self,
        values: impl ExactSizeIterator<Item = [f32; N]>,
    ) -> Result<usize> {
        let count = values.len();
        let bytes: Vec<u8> = values.flatten().flat_map(f32::to_le_bytes).collect();
        let view = self.add_view(&bytes, Some(document::ARRAY_BUFFER))?;
        Ok(push(&mut self.document.accessors, Accessor::floats(view, count, N)))
    }

    fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> Result<usize> {
        let view = BufferView { buffer: 0, byte_offset: self.size, byte_length: bytes.len(), target };
        let padded = bytes.len().next_multiple_of(4);
        self.size += padded as u64;
        check_size(self.size)?;
        self.binary.write_all(bytes)?;
        self.binary.write_all(&[0; 3][..padded - bytes.len()])?;
        Ok(push(&mut self.document.buffer_views, view))
    }
}

/// Gives the new item's index, by which the file refers to it.
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
