//! Greedy merging by bit arithmetic.
//!
//! Faces first join into runs *along* one axis of their plane. A run then merges *across* the other
//! axis into the run before it, if that has the same two ends and the same block. Neither step
//! depends on a choice made elsewhere, so whole vectors of rows are merged at once.

use super::planes::{Bits, Plane, Sheet, X, Y, Z, vectors_to};
use crate::simd::{Simd, Words};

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

/// Takes the layers that have faces, from the lowest up, while they are in registers.
pub(super) trait Sink<S: Simd> {
    /// The vector of rows from `z` is ready.
    fn take_rows(&mut self, simd: S, y: usize, z: usize, runs: &Runs<S::Words>);
    /// All the layer's rows are ready.
    fn take_layer(&mut self, simd: S, y: usize, runs: &Runs<S::Words>);
}

/// The planes from which the sizes of rectangles are read.
pub(super) struct Measures {
    /// `joined` or `merged`, whichever goes along y.
    pub upright: Plane,
    /// `merged`, if it goes along z.
    pub behind: Plane,
}

/// The faces of one direction, with what keeps them apart.
#[derive(Clone, Copy)]
pub(super) struct Merger<'a> {
    /// Clear in the layers next to `layers`.
    pub faces: &'a Plane,
    /// Those that have faces.
    pub layers: u32,
    /// Along and across, the cells whose faces may merge with that of the cell before.
    pub links: [&'a Plane; 2],
    /// Whether only the first 16 rows of a layer have faces.
    pub is_shallow: bool,
}

impl Merger<'_> {
    /// Merges the first `DEPTH` rows of each layer. Gives false if every face stays on its own.
    #[inline(always)]
    pub fn merge<S: Simd, const DEPTH: usize>(
        self,
        simd: S,
        [along, across]: [usize; 2],
        measures: &mut Measures,
        sink: &mut impl Sink<S>,
    ) -> bool {
        if along == X {
            self.along_x::<S, DEPTH>(simd, across, measures, sink)
        } else {
            self.along_y::<S, DEPTH>(simd, measures, sink)
        }
    }

    #[inline(always)]
    fn along_x<S: Simd, const DEPTH: usize>(
        self,
        simd: S,
        across: usize,
        measures: &mut Measures,
        sink: &mut impl Sink<S>,
    ) -> bool {
        let zero = simd.splat(0);
        let (mut runs, mut any) = (Runs::zero(simd), zero);
        for y in Bits(self.layers) {
            let mut joined_behind = zero;
            for z in vectors_to::<S::Words>(DEPTH) {
                let at = Plane::at(y, z);
                let faces = self.faces.load(simd, at);
                let joined = faces & faces.shl(1) & self.links[0].load(simd, at);
                // After a gap the layer below is out of date, but then no face is alike.
                let joined_across =
                    if across == Y { runs.joined[z] } else { joined.following(joined_behind) };
                joined_behind = joined;

                // A run merges if each of its faces is alike the one across from it, and the run
                // over there neither begins earlier nor goes on further.
                let alike = faces & self.faces.before(simd, at, across) & self.links[1].load(simd, at);
                let either = joined | joined_across;
                // Adding one where both runs begin starts a carry, which an alike face passes on and
                // any other swallows. It sets the run's last bit only if it gets that far.
                let carried = (alike & joined.shr(1)).wrapping_add(alike & !either);
                let merged = carried & alike & !either.shr(1);
                let unmarked = joined.shr(1) | merged;
                runs.marks[z] = faces & !unmarked;
                runs.joined[z] = joined;
                runs.merged[z] = merged;
                any = any | unmarked;

                if across == Y {
                    measures.upright.store(at, merged);
                } else {
                    measures.behind.store(at, merged);
                }
                sink.take_rows(simd, y, z, &runs);
            }
            // Counting a rectangle's runs looks one further.
            if across == Z {
                measures.behind.0[Plane::at(y, DEPTH)] = 0;
            }
            sink.take_layer(simd, y, &runs);
        }
        if across == Y {
            for y in Bits(self.layers << 1 & !self.layers) {
                measures.upright.layer_mut(y).fill(0);
            }
        }
        any.any()
    }

    /// The same carry goes from layer to layer.
    #[inline(always)]
    fn along_y<S: Simd, const DEPTH: usize>(
        self,
        simd: S,
        measures: &mut Measures,
        sink: &mut impl Sink<S>,
    ) -> bool {
        let zero = simd.splat(0);
        let (mut runs, mut any) = (Runs::zero(simd), zero);
        let mut joined = Sheet::zero(simd);
        // The faces whose run does not match the one before it, whatever comes.
        let mut unmatched = Sheet::zero(simd);
        for y in Bits(self.layers) {
            let mut goes_on_behind = zero;
            for z in vectors_to::<S::Words>(DEPTH) {
                let at = Plane::at(y, z);
                let faces = self.faces.load(simd, at);
                let goes_on = faces & self.faces.after(simd, at, Y) & self.links[0].after(simd, at, Y);
                let either = goes_on | goes_on.following(goes_on_behind);
                goes_on_behind = goes_on;

                let alike = faces & self.faces.before(simd, at, Z) & self.links[1].load(simd, at);
                let matching = alike & !unmatched[z];
                let merged = matching & !either;
                let unmarked = goes_on | merged;
                runs.marks[z] = faces & !unmarked;
                runs.merged[z] = merged;
                any = any | unmarked;

                measures.upright.store(at, joined[z]);
                measures.behind.store(at, merged);
                joined[z] = goes_on;
                unmatched[z] = either & !(goes_on & matching);
                sink.take_rows(simd, y, z, &runs);
            }
            measures.behind.0[Plane::at(y, DEPTH)] = 0;
            sink.take_layer(simd, y, &runs);
        }
        any.any()
    }
}
