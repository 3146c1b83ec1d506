//! What the mesher needs to know about each block id.

use std::sync::Arc;

use adit_world::{BlockId, Opacity, Registry, Shape};

/// How a quad has to be drawn. A mesh keeps its quads in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// Hides whatever is behind it.
    Opaque,
    /// Needs an alpha test, like leaves.
    CutOut,
    /// Needs blending, like glass and water.
    SeeThrough,
}

impl Pass {
    /// Every pass, in drawing order.
    pub const ALL: &[Self] = &[Self::Opaque, Self::CutOut, Self::SeeThrough];
}

/// Says which block ids are empty, cut out or see-through. Cloning is O(1).
///
/// Id 0 is always empty, and an id that was never mentioned is opaque. A face is hidden by an opaque
/// neighbour, or by a neighbour of its own cull group. Only opaque blocks cast ambient occlusion.
///
/// ```
/// use adit_mesher::{BlockTable, Pass};
///
/// let (glass, still_water, running_water) = (7, 8, 9);
/// let table = BlockTable::default()
///     .with_group(Pass::SeeThrough, &[glass])
///     .with_group(Pass::SeeThrough, &[still_water, running_water]);
/// assert_eq!(table.pass(glass), Some(Pass::SeeThrough));
/// ```
#[derive(Clone, Debug, Default)]
pub struct BlockTable {
    /// By id. It ends at the last id that is not opaque, and is empty if that is 0.
    entries: Arc<Vec<Entry>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// `None` for a block without faces.
    pub pass: Option<Pass>,
    pub cull_group: u32,
    /// Whether its own cull group leaves its faces visible.
    pub inner_faces: bool,
}

impl Entry {
    const EMPTY: Self = Self { pass: None, cull_group: 0, inner_faces: false };
    const OPAQUE: Self = Self { pass: Some(Pass::Opaque), cull_group: 0, inner_faces: false };

    fn new(pass: Pass, cull_group: u32) -> Self {
        Self { pass: Some(pass), cull_group, inner_faces: false }
    }

    /// Whether it has faces, but lets those behind it show.
    #[inline(always)]
    pub fn is_clear(self) -> bool {
        matches!(self.pass, Some(Pass::CutOut | Pass::SeeThrough))
    }
}

impl BlockTable {
    /// The table of a world's blocks. Liquids are see-through cubes, whatever their level, and
    /// plants and shaped blocks are empty: a renderer lowers the one and adds the others.
    pub fn from_registry(registry: &Registry) -> Self {
        let mut table = Self::default();
        for (id, block) in registry.iter() {
            let cull_group = u32::from(block.cull_group()) + 1;
            match (block.shape(), block.opacity()) {
                (Shape::Empty | Shape::Cross, _) => table.set(id, Entry::EMPTY),
                _ if block.is_shaped() => table.set(id, Entry::EMPTY),
                (_, Opacity::Opaque) => {}
                (_, Opacity::CutOut) => table.set(id, Entry::new(Pass::CutOut, cull_group)),
                _ => table.set(id, Entry::new(Pass::SeeThrough, cull_group)),
            }
        }
        table
    }

    /// Draws `ids` in `pass`, as a cull group of their own: they show no faces to each other.
    #[must_use]
    pub fn with_group(mut self, pass: Pass, ids: &[BlockId]) -> Self {
        let entry = Entry::new(pass, self.unused_group());
        for &id in ids {
            self.set(id, entry);
        }
        self
    }

    /// Draws `ids` in `pass`, with the faces between them, as the leaves of a thick tree have them: only an
    /// opaque neighbour hides one. Two such blocks show two faces in one place, so cull back faces.
    #[must_use]
    pub fn with_inner_faces(mut self, pass: Pass, ids: &[BlockId]) -> Self {
        let entry = Entry { inner_faces: pass != Pass::Opaque, ..Entry::new(pass, self.unused_group()) };
        for &id in ids {
            self.set(id, entry);
        }
        self
    }

    /// Treats `ids` as air.
    #[must_use]
    pub fn with_empty(mut self, ids: &[BlockId]) -> Self {
        for &id in ids {
            self.set(id, Entry::EMPTY);
        }
        self
    }

    /// The pass in which a block is drawn, or `None` if it has no faces.
    #[inline]
    pub fn pass(&self, id: BlockId) -> Option<Pass> {
        self.kinds().get(id).pass
    }

    #[inline(always)]
    pub(crate) fn kinds(&self) -> Kinds<'_> {
        if self.entries.is_empty() { Kinds::PLAIN } else { Kinds(&self.entries) }
    }

    fn unused_group(&self) -> u32 {
        self.entries.iter().map(|entry| entry.cull_group).max().unwrap_or(0) + 1
    }

    fn set(&mut self, id: BlockId, entry: Entry) {
        if id != 0 {
            let entries = Arc::make_mut(&mut self.entries);
            entries.resize(entries.len().max(usize::from(id) + 1), Entry::OPAQUE);
            entries[0] = Entry::EMPTY;
            entries[usize::from(id)] = entry;
        }
    }
}

/// A borrowed [`BlockTable`], which hot loops can keep in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kinds<'a>(&'a [Entry]);

impl Kinds<'_> {
    /// 0 is empty, and everything else opaque.
    pub const PLAIN: Kinds<'static> = Kinds(&[Entry::EMPTY]);

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0.len() == 1
    }

    #[inline(always)]
    pub fn get(self, id: BlockId) -> Entry {
        self.0.get(usize::from(id)).copied().unwrap_or(Entry::OPAQUE)
    }

    #[inline(always)]
    pub fn is_opaque(self, id: BlockId) -> bool {
        self.get(id).pass == Some(Pass::Opaque)
    }
}
