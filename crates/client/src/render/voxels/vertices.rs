//! From a chunk and its neighbours to the vertices that the GPU draws. Any thread can do this.

use std::cell::RefCell;
use std::ops::Range;
use std::thread::LocalKey;

use adit_mesher::{BlockTable, Face, Mesher, Neighborhood, Pass, Quad};
use adit_world::{CellBox, CellMask, Chunk, blocks};
use glam::{IVec3, Vec3, uvec3};

use super::footprint::{Footprint, set_bits};
use super::liquid::{LiquidFaces, Liquids};
use super::packing::{PackedQuad, SIXTEENTHS, bounds, bury, cut, pack_cap, pack_cube_face, pack_plant};
use super::shapes::ShapeVertices;
use super::turf;
use crate::render::looks::Looks;

/// The groups of a chunk's quads, each given as its first run. A group of six has a run for each face
/// direction, in the order of [`Face::ALL`].
pub(super) mod group {
    /// Six runs.
    pub const SOLID: usize = 0;
    /// Six runs.
    pub const CUT_OUT: usize = 6;
    pub const GLASS: usize = 12;
    pub const WATER: usize = 13;
    pub const PLANTS: usize = 14;
    /// Six runs. Quads that face inwards, and close dark openings where the next chunk is not drawn.
    pub const CAPS: usize = 15;
    pub const END: usize = 21;
}

/// Where each run of quads starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Runs([u32; group::END + 1]);

impl Runs {
    /// The quads of those runs.
    pub fn quads(&self, runs: Range<usize>) -> Range<u32> {
        self.0[runs.start]..self.0[runs.end]
    }
}

/// The vertices of one chunk, ready to upload.
#[derive(Default)]
pub struct ChunkVertices {
    pub(super) quads: Vec<PackedQuad>,
    /// One for each quad.
    pub(super) footprints: Vec<Footprint>,
    pub(super) runs: Runs,
    pub(super) shapes: ShapeVertices,
    /// The lowest and the highest corner of all quads, in cells.
    pub(super) bounds: [Vec3; 2],
    /// The quads that it had before any patch.
    meshed_quads: usize,
}

thread_local! {
    static MESHER: RefCell<Mesher> = RefCell::new(Mesher::new().with_ambient_occlusion(true));
    static COARSE_MESHER: RefCell<Mesher> = RefCell::new(Mesher::new());
}

