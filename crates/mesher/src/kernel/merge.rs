//! Greedy merging by bit arithmetic.
//!
//! Faces first join into runs *along* one axis of their plane. A run then merges *across* the other
//! axis into the run before it, if that has the same two ends and the same block. Neither step
//! depends on a choice made elsewhere, so whole vectors of rows are merged at once.

use super::cull::Faces;
use super::occlusion::Shading;
use super::planes::{Plane, Planes, Sheet, X, Y, Z, span, vectors};
use crate::Face;
use crate::simd::{Simd, Words};

/// The axes along which faces of this direction join, and across which their runs merge.
#[inline(always)]
pub(super) const fn merge_axes(face: Face) -> [usize; 2] {
    [[Y, Z], [X, Z], [X, Y]][face.axis()]
}

/// How the faces of one layer group into rectangles.
pub(super) struct Runs<W> {
    /// One bit for each rectangle: the last face of its first run.
    pub marks: Sheet<W>,
    /// Faces that continue the run of the face before them, if runs go along x.
    pub joined: Sheet<W>,
    /// The last face of each run that merges into the run before it.
    pub merged: Sheet<W>,
}

impl<W: Words> Runs<W> {
    #[inline(always)]
    fn zero(simd: impl Simd<Words = W>) -> Self {
        Self { marks: Sheet::zero(simd), joined: Sheet::zero(simd), merged: Sheet::zero(simd) }
    }
}

/// Takes the layers that have faces, from the lowest up.
pub(super) trait Sink<S: Simd> {
    fn take(&mut self, simd: S, face: Face, y: usize, runs: &Runs<S::Words>);
}

/// What [`Merger::merge`] found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    /// The layers that have faces.
    pub layers: u32,
    /// False if every face stays on its own.
    pub any_merged: bool,
}

/// The faces of one direction, with what keeps them apart.
#[derive(Clone, Copy)]
pub(super) struct Merger<'a> {
    pub faces: Faces<'a>,
    pub planes: &'a Planes,
    pub shading: Option<&'a Shading>,
}

