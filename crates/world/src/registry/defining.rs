//! Changing what a name means, with all that is made of it, and taking that back.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Registry, names};
use crate::{Block, BlockId, Error, Result, Style, materials};

/// What takes back a [`Registry::define`].
#[derive(Clone, Debug)]
pub struct Redefinition {
    /// What each name meant before. Shapes that were made of it in the meantime follow these.
    models: Vec<Block>,
    /// The blocks that changed, as they were.
    blocks: Vec<(BlockId, Block)>,
}

impl Redefinition {
    /// Whether nothing was changed or added.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// About how much memory it keeps alive.
    pub fn heap_bytes(&self) -> usize {
        let styles = self.models.iter().filter_map(Block::style);
        let pictures = styles.flat_map(|style| style.pictures().iter().flatten());
        size_of_val(&self.blocks[..]) + pictures.map(|picture| size_of_val(picture.texels())).sum::<usize>()
    }
}

impl Registry {
    /// The most definitions with pictures that a registry takes.
    pub const MAX_TEXTURED: usize = 512;

    /// Gives the name of each of `models` that meaning, for [`define`](Self::define). It is all or nothing.
    pub(crate) fn define_blocks(&mut self, models: Vec<Block>) -> Result<Redefinition> {
        let mut changed = self.clone();
        // Ids are never given back, so what a new name meant before is a plain block.
        for model in &models {
            let known = changed.describe(model.name()).ok();
            changed.register(known.unwrap_or_else(|| Block { style: None, ..model.clone() }))?;
        }
        let inverse = changed.restore(&Redefinition { models, blocks: Vec::new() });
        let styles = changed.iter().filter_map(|(_, block)| block.style());
        let textured: FxHashSet<_> = styles.filter(|style| style.has_pictures()).collect();
        Error::check_limit("blocks with textures", textured.len() as u64, Self::MAX_TEXTURED as u64)?;
        *self = changed;
        Ok(inverse)
    }

    /// Takes back a [`define`](Self::define) of this registry, and gives what takes that back. A name that
    /// was new stays, as a block without its textures.
    pub fn restore(&mut self, earlier: &Redefinition) -> Redefinition {
        let before = self.clone();
        self.replace(&earlier.models);
        for (id, block) in &earlier.blocks {
            self.insert(*id, block.clone());
        }
        let changed = self.changed_since(&before).map(|(id, _)| (id, before.block(id).clone()));
        let models = earlier.models.iter().filter_map(|model| before.describe(model.name()).ok());
        Redefinition { models: models.collect(), blocks: changed.collect() }
    }

    /// Puts each of `models` in place of the registered block of its name, and has the others follow.
    fn replace(&mut self, models: &[Block]) {
        let before = self.clone();
        let mut by_name = FxHashMap::default();
        for model in models {
            let Ok(id) = before.find(model.name()) else { continue };
            if model.built_in().is_some() {
                self.insert(id, model.clone());
            } else {
                self.put(id, model.clone());
                by_name.insert(model.name().to_lowercase(), (id, before.block(id).shape));
            }
        }
        for (id, old) in before.iter() {
            let mut block = self.block(id).clone();
            let family = old.material.as_deref().unwrap_or(old.base_name()).to_lowercase();
            if let Some(&(model_id, old_shape)) = by_name.get(&family) {
                let model = &Block { source_version: old.source_version, ..self.block(model_id).clone() };
                let name = old.name.clone();
                block = match old.material {
                    Some(_) => Block { name, pose: old.pose, ..names::made_of(model, old.shape) },
                    None if model.shape == old_shape => Block { name, ..model.clone() }.with_shape(old.shape),
                    None => Block { name, ..model.clone() }.with_shape(model.shape),
                };
            }
            let block = self.fitted(id, block);
            if block != *self.block(id) {
                self.insert(id, block);
            }
        }
    }

    pub(super) fn put(&mut self, id: BlockId, block: Block) {
        self.insert(id, self.fitted(id, block));
    }

    /// `block` as it is in this registry, under this id.
    fn fitted(&self, id: BlockId, mut block: Block) -> Block {
        // A borrowed look shares its cull group, so that panes of imported glass join up.
        if block.look.is_none() {
            block.cull_group = id;
        }
        if block.style().is_none_or(|style| style.is_restyling) {
            block.style = self.restyling_of(&block);
        }
        block
    }

    fn restyling_of(&self, block: &Block) -> Option<Arc<Style>> {
        let id = self.id_of(materials::get(block.look?)?.name())?;
        self.block(id).style.clone().filter(|style| style.is_restyling)
    }
}
