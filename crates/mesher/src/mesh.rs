//! The quads of a chunk, and of a volume of many chunks.

use std::fmt;
use std::ops::Range;

use glam::UVec3;

use crate::{Face, Pass, Quad};

/// One group of quads for each pass and face.
const GROUPS: usize = Pass::ALL.len() * Face::ALL.len();

/// The quads of one chunk, sorted by [`Pass`] and then by [`Face`].
///
/// The surface that they cover is promised; how it is cut into quads, and their order within a group,
/// may improve between releases. A clone takes no more memory than its quads need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChunkMesh {
    pub(crate) quads: QuadBuffer,
    /// Where each group ends.
    pub(crate) ends: [u32; GROUPS],
}

impl ChunkMesh {
    /// Every quad.
    pub fn quads(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    /// Whether it has no quads.
    pub fn is_empty(&self) -> bool {
        self.quads().is_empty()
    }

    /// The quads of one pass.
    pub fn pass(&self, pass: Pass) -> &[Quad] {
        &self.quads()[self.range(pass, Face::PosX).start..self.range(pass, Face::NegZ).end]
    }

    /// Where the quads of one pass and direction lie in [`quads`](Self::quads), so that a renderer
    /// can skip the directions that point away from the camera.
    pub fn range(&self, pass: Pass, face: Face) -> Range<usize> {
        let group = Self::group(pass, face);
        group.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[group] as usize
    }

    pub(crate) fn group(pass: Pass, face: Face) -> usize {
        pass as usize * Face::ALL.len() + face as usize
    }

    pub(crate) fn clear(&mut self) {
        self.quads.len = 0;
        self.ends = [0; GROUPS];
    }
}

/// The quads of a [`Volume`](crate::Volume), which is meshed in chunks of up to 32^3 cells.
#[derive(Clone, Default)]
pub struct VolumeMesh {
    /// Those from `len` on are kept only for their memory.
    chunks: Vec<(UVec3, ChunkMesh)>,
    len: usize,
}

impl VolumeMesh {
    /// Each chunk that has quads, with the coordinates of its lowest cell in the volume.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (UVec3, &ChunkMesh)> {
        self.chunks[..self.len].iter().map(|(origin, mesh)| (*origin, mesh))
    }

    /// Every quad, with the origin of its chunk: add that to its cell or corners.
    pub fn quads(&self) -> impl Iterator<Item = (UVec3, Quad)> {
        self.chunks().flat_map(|(origin, mesh)| mesh.quads().iter().map(move |&quad| (origin, quad)))
    }

    /// How many quads it has.
    pub fn quad_count(&self) -> usize {
        self.chunks().map(|(_, mesh)| mesh.quads().len()).sum()
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn from_chunks(chunks: Vec<(UVec3, ChunkMesh)>) -> Self {
        Self { len: chunks.len(), chunks }
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Lets `fill` write the mesh of the chunk at `origin`, and keeps it unless it is empty.
    pub(crate) fn push(&mut self, origin: UVec3, fill: impl FnOnce(&mut ChunkMesh)) {
        if self.len == self.chunks.len() {
            self.chunks.push(Default::default());
        }
        let slot = &mut self.chunks[self.len];
        slot.0 = origin;
        fill(&mut slot.1);
        self.len += usize::from(!slot.1.is_empty());
    }
}

impl PartialEq for VolumeMesh {
    fn eq(&self, other: &Self) -> bool {
        self.chunks().eq(other.chunks())
    }
}

impl Eq for VolumeMesh {}

impl fmt::Debug for VolumeMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.chunks()).finish()
    }
}

/// A list of quads whose spare room stays initialised, so that kernels can write whole vectors past
/// its end in safe code, and without clearing the room first.
#[derive(Default)]
pub(crate) struct QuadBuffer {
    room: Vec<Quad>,
    len: usize,
}

impl QuadBuffer {
    pub const EMPTY: Self = Self { room: Vec::new(), len: 0 };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Quad] {
        &self.room[..self.len]
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [Quad] {
        &mut self.room[..self.len]
    }

    /// The `count` places after the end. They hold old values.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> &mut [Quad] {
        if self.room.len() < self.len + count {
            self.grow(count);
        }
        &mut self.room[self.len..][..count]
    }

    /// All the places after the end, which are at least `count`.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn all_spare(&mut self, count: usize) -> &mut [Quad] {
        self.spare(count);
        &mut self.room[self.len..]
    }

    /// The quads from `first` on, and old values up to the end of the last group.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn in_groups<const N: usize>(&mut self, first: usize) -> &mut [[Quad; N]] {
        self.spare(N - 1);
        self.room[first..self.len + N - 1].as_chunks_mut().0
    }

    /// Takes the first `count` places of [`spare`](Self::spare) into the list.
    #[inline(always)]
    pub fn commit(&mut self, count: usize) {
        self.len += count;
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.room.resize(self.len + count, Quad::ZERO);
    }
}

impl Clone for QuadBuffer {
    fn clone(&self) -> Self {
        Self { room: self.as_slice().to_vec(), len: self.len }
    }
}

impl PartialEq for QuadBuffer {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl Eq for QuadBuffer {}

impl fmt::Debug for QuadBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
