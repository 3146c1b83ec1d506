//! The ids of a chunk that is being packed, in the order in which they are met.

use crate::BlockId;

/// No index is this high: a chunk has only 2^15 cells.
const UNSEEN: u16 = u16::MAX;

pub(super) struct Palette {
    ids: Vec<BlockId>,
    /// By an id's high byte, its page. Page 0 stays empty, and stands for all that have not been needed.
    page_numbers: [u16; 256],
    /// By an id's low byte, its index.
    pages: Vec<[u16; 256]>,
}

impl Palette {
    /// `first` gets the index 0.
    pub fn new(first: BlockId) -> Self {
        let mut pages = Vec::with_capacity(4);
        pages.push([UNSEEN; 256]);
        let mut palette = Self { ids: Vec::with_capacity(256), page_numbers: [0; 256], pages };
        palette.add(first);
        palette
    }

    /// The index of `id`, which is added if it is new.
    #[inline(always)]
    pub fn index(&mut self, id: BlockId) -> usize {
        let [low, high] = id.to_le_bytes().map(usize::from);
        match self.pages[usize::from(self.page_numbers[high])][low] {
            UNSEEN => self.add(id),
            index => index.into(),
        }
    }

    #[cold]
    fn add(&mut self, id: BlockId) -> usize {
        let [low, high] = id.to_le_bytes().map(usize::from);
        if self.page_numbers[high] == 0 {
            self.page_numbers[high] = self.pages.len() as u16;
            self.pages.push([UNSEEN; 256]);
        }
        self.pages[usize::from(self.page_numbers[high])][low] = self.ids.len() as u16;
        self.ids.push(id);
        self.ids.len() - 1
    }

    /// How many bits an index needs.
    pub fn planes(&self) -> usize {
        self.ids.len().next_power_of_two().ilog2() as usize
    }

    pub fn into_ids(mut self) -> Vec<BlockId> {
        self.ids.shrink_to_fit();
        self.ids
    }
}
