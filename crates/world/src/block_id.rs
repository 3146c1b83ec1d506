//! The numbers by which cells refer to blocks.

/// A block's number in a [`Registry`](crate::Registry). 0 is air.
pub type BlockId = u16;

/// Ids below this are kept for built-in blocks, so that a release can add one.
pub(crate) const FIRST_ADDED: BlockId = 128;

/// Never a block: marks the cells that a patch leaves alone.
#[cfg(any(feature = "terrain", test))]
pub(crate) const NO_BLOCK: BlockId = BlockId::MAX;
