//! The table from block ids to blocks.

mod built_in;
mod defining;
mod names;

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use self::built_in::BUILT_IN;
pub use self::defining::Redefinition;
use crate::block_id::FIRST_ADDED;
use crate::{Block, BlockId, Error, Result};

/// The kinds of block in a world or a model. Cloning is O(1).
///
/// ```
/// use adit_world::{Block, Registry, blocks};
///
/// let mut registry = Registry::new();
/// assert_eq!(registry.find("Stone"), Ok(blocks::STONE));
/// let teal = registry.register(Block::colored([0, 128, 128]))?;
/// assert_eq!(registry.block(teal).name(), "#008080");
/// # Ok::<(), adit_world::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Registry(Arc<Table>);

/// Ids in a page of the table.
const PAGE: usize = 64;
/// Parts of the index of names.
const SHARDS: usize = 128;

/// It is in many small parts, as adding a block while a clone exists copies those that it changes.
#[derive(Clone, Debug)]
struct Table {
    pages: Vec<Arc<[Option<Block>; PAGE]>>,
    id_count: usize,
    has_shapes: bool,
    /// By lower-case name. Of blocks that share a name, the one with the lowest id. A name up to and
    /// with its opening bracket gives one of the blocks that begin so.
    ids: [Arc<FxHashMap<Arc<str>, BlockId>>; SHARDS],
}

