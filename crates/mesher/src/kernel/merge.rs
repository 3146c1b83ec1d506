//! Greedy merging by bit arithmetic.
//!
//! Faces first join into runs *along* one axis of their plane. A run then merges *across* the other
//! axis into the run before it, if that has the same two ends and the same block. Neither step
//! depends on a choice made elsewhere, so whole vectors of rows are merged at once.

use super::occlusion::Ring;
use super::planes::{Bits, Plane, Planes, X, Y, Z, vectors};
use crate::Face;
use crate::simd::{Simd, Words};

/// The axes along which faces of this direction join, and across which their runs merge.
#[inline(always)]
pub(super) const fn merge_axes(face: Face) -> [usize; 2] {
    [[Y, Z], [X, Z], [X, Y]][face.axis()]
}

/// How the faces of one direction group into rectangles. All zero between directions.
pub(super) struct Rectangles {
    /// Faces that continue the run of the face before them.
    pub joined: Plane,
    /// The last face of each run that merges into the run before it.
    pub merged: Plane,
    /// Faces whose shading allows them to merge across.
    even: Plane,
}

impl Rectangles {
    pub const ZERO: Self = Self { joined: Plane::ZERO, merged: Plane::ZERO, even: Plane::ZERO };

    /// Groups `faces`, and leaves in it one bit for each rectangle: the last face of its first run.
    /// Gives false, and needs no clearing, if every face stays on its own.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        planes: &Planes,
        faces: &mut Plane,
        layers: u32,
        occlusion: bool,
    ) -> bool {
        let any_joined = if occlusion {
            self.join::<S, true>(simd, face, planes, faces, layers)
        } else {
            self.join::<S, false>(simd, face, planes, faces, layers)
        };
        let any_merged = self.stack(simd, face, planes, faces, layers);
        for y in Bits(layers) {
            self.even.layer_mut(y).fill(0);
        }
        (any_joined | any_merged).any()
    }

    #[inline(always)]
    pub fn clear(&mut self, layers: u32) {
        for y in Bits(layers) {
            self.joined.layer_mut(y).fill(0);
            self.merged.layer_mut(y).fill(0);
        }
    }

    /// Finds the runs. Gives all that it wrote to `joined`, or-ed together.
    #[inline(always)]
    fn join<S: Simd, const OCCLUSION: bool>(
        &mut self,
        simd: S,
        face: Face,
        planes: &Planes,
        faces: &Plane,
        layers: u32,
    ) -> S::Words {
        let [along, across] = merge_axes(face);
        let mut any = simd.splat(0);
        let mut below = [simd.splat(0); 8];
        for y in Bits(layers) {
            let follows = simd.splat((layers << 1 >> y & 1).wrapping_neg());
            for (vector, z) in vectors::<S>().enumerate() {
                let at = Plane::at(y, z);
                let (mut joining, mut even) = (faces.load(simd, at), faces.load(simd, at));
                if OCCLUSION {
                    let ring = Ring::load(simd, &planes.opaque, y, z, face, [along, across]);
                    joining = joining & !ring.varies_along();
                    even = even & !ring.varies_across();
                }
                let before = if along == X { joining.shl(1) } else { below[vector] & follows };
                below[vector] = joining;
                let joined = joining & before & planes.same[along].load(simd, at);
                self.joined.store(at, joined);
                self.even.store(at, even);
                any = any | joined;
            }
        }
        any
    }

    /// Merges each run into the one before it where they match. Gives all of `merged`, or-ed together.
    #[inline(always)]
    fn stack<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        planes: &Planes,
        faces: &mut Plane,
        layers: u32,
    ) -> S::Words {
        let [along, across] = merge_axes(face);
        let mut any = simd.splat(0);
        let mut good_below = [simd.splat(0); 8];
        for y in Bits(layers) {
            for (vector, z) in vectors::<S>().enumerate() {
                let at = Plane::at(y, z);
                let (face, joined) = (faces.load(simd, at), self.joined.load(simd, at));
                let continues = self.joined.after(simd, at, along);
                let last = face & !continues;

                // A face is good if the one across from it looks the same, and a run begins and
                // ends at both or at neither.
                let begins_apart = joined ^ self.joined.before(simd, at, across);
                let ends_apart = if along == X {
                    begins_apart.shr(1)
                } else {
                    continues ^ self.joined.before(simd, at + 32, across)
                };
                let alike = self.even.load(simd, at)
                    & self.even.before(simd, at, across)
                    & planes.same[across].load(simd, at);
                let good = alike & !(begins_apart | ends_apart);

                // A run merges if all its faces are good.
                let merged = if along == X {
                    // Adding one at a run's first face starts a carry, which a good face passes on
                    // and any other swallows. It sets the last bit only if it got that far.
                    (good & continues).wrapping_add(face & !joined) & last & good
                } else {
                    // Along y the same carry goes from layer to layer.
                    good_below[vector] = good & (!joined | good_below[vector]);
                    good_below[vector] & last
                };
                self.merged.store(at, merged);
                faces.store(at, last & !merged);
                any = any | merged;
            }
        }
        any
    }
}
