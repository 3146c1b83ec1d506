//! Ambient occlusion from the eight cells around the one in front of a face.
//!
//! A corner is darkened by each of the three of those cells that touch it, and fully if the two at
//! its sides close it in (Lysenko, "Ambient occlusion for Minecraft-like worlds", 2013).

use glam::IVec3;

use super::planes::{Bits, Opaque, Padded, Plane, Planes, Sheet, X, Y, Z, merge_axes, span, vectors};
use crate::Face;
use crate::simd::{Isa, Job, Portable, Simd, Words, table};

/// The words from a chunk's first row in a [`Padded`] to its last.
pub(super) const ROWS: usize = 31 * Padded::LAYER + 32;

/// Works out how faces are shaded.
#[repr(C, align(64))]
pub(super) struct Shading {
    /// Three [`Padded`] copies of the opaque cells, in which bit x is the cell x - 1, x and x + 1.
    opaque: [u32; 3 * Padded::LEN],
}

impl Shading {
    pub const ZERO: Self = Self { opaque: [0; _] };

    /// Takes in a chunk, whose faces are in `layers`.
    pub fn prepare(&mut self, isa: Isa, opaque: Opaque, layers: u32) {
        isa.run(Prepare { shading: self, opaque, layers });
    }

    /// Writes to `links` the planes `same` along and across, without the cells whose faces are shaded so that
    /// they cannot merge with the one before.
    pub fn keep_apart(&self, isa: Isa, face: Face, planes: &Planes, layers: u32, links: &mut [Plane; 2]) {
        isa.run(KeepApart { shading: self, face, planes, layers, links });
    }

    /// Bit x of the word `z + Padded::LAYER * y` is set if the cell at `offset` from (x, y, z) is opaque.
    /// Beyond [`ROWS`] come the cells further east.
    #[inline(always)]
    pub fn moved<const LEN: usize>(&self, offset: IVec3) -> &[u32; LEN] {
        let first = (offset.x + 1) as usize * Padded::LEN + Padded::at(offset.y, offset.z);
        self.opaque[first..].first_chunk().expect("an offset of at most 1")
    }

    /// The occlusion of one cell's face, as a quad holds it. All of a quad's faces are shaded alike.
    #[inline(always)]
    pub fn corners(&self, face: Face, cell: usize) -> u8 {
        let [inner, outer] = window_axes(face);
        let (x, row) = (cell % 32, cell / 1024 * Padded::LAYER + cell / 32 % 32);
        let mut window = 0;
        for line in [1, 0, -1] {
            let middle = face.normal() + IVec3::AXES[outer] * line;
            let at = Padded::at(middle.y, middle.z) + row;
            let three = if inner == X {
                // The copy that has all three cells in one word.
                let copy = x / 16 * 2;
                self.opaque[copy * Padded::LEN + at] >> (x - copy)
            } else {
                let rows = Portable.load(&self.opaque[(middle.x + 1) as usize * Padded::LEN + at - 1..]);
                (!rows & Portable.single_bit(x)).zero_lanes()
            };
            window = 8 * window + three as usize % 8;
        }
        corners_by_window(face)[window]
    }
}

struct Prepare<'a> {
    shading: &'a mut Shading,
    opaque: Opaque<'a>,
    layers: u32,
}

impl Job for Prepare<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (copies, opaque, layers) = (&mut self.shading.opaque, self.opaque, span(self.layers));
        // A layer's last row lies in the block after its others.
        for block in layers.start..(layers.end + 3).min(Padded::LEN / Padded::LAYER) {
            for vector in 0..Padded::LAYER / S::Words::LANES {
                let at = block * Padded::LAYER + vector * S::Words::LANES;
                let own = simd.load(&opaque.center.0[at..]);
                (own.shl(1) | simd.load(&opaque.west.0[at..]).shr(31)).store(&mut copies[at..]);
                own.store(&mut copies[Padded::LEN + at..]);
                (own.shr(1) | simd.load(&opaque.east.0[at..]).shl(31))
                    .store(&mut copies[2 * Padded::LEN + at..]);
            }
        }
    }
}