impl Merger<'_> {
    /// Hands each layer to `sink` while it is in registers. Whichever of `joined` and `merged` is measured
    /// along y also goes into `upright`.
    #[inline(always)]
    pub fn merge<S: Simd>(self, simd: S, upright: &mut Plane, sink: &mut impl Sink<S>) -> Found {
        // A copy without shading keeps fewer values in registers.
        match (merge_axes(self.faces.face)[0], self.shading) {
            (X, None) => Self { shading: None, ..self }.along_x(simd, upright, sink),
            (X, Some(_)) => self.along_x(simd, upright, sink),
            (_, None) => Self { shading: None, ..self }.along_y(simd, upright, sink),
            (_, Some(_)) => self.along_y(simd, upright, sink),
        }
    }

    #[inline(always)]
    fn along_x<S: Simd>(self, simd: S, upright: &mut Plane, sink: &mut impl Sink<S>) -> Found {
        let (face, same, zero) = (self.faces.face, &self.planes.same, simd.splat(0));
        let across = merge_axes(face)[1];
        let (mut layers, mut any) = (0, zero);
        let mut runs = Runs::zero(simd);
        let mut may_merge_below = Sheet::zero(simd);
        let span = span(self.planes.layers);
        for y in span.clone() {
            let faces = self.faces.layer(simd, y);
            if !faces.any() {
                if across == Y {
                    may_merge_below = Sheet::zero(simd);
                    Sheet::zero(simd).store(upright.layer_mut(y));
                }
                continue;
            }
            layers |= 1 << y;
            let [may_join, may_merge] = self.mergeable(simd, y, &faces);
            let mut last_rows = [zero; 2];
            for z in vectors::<S::Words>() {
                let at = Plane::at(y, z);
                let joined = may_join[z] & may_join[z].shl(1) & same[X].load(simd, at);
                let [may_merge_across, joined_across] = if across == Y {
                    [may_merge_below[z], runs.joined[z]]
                } else {
                    [may_merge[z].following(last_rows[0]), joined.following(last_rows[1])]
                };
                last_rows = [may_merge[z], joined];

                // A run merges if each of its faces is alike the one across from it, and the run
                // over there neither begins earlier nor goes on further.
                let alike = may_merge[z] & may_merge_across & same[across].load(simd, at);
                let either = joined | joined_across;
                // Adding one where both runs begin starts a carry, which an alike face passes on and
                // any other swallows. It sets the run's last bit only if it gets that far.
                let carried = (alike & joined.shr(1)).wrapping_add(alike & !either);
                let merged = carried & alike & !either.shr(1);
                runs.marks[z] = faces[z] & !joined.shr(1) & !merged;
                (runs.joined[z], runs.merged[z]) = (joined, merged);
                any = any | joined | merged;
            }
            if across == Y {
                may_merge_below = may_merge;
                runs.merged.store(upright.layer_mut(y));
            }
            sink.take(simd, face, y, &runs);
        }
        if across == Y && span.end < 32 {
            Sheet::zero(simd).store(upright.layer_mut(span.end));
        }
        Found { layers, any_merged: any.any() }
    }

    /// The same carry goes from layer to layer, and a layer is done when the next shows which runs end in it.
    #[inline(always)]
    fn along_y<S: Simd>(self, simd: S, upright: &mut Plane, sink: &mut impl Sink<S>) -> Found {
        let (face, same, zero) = (self.faces.face, &self.planes.same, simd.splat(0));
        let (mut layers, mut any) = (0, zero);
        let mut runs = Runs::zero(simd);
        let (mut faces_below, mut may_join_below) = (Sheet::zero(simd), Sheet::zero(simd));
        // The faces below whose run has matched the one before it so far.
        let mut matching = Sheet::zero(simd);
        let mut any_below = false;
        let span = span(self.planes.layers);
        for y in span.start..span.end + 1 {
            let faces = if y < span.end { self.faces.layer(simd, y) } else { Sheet::zero(simd) };
            let any_here = faces.any();
            if !any_here && !any_below {
                continue;
            }
            let [may_join, may_merge] = self.mergeable(simd, y % 32, &faces);
            let mut last_rows = [zero; 2];
            for z in vectors::<S::Words>() {
                let at = Plane::at(y % 32, z);
                let joined = may_join[z] & may_join_below[z] & same[Y].load(simd, at);
                let alike = may_merge[z] & may_merge[z].following(last_rows[0]) & same[Z].load(simd, at);
                let either = joined | joined.following(last_rows[1]);
                last_rows = [may_merge[z], joined];

                runs.merged[z] = matching[z] & !either;
                runs.marks[z] = faces_below[z] & !joined & !runs.merged[z];
                matching[z] = alike & (joined & matching[z] | !either);
                upright.store(Plane::at(y, z), joined);
                any = any | joined | runs.merged[z];
            }
            if any_below {
                layers |= 1 << (y - 1);
                sink.take(simd, face, (y - 1) % 32, &runs);
            }
            (faces_below, may_join_below, any_below) = (faces, may_join, any_here);
        }
        Found { layers, any_merged: any.any() }
    }

    /// Those of a layer's `faces` that may join along, and that may merge across.
    #[inline(always)]
    fn mergeable<S: Simd>(self, simd: S, y: usize, faces: &Sheet<S::Words>) -> [Sheet<S::Words>; 2] {
        let mut mergeable = [*faces; 2];
        if let Some(shading) = self.shading {
            for z in vectors::<S::Words>() {
                let [along, across] = shading.uneven(simd, self.faces.face, y, z);
                (mergeable[0][z], mergeable[1][z]) = (faces[z] & !along, faces[z] & !across);
            }
        }
        mergeable
    }
}