impl ChunkVertices {
    /// Meshes the chunk that `chunk_at` gives for offset zero, among those for the offsets round it.
    /// `None` is air.
    pub fn build<'a>(chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>, looks: &Looks) -> Self {
        let liquids = Liquids::new(
            |cell: IVec3| chunk_at(cell >> 5).map_or(blocks::AIR, |chunk| chunk.get(cell)),
            looks,
        );
        let water =
            |faces, vertices: &mut Self| liquids.pack(faces, |quad, cells| vertices.push(quad, cells));
        let mut vertices = Self::of_cubes((&MESHER, looks.table()), &chunk_at, looks, water);
        if let Some(centre) = chunk_at(IVec3::ZERO) {
            vertices.add_plants(centre, looks);
        }
        vertices = vertices.closed();
        if looks.registry().has_shapes() {
            let was_empty = vertices.quad_count() == 0;
            if let Some(bounds) = vertices.shapes.add_chunk(&Neighborhood::from_fn(chunk_at), looks) {
                vertices.cover(bounds, was_empty);
            }
        }
        vertices
    }

    /// As [`Self::build`] for a far tile: no ambient occlusion or plants, and all water at one level.
    pub fn build_coarse<'a>(chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>, looks: &Looks) -> Self {
        let water = |faces: LiquidFaces, vertices: &mut Self| {
            vertices.push(faces.pack(SIXTEENTHS - 1, 0, looks), faces.cells)
        };
        Self::of_cubes((&COARSE_MESHER, looks.coarse_table()), chunk_at, looks, water).closed()
    }

    fn of_cubes<'a>(
        (mesher, table): (&'static LocalKey<RefCell<Mesher>>, &BlockTable),
        chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>,
        looks: &Looks,
        add_liquid: impl Fn(LiquidFaces, &mut Self),
    ) -> Self {
        mesher.with_borrow_mut(|mesher| {
            let mesh = mesher.mesh_chunk(&Neighborhood::from_fn(&chunk_at), table);
            let centre = chunk_at(IVec3::ZERO).filter(|_| !mesh.quads().is_empty());
            let buried = centre.and_then(|centre| turf::buried(centre, chunk_at(IVec3::Y), looks));
            let room = mesh.quads().len() * 5 / 4;
            let mut vertices = Self {
                quads: Vec::with_capacity(room),
                footprints: Vec::with_capacity(room),
                ..Self::default()
            };
            for (pass, first) in [(Pass::Opaque, group::SOLID), (Pass::CutOut, group::CUT_OUT)] {
                for (run, face) in (first..).zip(Face::ALL) {
                    let quads = &mesh.quads()[mesh.range(pass, face)];
                    match &buried {
                        Some(buried) if face.axis() != 1 => vertices.add_sides(quads, buried, looks),
                        _ => vertices.add_cubes(quads.iter(), looks),
                    }
                    vertices.end_run(run);
                }
            }
            let see_through = mesh.pass(Pass::SeeThrough).iter();
            let is_liquid = |quad: &&Quad| looks.get(quad.block()).liquid_height > 0;
            vertices.add_cubes(see_through.clone().filter(|quad| !is_liquid(quad)), looks);
            vertices.end_run(group::GLASS);
            for quad in see_through.filter(is_liquid) {
                let cells = Footprint::of_quad(quad).cells();
                add_liquid(LiquidFaces { face: quad.face(), cells, block: quad.block() }, &mut vertices);
            }
            vertices.end_run(group::WATER);
            vertices
        })
    }

    /// Ends the runs from the plants on.
    fn closed(mut self) -> Self {
        self.bounds = bounds(&self.quads).unwrap_or_default();
        self.meshed_quads = self.quads.len();
        for run in group::PLANTS..group::END {
            self.end_run(run);
        }
        self
    }

    /// Adds the caps of `centre`, on those of its sides that can be seen through.
    pub(super) fn with_caps(mut self, centre: &Chunk, looks: &Looks) -> Self {
        let open = centre.mask(|id| !looks.is_opaque(id));
        for (run, (face, is_open)) in (group::CAPS..).zip(Face::ALL.into_iter().zip(sides_reached(&open))) {
            if is_open {
                self.quads.push(pack_cap(face));
                self.footprints.push(Footprint::NONE);
            }
            self.end_run(run);
        }
        // These are kept for as long as the chunk shows, with room for a patch or two.
        self.quads.shrink_to(self.quads.len() + 32);
        self.footprints.shrink_to(self.footprints.len() + 32);
        self
    }

    /// The quads of blocks and plants.
    pub fn quad_count(&self) -> usize {
        self.unshaped_count() + self.shapes.quad_count()
    }

    /// Those of them that are in [`quads`](Self::quads).
    pub(super) fn unshaped_count(&self) -> usize {
        self.runs.quads(0..group::CAPS).len()
    }

    /// Whether patches have added so many quads that it is worth meshing again.
    pub(super) fn is_worn(&self) -> bool {
        self.unshaped_count() > self.meshed_quads + self.meshed_quads / 4 + 256
    }

    /// Makes the bounds hold a box that gets quads.
    pub(super) fn cover(&mut self, [min, max]: [Vec3; 2], was_empty: bool) {
        let [low, high] = self.bounds;
        self.bounds = if was_empty { [min, max] } else { [low.min(min), high.max(max)] };
    }

    /// Adds a quad to `run`. Each later run makes room by moving its first quad to its end.
    pub(super) fn insert(&mut self, run: usize, quad: PackedQuad, footprint: Footprint) {
        let mut hole = self.quads.len();
        self.quads.push(quad);
        self.footprints.push(footprint);
        self.runs.0[group::END] += 1;
        for later in (run + 1..group::END).rev() {
            hole = self.fill(hole, self.runs.0[later] as usize);
            self.runs.0[later] += 1;
        }
        self.quads[hole] = quad;
        self.footprints[hole] = footprint;
    }

    /// Takes the quad at `index` out of `run`. Each run from there on closes up by moving its last quad.
    pub(super) fn remove(&mut self, run: usize, index: usize) {
        let mut hole = index;
        for next in run + 1..=group::END {
            self.runs.0[next] -= 1;
            hole = self.fill(hole, self.runs.0[next] as usize);
        }
        self.quads.pop();
        self.footprints.pop();
    }

    /// Moves the quad at `from` into `hole`, and gives the hole that it leaves.
    fn fill(&mut self, hole: usize, from: usize) -> usize {
        if from != hole {
            self.quads[hole] = self.quads[from];
            self.footprints[hole] = self.footprints[from];
        }
        from
    }

    fn push(&mut self, quad: PackedQuad, cells: CellBox) {
        self.quads.push(quad);
        self.footprints.push(Footprint::new(cells));
    }

    fn add_cubes<'a>(&mut self, quads: impl Iterator<Item = &'a Quad> + Clone, looks: &Looks) {
        self.footprints.extend(quads.clone().map(Footprint::of_quad));
        self.quads.extend(quads.map(|quad| {
            pack_cube_face(quad.face(), quad.corners(), quad.occlusion(), looks.get(quad.block()))
        }));
    }

    /// As [`Self::add_cubes`], for upright faces in a chunk that has `buried` turf.
    fn add_sides(&mut self, quads: &[Quad], buried: &CellMask, looks: &Looks) {
        let is_turf = |quad: &&Quad| turf::is_turf(quad.block(), looks);
        self.add_cubes(quads.iter().filter(|quad| !is_turf(quad)), looks);
        for quad in quads.iter().filter(is_turf) {
            let look = looks.get(quad.block());
            let whole = pack_cube_face(quad.face(), quad.corners(), quad.occlusion(), look);
            turf::for_each_part(Footprint::of_quad(quad).cells(), buried, |cells, is_buried| {
                self.push(cut(if is_buried { bury(whole, look) } else { whole }, cells), cells);
            });
        }
    }

    /// Ends `run` after the quads that there are.
    fn end_run(&mut self, run: usize) {
        self.runs.0[run + 1] = self.quads.len() as u32;
    }

    fn add_plants(&mut self, centre: &Chunk, looks: &Looks) {
        let is_plant = |id| looks.get(id).is_plant;
        if centre.may_contain(is_plant) {
            for (row, &bits) in (0..).zip(centre.mask(is_plant).rows()) {
                for x in set_bits(bits.into()) {
                    let cell = uvec3(x as u32, row / 32, row % 32);
                    for sheet in pack_plant(cell, looks.get(centre.get(cell.as_ivec3()))) {
                        self.push(sheet, cell.as_ivec3().into());
                    }
                }
            }
        }
    }
}

/// Whether any of the cells touches each side of the chunk, in the order of [`Face::ALL`].
fn sides_reached(cells: &CellMask) -> [bool; 6] {
    let layers = cells.rows().as_chunks::<32>().0;
    let any_row = cells.rows().iter().fold(0, |all, row| all | row);
    let layer = |y: usize| layers[y] != [0; 32];
    let slice = |z: usize| layers.iter().any(|layer| layer[z] != 0);
    [any_row >> 31 != 0, any_row & 1 != 0, layer(31), layer(0), slice(31), slice(0)]
}