struct KeepApart<'a> {
    shading: &'a Shading,
    face: Face,
    planes: &'a Planes,
    layers: u32,
    links: &'a mut [Plane; 2],
}

impl Job for KeepApart<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.face.axis() {
            X => self.for_axes(simd, merge_axes(Face::PosX)),
            Y => self.for_axes(simd, merge_axes(Face::PosY)),
            _ => self.for_axes(simd, merge_axes(Face::PosZ)),
        }
    }
}

impl KeepApart<'_> {
    /// A face cannot be stretched in a direction in which one of the three lines of cells in front of it
    /// changes. Two neighbours that both can are shaded alike, as their rings overlap.
    #[inline(always)]
    fn for_axes<S: Simd>(self, simd: S, axes: [usize; 2]) {
        let [along, across] = axes;
        let ring: [&[u32; ROWS]; 8] = RING.map(|(i, j)| {
            self.shading.moved(self.face.normal() + IVec3::AXES[along] * i + IVec3::AXES[across] * j)
        });
        // After a gap it is out of date, but there no face has one below to merge with.
        let mut uneven_below = Sheet::zero(simd);
        for y in Bits(self.layers) {
            let mut uneven_behind = simd.splat(0);
            for z in vectors::<S::Words>() {
                let mut cells = [simd.splat(0); 8];
                for (cell, rows) in cells.iter_mut().zip(&ring) {
                    *cell = simd.load(&rows[y * Padded::LAYER + z..]);
                }
                // g f e
                // h . d    The middle cell is never opaque in front of a visible face.
                // a b c
                let [a, b, c, d, e, f, g, h] = cells;
                let uneven = [
                    changes(a, b, c) | h | d | changes(g, f, e),
                    changes(a, h, g) | b | f | changes(c, d, e),
                ];
                for way in 0..2 {
                    let before = match axes[way] {
                        X => uneven[way].shl(1),
                        Y => std::mem::replace(&mut uneven_below[z], uneven[way]),
                        _ => uneven[way].following(std::mem::replace(&mut uneven_behind, uneven[way])),
                    };
                    let at = Plane::at(y, z);
                    self.links[way]
                        .store(at, self.planes.same[axes[way]].load(simd, at) & !(uneven[way] | before));
                }
            }
        }
    }
}

#[inline(always)]
fn changes<W: Words>(a: W, b: W, c: W) -> W {
    (a ^ b) | (b ^ c)
}

/// The eight cells around a middle one, as steps along and across.
const RING: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];

/// A window is the opacity of the 3 x 3 cells in front of a face, as nine bits. These are the axes
/// along which a step is one bit, and three bits.
#[inline(always)]
pub(super) const fn window_axes(face: Face) -> [usize; 2] {
    [[Z, Y], [X, Z], [X, Y]][face.axis()]
}

/// For each window, the occlusion as a quad holds it.
#[inline(always)]
pub(super) fn corners_by_window(face: Face) -> &'static [u8; 512] {
    &CORNERS.as_chunks().0[face as usize]
}

static CORNERS: [u8; 6 * 512] = table!(i in 3072 => {
    let (face, window) = (Face::ALL[i / 512], i % 512);
    corner(face, window, -1, -1) | corner(face, window, 1, -1) << 2 | corner(face, window, 1, 1) << 4 | corner(face, window, -1, 1) << 6
});

/// The occlusion of the corner that lies `right` and `up` of the middle.
const fn corner(face: Face, window: usize, right: i32, up: i32) -> usize {
    let [right, up] = [right * bits_along(face, 0), up * bits_along(face, 1)];
    let [side, other_side] = [window >> (4 + right) & 1, window >> (4 + up) & 1];
    if side + other_side == 2 { 3 } else { side + other_side + (window >> (4 + right + up) & 1) }
}

/// How many bits of a window a step along one of the face's tangents is.
const fn bits_along(face: Face, tangent: usize) -> i32 {
    let (step, [inner, outer]) = (face.tangents()[tangent].to_array(), window_axes(face));
    step[inner] + 3 * step[outer]
}
