//! From a chunk and its neighbours to the vertices that the GPU draws. Any thread can do this.

use std::cell::RefCell;
use std::ops::Range;
use std::thread::LocalKey;

use adit_assets::Side;
use adit_mesher::{BlockTable, Face, Mesher, Neighborhood, Pass, Quad};
use adit_world::{CHUNK_SIZE, CellMask, Chunk};
use glam::{IVec3, UVec3, Vec3, uvec3};

use super::liquid::{Liquids, pack_liquid};
use super::packing::{PackedQuad, SIXTEENTHS, bounds, box_face, pack_face, pack_plant, traits};
use crate::render::looks::Looks;
use crate::render::textures::PLAIN_LAYER;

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
    pub(super) runs: Runs,
    /// The lowest and the highest corner of all quads, in cells.
    pub(super) bounds: [Vec3; 2],
}

thread_local! {
    static MESHER: RefCell<Mesher> = RefCell::new(Mesher::new().with_ambient_occlusion(true));
    static COARSE_MESHER: RefCell<Mesher> = RefCell::new(Mesher::new());
}

impl ChunkVertices {
    /// Meshes the chunk that `chunk_at` gives for offset zero, among those for the offsets round it.
    /// `None` is air.
    pub fn build<'a>(chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>, looks: &Looks) -> Self {
        let liquids = Liquids::new(&chunk_at, looks);
        let mut vertices =
            Self::of_cubes((&MESHER, looks.table()), &chunk_at, looks, |quad, out| liquids.pack(quad, out));
        if let Some(centre) = chunk_at(IVec3::ZERO) {
            vertices.add_plants(centre, looks);
        }
        vertices.closed()
    }

    /// As [`Self::build`] for a far tile: no ambient occlusion or plants, and all water at one level.
    pub fn build_coarse<'a>(chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>, looks: &Looks) -> Self {
        let water = |quad: &Quad, out: &mut Vec<_>| out.push(pack_liquid(quad, SIXTEENTHS - 1, 0, looks));
        Self::of_cubes((&COARSE_MESHER, looks.coarse_table()), chunk_at, looks, water).closed()
    }

    fn of_cubes<'a>(
        (mesher, table): (&'static LocalKey<RefCell<Mesher>>, &BlockTable),
        chunk_at: impl Fn(IVec3) -> Option<&'a Chunk>,
        looks: &Looks,
        pack_liquid: impl Fn(&Quad, &mut Vec<PackedQuad>),
    ) -> Self {
        mesher.with_borrow_mut(|mesher| {
            let mesh = mesher.mesh_chunk(&Neighborhood::from_fn(chunk_at), table);
            let mut vertices =
                Self { quads: Vec::with_capacity(mesh.quads().len() * 5 / 4), ..Self::default() };
            let cube = |quad| pack_cube(quad, looks);
            for (pass, first) in [(Pass::Opaque, group::SOLID), (Pass::CutOut, group::CUT_OUT)] {
                for (run, face) in (first..).zip(Face::ALL) {
                    vertices.add(run, mesh.quads()[mesh.range(pass, face)].iter().map(cube));
                }
            }
            let see_through = mesh.pass(Pass::SeeThrough).iter();
            let is_liquid = |quad: &&Quad| looks.get(quad.block()).liquid_height > 0;
            vertices.add(group::GLASS, see_through.clone().filter(|quad| !is_liquid(quad)).map(cube));
            see_through.filter(is_liquid).for_each(|quad| pack_liquid(quad, &mut vertices.quads));
            vertices.add(group::WATER, []);
            vertices
        })
    }

    /// Ends the runs from the plants on.
    fn closed(mut self) -> Self {
        self.bounds = bounds(&self.quads);
        (group::PLANTS..group::END).for_each(|run| self.add(run, []));
        self
    }

    /// Adds the caps of `centre`, on those of its sides that can be seen through.
    pub(super) fn with_caps(mut self, centre: &Chunk, looks: &Looks) -> Self {
        let open = centre.mask(|id| !looks.is_opaque(id));
        let size = uvec3(1, SIXTEENTHS, 1) * CHUNK_SIZE as u32;
        for (run, (face, is_open)) in (group::CAPS..).zip(Face::ALL.into_iter().zip(sides_reached(&open))) {
            let inward = Face::ALL[(run - group::CAPS) ^ 1];
            let corners = box_face(face, UVec3::ZERO, size);
            let cap = pack_face(inward, [0, 3, 2, 1].map(|n| corners[n]), [0; 4], [0, 0, 0, PLAIN_LAYER], 0);
            self.add(run, is_open.then_some(cap));
        }
        self
    }

    /// The quads of blocks and plants.
    pub fn quad_count(&self) -> usize {
        self.runs.quads(0..group::CAPS).len()
    }

    /// Adds quads, and ends `run` after them.
    fn add(&mut self, run: usize, quads: impl IntoIterator<Item = PackedQuad>) {
        self.quads.extend(quads);
        self.runs.0[run + 1] = self.quads.len() as u32;
    }

    fn add_plants(&mut self, centre: &Chunk, looks: &Looks) {
        let is_plant = |id| looks.get(id).is_plant;
        if centre.may_contain(is_plant) {
            for (row, &bits) in (0..).zip(centre.mask(is_plant).rows()) {
                let lowest_first =
                    std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
                for bits in lowest_first.take_while(|&bits| bits != 0) {
                    let cell = uvec3(bits.trailing_zeros(), row / 32, row % 32);
                    self.quads.extend(pack_plant(cell, looks.get(centre.get(cell.as_ivec3()))));
                }
            }
        }
    }
}

fn pack_cube(quad: &Quad, looks: &Looks) -> PackedQuad {
    let look = looks.get(quad.block());
    let side = match quad.face() {
        Face::PosY => Side::Top,
        Face::NegY => Side::Bottom,
        _ => Side::Side,
    };
    let corners = quad.corners().map(|corner| corner * uvec3(1, SIXTEENTHS, 1));
    pack_face(quad.face(), corners, quad.occlusion(), look.paint(side), traits(look, side))
}

/// Whether any of the cells touches each side of the chunk, in the order of [`Face::ALL`].
fn sides_reached(cells: &CellMask) -> [bool; 6] {
    let layers = cells.rows().as_chunks::<32>().0;
    let any_row = cells.rows().iter().fold(0, |all, row| all | row);
    let layer = |y: usize| layers[y] != [0; 32];
    let slice = |z: usize| layers.iter().any(|layer| layer[z] != 0);
    [any_row >> 31 != 0, any_row & 1 != 0, layer(31), layer(0), slice(31), slice(0)]
}