fn shard_of(key: &str) -> usize {
    // Each map picks its buckets by the lowest bits of the same hash.
    (FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS
}

impl Registry {
    /// The most kinds of block, counting the 128 ids kept for built-in ones.
    pub const MAX_BLOCKS: usize = 65_535;

    /// A registry of the built-in [`blocks`](crate::blocks).
    pub fn new() -> Self {
        let no_ids = Arc::default();
        let ids = std::array::from_fn(|_| Arc::clone(&no_ids));
        let mut registry = Self(Arc::new(Table { pages: Vec::new(), id_count: 0, has_shapes: false, ids }));
        for (id, block) in (0..).zip(&*BUILT_IN) {
            registry.insert(id, block.clone());
        }
        registry
    }

    /// The block with this id, if there is one.
    #[inline]
    pub fn get(&self, id: BlockId) -> Option<&Block> {
        self.0.pages.get(usize::from(id) / PAGE)?[usize::from(id) % PAGE].as_ref()
    }

    /// The block with this id. An id that was never registered reads as stone.
    #[inline]
    pub fn block(&self, id: BlockId) -> &Block {
        self.get(id).unwrap_or_else(|| &BUILT_IN[usize::from(crate::blocks::STONE)])
    }

    /// Adds a block and gives its id. If its name is taken, gives that block's id instead.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past [`Self::MAX_BLOCKS`] or [`Block::MAX_NAME_BYTES`].
    pub fn register(&mut self, mut block: Block) -> Result<BlockId> {
        // Restyling stays in the world that the block comes from.
        block.style.take_if(|style| style.is_restyling);
        if let Some(id) = BUILT_IN.iter().position(|built_in| *built_in == block) {
            return Ok(id as BlockId);
        }
        check_name(&block.name)?;
        if let Some(id) = self.id_of(&block.name.trim().to_lowercase()) {
            return Ok(id);
        }
        let id = self.0.id_count.max(FIRST_ADDED.into());
        Error::check_limit("kinds of block", id as u64 + 1, Self::MAX_BLOCKS as u64)?;
        self.put(id as BlockId, block);
        Ok(id as BlockId)
    }

    /// Like [`register`](Self::register), but a block that has the name is replaced, and keeps its id. The
    /// shapes that were made of it follow.
    ///
    /// # Errors
    /// As `register`, and [`Error::Invalid`] for the name of one of the [`blocks`](crate::blocks).
    pub fn redefine(&mut self, block: Block) -> Result<BlockId> {
        let id = self.register(block.clone())?;
        if id < FIRST_ADDED {
            return Err(Error::Invalid(format!("the block {:?} is built in", block.name())));
        }
        let is_made_of_it = |other: &Block| {
            other.material.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&block.name))
        };
        for (other_id, other) in self.clone().iter().filter(|(_, other)| is_made_of_it(other)) {
            let made =
                Block { name: other.name.clone(), pose: other.pose, ..names::made_of(&block, other.shape) };
            self.put(other_id, made);
        }
        self.put(id, block);
        Ok(id)
    }

    /// The blocks that an `earlier` clone lacks or has otherwise. It costs next to nothing if there are none.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = (BlockId, &'a Block)> {
        let pages = if Arc::ptr_eq(&self.0, &earlier.0) { 0 } else { self.0.pages.len() };
        let is_shared =
            |page: usize| earlier.0.pages.get(page).is_some_and(|old| Arc::ptr_eq(old, &self.0.pages[page]));
        let ids =
            (0..pages).filter(move |&page| !is_shared(page)).flat_map(|page| page * PAGE..(page + 1) * PAGE);
        let blocks = ids.filter_map(|id| Some((id as BlockId, self.get(id as BlockId)?)));
        blocks.filter(|&(id, block)| earlier.get(id) != Some(block))
    }

    /// Whether an id of an `earlier` clone now means another block, so that what was made from it is stale.
    pub fn is_redefined_since(&self, earlier: &Self) -> bool {
        self.changed_since(earlier).any(|(id, _)| earlier.get(id).is_some())
    }

    /// False if no block is [shaped](Block::is_shaped).
    #[inline]
    pub fn has_shapes(&self) -> bool {
        self.0.has_shapes
    }

    /// Every block with its id, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        self.iter_from(0)
    }

    /// One more than the highest id. It changes exactly when a block is added.
    pub fn id_count(&self) -> usize {
        self.0.id_count
    }

    pub(crate) fn iter_from(&self, first: usize) -> impl Iterator<Item = (BlockId, &Block)> {
        (first..self.0.id_count).filter_map(|id| Some((id as BlockId, self.get(id as BlockId)?)))
    }

    pub(crate) fn insert(&mut self, id: BlockId, block: Block) {
        let table = Arc::make_mut(&mut self.0);
        let (key, slot) = (block.name.trim().to_lowercase(), usize::from(id));
        let family = key.find('[').map(|bracket| &key[..=bracket]);
        for key in family.into_iter().chain([&*key]) {
            if !table.ids[shard_of(key)].contains_key(key) {
                Arc::make_mut(&mut table.ids[shard_of(key)]).insert(key.into(), id);
            }
        }
        table.has_shapes |= block.is_shaped();
        table.id_count = table.id_count.max(slot + 1);
        table.pages.resize_with(table.id_count.div_ceil(PAGE), || Arc::new([const { None }; PAGE]));
        Arc::make_mut(&mut table.pages[slot / PAGE])[slot % PAGE] = Some(block);
    }

    fn id_of(&self, key: &str) -> Option<BlockId> {
        self.0.ids[shard_of(key)].get(key).copied()
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

fn check_name(name: &str) -> Result<()> {
    Error::check_limit("bytes in a block's name", name.len() as u64, Block::MAX_NAME_BYTES as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block_id::NO_BLOCK;
    use crate::blocks;

    #[test]
    fn every_level_of_water_has_its_own_id_and_one_name() {
        let mut registry = Registry::new();
        assert_eq!(registry.find("water"), Ok(blocks::water(8)));
        for level in 1..=8 {
            let block = registry.block(blocks::water(level)).clone();
            assert_eq!((block.name(), block.state()), ("water", level));
            assert_eq!(blocks::water_level(blocks::water(level)), level);
            assert_eq!(registry.register(block), Ok(blocks::water(level)));
        }
        assert_eq!(blocks::water_level(blocks::SEA), 0);
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        let message = |name| Registry::new().find(name).unwrap_err().to_string();
        assert_eq!(message("stoen"), r#"there is no block called "stoen"; did you mean "stone"?"#);
        assert!(message("default:brick").ends_with(r#""brick"?"#));
        assert_eq!(message("unobtainium"), r#"there is no block called "unobtainium""#);
    }

    #[test]
    fn colours_ignore_letter_case_and_need_six_digits() {
        let mut registry = Registry::new();
        assert_eq!(registry.resolve("#12AB9F"), registry.resolve("#12ab9f"));
        assert!(registry.resolve("#+2ab9f").is_err() && registry.resolve("#123").is_err());
    }

    #[test]
    fn a_clone_does_not_see_later_blocks_and_shares_all_but_a_page() {
        let mut registry = Registry::new();
        let ids = (0..1000).map(|n| registry.resolve(&format!("#{n:06x}")).unwrap()).collect::<Vec<_>>();
        let before = registry.clone();
        let id = registry.resolve("#abcdef").unwrap();
        assert!(before.get(id).is_none() && before.find("#abcdef").is_err());
        assert_eq!([registry.find("#abcdef"), registry.find("#0003e7")], [Ok(id), Ok(ids[999])]);
        assert_eq!(registry.0.pages.iter().filter(|page| Arc::strong_count(page) == 1).count(), 1);
    }

    #[test]
    fn the_last_id_is_never_given_out() {
        let mut registry = Registry::new();
        let ids = (0..=u16::MAX)
            .map_while(|n| registry.register(Block::colored([0, (n >> 8) as u8, n as u8])).ok());
        assert_eq!(ids.last(), Some(NO_BLOCK - 1));
    }
}
