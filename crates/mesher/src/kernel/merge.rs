//! Greedy merging by bit arithmetic.
//!
//! Faces first join into runs *along* one axis of their plane. A run then merges *across* the other
//! axis into the run before it, if that has the same two ends and the same block. Neither step
//! depends on a choice made elsewhere, so whole vectors of rows are merged at once.

use super::planes::{Bits, Plane, Planes, X, Y, Z, vectors};
use crate::Face;
use crate::simd::{Simd, Words};

/// The axes along which faces of this direction join, and across which their runs merge.
#[inline(always)]
pub(super) const fn merge_axes(face: Face) -> [usize; 2] {
    [[Y, Z], [X, Z], [X, Y]][face.axis()]
}

/// The faces that may merge on each of the two axes.
#[derive(Clone, Copy)]
pub(super) struct Mergeable<'a> {
    pub along: &'a Plane,
    pub across: &'a Plane,
}

/// How the faces of one direction group into rectangles, in the layers that have faces.
pub(super) struct Rectangles {
    /// One bit for each rectangle: the last face of its first run.
    pub marks: Plane,
    /// Faces that continue the run of the face before them.
    pub joined: Plane,
    /// The last face of each run that merges into the run before it.
    pub merged: Plane,
    /// The layers that have faces.
    pub layers: u32,
    /// The layers that have marks.
    pub marked_layers: u32,
}

/// What the runs along y of some rows hand from one layer to the next.
#[derive(Clone, Copy)]
struct Rising<W> {
    joined: W,
    /// `joined` of the row before.
    joined_across: W,
    /// The run matches the one before it so far.
    matching: W,
}

impl Rectangles {
    pub const ZERO: Self =
        Self { marks: Plane::ZERO, joined: Plane::ZERO, merged: Plane::ZERO, layers: 0, marked_layers: 0 };

    /// Groups `faces`. Gives false if every face stays on its own.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        planes: &Planes,
        faces: &Plane,
        may: Mergeable,
        layers: u32,
    ) -> bool {
        let [along, across] = merge_axes(face);
        let zero = simd.splat(0);
        let mut rising = [Rising { joined: zero, joined_across: zero, matching: zero }; 8];
        let (mut any, mut marked_layers) = (zero, 0);
        // Counting a rectangle's runs looks one further: to the layer above, or to its first row.
        for y in Bits(if across == Y { layers | layers << 1 } else { layers }) {
            self.merged.0[Plane::at(y + 1, 0)] = 0;
            let mut marked = zero;
            for (rising, z) in rising.iter_mut().zip(vectors::<S>()) {
                let at = Plane::at(y, z);
                let faces = faces.load(simd, at);
                let alike = links(simd, may.across, planes, at, across);

                // A run merges if each of its faces is alike the one across from it, and the run
                // over there neither begins earlier nor goes on further.
                let (joined, last, merged);
                if along == X {
                    joined = links(simd, may.along, planes, at, X);
                    let joined_across = if across == Y {
                        self.joined.before(simd, at, Y)
                    } else {
                        links(simd, may.along, planes, at - 1, X)
                    };
                    last = faces & !joined.shr(1);
                    // Adding one where both runs begin starts a carry, which an alike face passes on and
                    // any other swallows. It sets the run's last bit only if it gets that far.
                    let carried = (alike & joined.shr(1)).wrapping_add(alike & !(joined | joined_across));
                    merged = carried & alike & !(joined | joined_across).shr(1);
                } else {
                    // Along y the same carry goes from layer to layer.
                    joined = rising.joined;
                    let matching = alike & (joined & rising.matching | !(joined | rising.joined_across));
                    *rising = Rising {
                        joined: links(simd, may.along, planes, at + 32, Y),
                        joined_across: links(simd, may.along, planes, at + 31, Y),
                        matching,
                    };
                    last = faces & !rising.joined;
                    merged = matching & !(rising.joined | rising.joined_across);
                }
                self.marks.store(at, last & !merged);
                self.joined.store(at, joined);
                self.merged.store(at, merged);
                (any, marked) = (any | joined | merged, marked | last & !merged);
            }
            marked_layers |= u32::from(marked.any()) << y;
        }
        (self.layers, self.marked_layers) = (layers, marked_layers);
        any.any()
    }
}

/// The `faces` of the rows from `at` that have another, of the same block, before them along `axis`.
#[inline(always)]
fn links<S: Simd>(simd: S, faces: &Plane, planes: &Planes, at: usize, axis: usize) -> S::Words {
    faces.load(simd, at) & faces.before(simd, at, axis) & planes.same[axis].load(simd, at)
}
