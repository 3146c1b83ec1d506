//! From a name to a block, also to one that is not registered yet.

use super::{Registry, check_name};
use crate::block::parse_color;
use crate::shape::state::{self, State};
use crate::{Block, BlockId, Error, Result, Shape, materials};

/// The shapes whose word alone is a block, each with what it is then made of.
const USUAL_MATERIALS: [(Shape, &str); 8] = [
    (Shape::Torch, "planks"),
    (Shape::Lantern, "iron"),
    (Shape::Ladder, "planks"),
    (Shape::Door, "planks"),
    (Shape::Trapdoor, "planks"),
    (Shape::Fence, "planks"),
    (Shape::Gate, "planks"),
    (Shape::Pane, "glass"),
];

impl Registry {
    /// The id of the registered block with this name, in any letter case. `water` is a full cell.
    ///
    /// # Errors
    /// Those of [`describe`](Self::describe), and [`Error::UnknownBlock`] if it is not registered.
    pub fn find(&self, name: &str) -> Result<BlockId> {
        let id = self.id_of(&self.describe(name)?.name.trim().to_lowercase());
        id.ok_or_else(|| Error::UnknownBlock { name: name.to_owned(), suggestion: None })
    }

    /// The id of the block that [`describe`](Self::describe) gives, which is registered if it is new.
    pub fn resolve(&mut self, name: &str) -> Result<BlockId> {
        self.register(self.describe(name)?)
    }

    /// The block that a name means, be it registered or not. A name is one of these, in any letter case:
    ///
    /// - that of a registered block or of one of the [`materials`], or `#rrggbb`;
    /// - a cube's name and a [`Shape`], such as `stone_slab`;
    /// - either with a state in brackets, such as `log[axis=x]` or `brick_stairs[facing=east]`.
    ///
    /// # Errors
    /// [`Error::UnknownBlock`], with a suggestion if a name is close, and [`Error::Invalid`] for a wrong state.
    pub fn describe(&self, name: &str) -> Result<Block> {
        check_name(name)?;
        let key = name.trim().to_lowercase();
        if let Some(block) = self.plain(&key).filter(|_| !key.ends_with('[')) {
            return Ok(block);
        }
        let base = state::split(&key).0.trim_end();
        let Some(model) = self.model(base) else {
            return Err(Error::UnknownBlock { name: name.to_owned(), suggestion: self.closest_name(base) });
        };
        let mut state = state::parse(&key)?;
        // Minecraft's word for the half of a slab.
        if model.material.is_some()
            && model.shape == Shape::Slab
            && let Some(half) = state.remove("type")
        {
            match self.material_of(&model) {
                Some(cube) if half == "double" => return Ok(cube),
                _ => state.insert("half".to_owned(), half),
            };
        }
        state::check(base, model.shape, &state, model.material.is_some() || !model.is_solid())?;
        let block = model.with_state(state);
        Ok(self.plain(&block.name.to_lowercase()).unwrap_or(block))
    }

    /// The cube that a shape was made of, if [`describe`](Self::describe) made it.
    pub fn material_of(&self, block: &Block) -> Option<Block> {
        self.plain(&block.material.as_ref()?.to_lowercase())
    }

    /// The block that has just this name.
    fn plain(&self, key: &str) -> Option<Block> {
        let registered = self.id_of(key).map(|id| self.block(id).clone());
        registered
            .or_else(|| materials::named(key).map(materials::Material::block))
            .or_else(|| parse_color(key).map(Block::colored))
    }

    /// A block from which all that have this name before their state can be made.
    fn model(&self, base: &str) -> Option<Block> {
        if base.ends_with('[') {
            return None;
        }
        if let Some(block) = self.plain(base) {
            return Some(if block.is_cube() { made_of(&block, Shape::Cube) } else { block });
        }
        if let Some(sibling) = self.id_of(&format!("{base}[")) {
            return Some(self.block(sibling).clone());
        }
        let (material, word) = base.rsplit_once('_').unzip();
        let shape = Shape::from_name(word.unwrap_or(base)).filter(|shape| shape.is_formed())?;
        let cube = self.plain(material.or(usual_material(shape))?).filter(Block::is_cube)?;
        (cube.base_name() == cube.name()).then(|| made_of(&cube, shape))
    }

    fn closest_name(&self, base: &str) -> Option<String> {
        // Edit distance is quadratic, and nobody mistypes a name this long.
        let key: String = base.chars().take(64).collect();
        let bare = key.rsplit(':').next().unwrap_or(&key);
        let registered = self.iter().map(|(_, block)| block.base_name());
        let mut names: Vec<_> =
            registered.filter(|name| !name.starts_with('#') && name.len() <= 64).collect();
        names.extend(materials::ALL.iter().map(|material| -> &str { material.name() }));
        names.extend(USUAL_MATERIALS.map(|(shape, _)| shape.name()));
        let shaped = bare.rsplit_once('_').and_then(|(material, word)| {
            let word = closest(word, Shape::FORMED.iter().map(|shape| shape.name()))?;
            let name = format!("{}_{word}", closest(material, names.iter().copied())?);
            self.model(&name).map(|_| name)
        });
        names.extend(shaped.as_deref());
        let nearest = closest(&key, names.iter().copied()).or_else(|| closest(bare, names.iter().copied()));
        nearest.map(str::to_owned)
    }
}

/// `cube` in another shape, or ready to lie along another axis.
pub(super) fn made_of(cube: &Block, shape: Shape) -> Block {
    let name = match shape {
        Shape::Cube => cube.name().to_owned(),
        // These are seldom made of anything else.
        Shape::Torch | Shape::Lantern | Shape::Ladder if usual_material(shape) == Some(cube.name()) => {
            shape.name().to_owned()
        }
        _ => format!("{}_{}", cube.name(), shape.name()),
    };
    let (material, falls) = (Some(cube.name.clone()), cube.falls && shape == Shape::Cube);
    Block { name: name.into(), shape, material, falls, ..cube.clone() }.with_state(State::new())
}

fn usual_material(shape: Shape) -> Option<&'static str> {
    USUAL_MATERIALS.iter().find(|usual| usual.0 == shape).map(|usual| usual.1)
}

/// The name that `typed` is most like, if it could be a slip for it.
fn closest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distances = names.map(|name| (strsim::osa_distance(typed, name), name));
    let (distance, name) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= (typed.len() / 3).max(2)).then_some(name)
}
