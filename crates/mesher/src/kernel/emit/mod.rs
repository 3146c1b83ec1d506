//! From one bit a quad to packed quads.
//!
//! A loop over the bits of each row would end unpredictably every quad or two. Instead the rows that
//! have marks are listed, and each round takes one mark from every row and drops the rows that run
//! out. [`scalar`] and `queue` both do just that, so they give quads in the same order.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod queue;
mod scalar;

use super::merge::{Measures, Merger, Sink};
use super::planes::{Plane, X, Y, Z, merge_axes};
use super::source::Indexed;
use super::transpose::swap_x_and_y;
use crate::mesh::QuadBuffer;
use crate::simd::{Isa, Job, Simd};
use crate::{Face, Quad};

pub(super) struct Emitter {
    measures: Measures,
    rows: scalar::LiveRows,
    #[cfg(target_arch = "x86_64")]
    queue: queue::Queue,
}

impl Emitter {
    pub const ZERO: Self = Self {
        measures: Measures { upright: Plane::ZERO, behind: Plane::ZERO },
        rows: scalar::LiveRows::ZERO,
        #[cfg(target_arch = "x86_64")]
        queue: queue::Queue::ZERO,
    };

    /// Appends a quad for each rectangle, with no shading yet, and with its block only if there is an `array`.
    /// If no two faces merge it appends none, and gives false.
    #[inline(always)]
    pub fn rectangles(
        &mut self,
        isa: Isa,
        face: Face,
        merger: Merger,
        array: Option<Indexed>,
        quads: &mut QuadBuffer,
    ) -> bool {
        let look = Quad::bare_look(face);
        match face.axis() {
            X => self.facing::<X>(isa, look, merger, array, quads),
            Y => self.facing::<Y>(isa, look, merger, array, quads),
            _ => self.facing::<Z>(isa, look, merger, array, quads),
        }
    }

    fn facing<const AXIS: usize>(
        &mut self,
        isa: Isa,
        look: u32,
        merger: Merger,
        array: Option<Indexed>,
        quads: &mut QuadBuffer,
    ) -> bool {
        let rows = if merger.is_shallow {
            isa.run(List::<AXIS, 16> { emitter: self, merger })
        } else {
            isa.run(List::<AXIS, 32> { emitter: self, merger })
        };
        if let Some(rows) = rows {
            isa.run(Emit::<AXIS> { emitter: self, rows, look, array, quads });
        }
        rows.is_some()
    }
}

/// Merges the faces that point along `AXIS`, and lists the rows that have marks. Gives how many they are,
/// or `None` if nothing merged.
struct List<'a, const AXIS: usize, const DEPTH: usize> {
    emitter: &'a mut Emitter,
    merger: Merger<'a>,
}

impl<const AXIS: usize, const DEPTH: usize> Job for List<'_, AXIS, DEPTH> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<usize> {
        let (emitter, merger, axes) = (self.emitter, self.merger, axes(AXIS));
        let measures = &mut emitter.measures;
        let rows = match simd.isa() {
            Isa::Portable => list::<S, DEPTH>(simd, merger, axes, measures, emitter.rows.listing(axes)),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => list::<_, DEPTH>(simd, merger, axes, measures, emitter.queue.listing(axes)),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => list::<_, DEPTH>(simd, merger, axes, measures, emitter.queue.listing(axes)),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => {
                list::<_, DEPTH>(simd, merger, axes, measures, emitter.queue.listing(axes))
            }
        }?;
        #[cfg(target_arch = "x86_64")]
        if axes[1] == Z {
            avx512::turn_layers(simd.isa(), &mut measures.behind, merger.layers);
        }
        if axes.contains(&Y) {
            // Counting a rectangle's runs looks one layer further.
            swap_x_and_y::<S, DEPTH>(simd, &mut measures.upright, merger.layers | merger.layers << 1);
        }
        Some(rows)
    }
}

/// A [`Sink`] that lists the rows that have marks.
trait Listing<S: Simd>: Sink<S> {
    fn count(&self) -> usize;
}

#[inline(always)]
fn list<S: Simd, const DEPTH: usize>(
    simd: S,
    merger: Merger,
    axes: [usize; 2],
    measures: &mut Measures,
    mut listing: impl Listing<S>,
) -> Option<usize> {
    merger.merge::<S, DEPTH>(simd, axes, measures, &mut listing).then_some(listing.count())
}

/// Makes quads of the marks in the listed `rows`.
struct Emit<'a, const AXIS: usize> {
    emitter: &'a mut Emitter,
    rows: usize,
    look: u32,
    array: Option<Indexed<'a>>,
    quads: &'a mut QuadBuffer,
}

impl<const AXIS: usize> Job for Emit<'_, AXIS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { emitter, rows, look, array, quads } = self;
        let rectangles = Rectangles { axes: axes(AXIS), measures: &emitter.measures, look, array };
        match simd.isa() {
            Isa::Portable => emitter.rows.emit(simd, rectangles, rows, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => emitter.queue.emit(simd, rectangles, rows, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => emitter.queue.emit(simd, rectangles, rows, quads),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vbmi(simd) => emitter.queue.emit(simd, rectangles, rows, quads),
        }
    }
}

/// What turns a mark into a quad.
#[derive(Clone, Copy)]
struct Rectangles<'a> {
    /// Along and across.
    axes: [usize; 2],
    /// With `upright` turned, so that its words run along y.
    measures: &'a Measures,
    look: u32,
    /// Reading an array's blocks misses the cache, so vectors do it between their other work.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    array: Option<Indexed<'a>>,
}

#[inline(always)]
const fn axes(normal: usize) -> [usize; 2] {
    merge_axes(Face::ALL[2 * normal])
}
