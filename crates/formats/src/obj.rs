//! Wavefront OBJ, at full precision, with y up.

use std::ffi::OsStr;
use std::fs;
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::file::Draft;
use crate::meshes::{Alpha, Faces, MAX_PARTS, Materials, Piece, finite};
use crate::{Meshes, Result};

/// Writes `NAME.obj`, with its materials in `NAME.mtl` and their textures in the folder `NAME_textures`.
///
/// Positions are measured from the world point `origin`, which a comment states. Each structure is one object, and
/// voxels start another after 256 uses of a material. A duct's gradient becomes its start colour. The files stream,
/// take their names only once all are complete, and have the same bytes for the same scene.
///
/// # Errors
/// If `origin` is not finite, the voxels cannot be read or are too many, or a file cannot be written.
pub fn save(meshes: &Meshes, origin: DVec3, path: impl AsRef<Path>) -> Result<()> {
    let (path, origin) = (path.as_ref(), finite(origin)?);
    let [library, folder] = companion_names(path);
    let mesh = Draft::beside(path)?;
    let materials = mesh.fill(|out| {
        writeln!(out, "# Adit: metres, x east, y up, z south")?;
        writeln!(out, "# origin {} {} {}\nmtllib {library}", origin.x, origin.y, origin.z)?;
        let mut writer = Writer { origin, ..Writer::default() };
        meshes.stream(|piece, materials| Ok(writer.write(&piece, materials, out)?))
    })?;
    let library = Draft::beside(&path.with_file_name(library))?;
    library.fill(|out| Ok(write_library(&materials, &folder, out)?))?;
    let mut drafts = vec![library];
    for texture in &materials.textures {
        let folder = path.with_file_name(&folder);
        fs::create_dir_all(&folder)?;
        let picture = Draft::beside(&folder.join(format!("{}.png", texture.name)))?;
        picture.fill(|out| Ok(out.write_all(&texture.image.to_png()?)?))?;
        drafts.push(picture);
    }
    drafts.into_iter().chain([mesh]).try_for_each(Draft::publish)
}

/// The material library and the folder of textures that [`save`] writes beside `path`.
pub fn companions(path: &Path) -> (PathBuf, PathBuf) {
    companion_names(path).map(|name| path.with_file_name(name)).into()
}

fn companion_names(path: &Path) -> [String; 2] {
    // Readers split these names at spaces.
    let stem = one_word(&path.file_stem().map(OsStr::to_string_lossy).unwrap_or_default());
    [format!("{stem}.mtl"), format!("{stem}_textures")]
}

/// A name that cannot end its line, start a comment or run on into the next line.
fn one_word(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || c.is_control() || c == '#' || c == '\\', "_")
}

#[derive(Default)]
struct Writer {
    positions: Pool<[u32; 3]>,
    uvs: Pool<[u32; 2]>,
    normals: Pool<[u32; 3]>,
    origin: DVec3,
    voxel_objects: usize,
    /// Those of the last object of voxels.
    voxel_parts: usize,
}

impl Writer {
    fn write(&mut self, piece: &Piece, materials: &Materials, out: &mut impl Write) -> io::Result<()> {
        if piece.structure.is_some() {
            writeln!(out, "o {}", one_word(piece.name()))?;
        } else if self.voxel_objects > 0 && self.voxel_parts + piece.parts.len() <= MAX_PARTS {
            self.voxel_parts += piece.parts.len();
        } else {
            self.voxel_objects += 1;
            self.voxel_parts = piece.parts.len();
            let number =
                if self.voxel_objects > 1 { format!("_{}", self.voxel_objects) } else { String::new() };
            writeln!(out, "o {}{number}", piece.name())?;
        }
        self.positions.known.clear();
        self.uvs.known.clear();
        self.normals.known.clear();
        for part in &piece.parts {
            let mut corners = Vec::with_capacity(part.vertices.len());
            for vertex in &part.vertices {
                let at = piece.origin - self.origin + Vec3::from(vertex.position).as_dvec3();
                let ([u, v], [x, y, z]) = (vertex.uv, vertex.normal);
                corners.push([
                    self.positions.number(vertex.position.map(f32::to_bits), || {
                        writeln!(out, "v {} {} {}", at.x, at.y, at.z)
                    })?,
                    self.uvs.number(vertex.uv.map(f32::to_bits), || writeln!(out, "vt {u} {v}"))?,
                    self.normals
                        .number(vertex.normal.map(f32::to_bits), || writeln!(out, "vn {x} {y} {z}"))?,
                ]);
            }
            writeln!(out, "usemtl {}", materials.list[part.material].name)?;
            match &part.faces {
                Faces::Quads => corners.chunks(4).try_for_each(|quad| write_face(quad, out))?,
                Faces::Triangles(indices) => {
                    for triangle in indices.as_chunks::<3>().0 {
                        write_face(&triangle.map(|index| corners[index as usize]), out)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn write_face(corners: &[[u64; 3]], out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"f")?;
    corners.iter().try_for_each(|[position, uv, normal]| write!(out, " {position}/{uv}/{normal}"))?;
    out.write_all(b"\n")
}

/// Numbers the values of one kind from 1, writing each once in a piece.
#[derive(Default)]
struct Pool<T> {
    known: FxHashMap<T, u64>,
    written: u64,
}

impl<T: Eq + Hash> Pool<T> {
    fn number(&mut self, value: T, write: impl FnOnce() -> io::Result<()>) -> io::Result<u64> {
        let number = *self.known.entry(value).or_insert(self.written + 1);
        if number > self.written {
            self.written = number;
            write()?;
        }
        Ok(number)
    }
}

fn write_library(materials: &Materials, folder: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Adit")?;
    for material in &materials.list {
        let [red, green, blue, alpha] = material.color.to_rgba().map(|channel| f32::from(channel) / 255.0);
        writeln!(out, "\nnewmtl {}\nKd {red} {green} {blue}\nKs 0 0 0\nd {alpha}\nillum 1", material.name)?;
        if material.glows {
            writeln!(out, "Ke {red} {green} {blue}")?;
        }
        if let Some(texture) = material.texture {
            let file = format!("{folder}/{}.png", materials.textures[texture].name);
            writeln!(out, "map_Kd {file}")?;
            if material.alpha != Alpha::Opaque {
                writeln!(out, "map_d {file}")?;
            }
        }
    }
    Ok(())
}
