//! A block as a pack or a script describes it.

use std::sync::Arc;

use crate::block::parse_color;
use crate::materials::Material;
use crate::{Block, Error, Opacity, Picture, Redefinition, Registry, Result, Shape, Sound, Style, blocks};

/// A block of one's own, or new looks for a built-in material. [`Registry::define`] takes it.
///
/// It is whole: what it leaves out is as by default, whatever an earlier one of that name said.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Definition {
    /// A built-in material's name restyles it. Only its colour, pictures and sound can then be given.
    pub name: String,
    /// The built-in material that it is like in all that is not given.
    pub like: Option<String>,
    /// `#rrggbb`, for the sides that have no picture.
    pub color: Option<String>,
    /// The picture on all sides.
    pub texture: Option<Picture>,
    /// The picture on the top and the bottom.
    pub top: Option<Picture>,
    /// The picture on the bottom.
    pub bottom: Option<Picture>,
    /// A [`Shape::name`]. A block that exists keeps its shape by default, and a new one is a cube.
    pub shape: Option<String>,
    /// By default, what suits its texture.
    pub opacity: Option<Opacity>,
    /// The lamp light that it gives, 0 to 15.
    pub emission: Option<u8>,
    /// Whether it falls when nothing holds it up.
    pub falls: Option<bool>,
    /// What it sounds like.
    pub sound: Option<Sound>,
}

impl Definition {
    /// The most characters in a name.
    pub const MAX_NAME_CHARS: usize = 100;

    /// A grey cube or, for a built-in material, its own looks.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The block that it would make in `registry`.
    ///
    /// # Errors
    /// [`Error::Invalid`] or [`Error::UnknownBlock`], naming what is wrong.
    pub fn to_block(&self, registry: &Registry) -> Result<Block> {
        let name = self.checked_name()?;
        let color = self.color.as_deref().map(|text| {
            parse_color(text.trim()).ok_or_else(|| invalid(format!("the color {text:?} is not #rrggbb")))
        });
        let color = color.transpose()?;
        let known = registry.describe(&name).ok();
        if let Some(material) = known.as_ref().and_then(|block| block.material.as_deref()) {
            return Err(invalid(format!(
                "{name:?} is a shape of {material:?}; restyle that, or take another name"
            )));
        }
        match known.as_ref().and_then(Block::built_in) {
            Some(material) => self.restyled(material, color),
            None => self.own(name, known.as_ref().map(Block::shape), color),
        }
    }

    fn checked_name(&self) -> Result<String> {
        let name = self.name.trim().to_lowercase();
        Error::check_limit("characters in a name", name.chars().count() as u64, Self::MAX_NAME_CHARS as u64)?;
        let is_allowed = |letter: char| letter.is_alphanumeric() || "_-.:/ ".contains(letter);
        match name.chars().find(|&letter| !is_allowed(letter)) {
            Some(letter) => Err(invalid(format!("a block's name cannot hold {letter:?}, as {name:?} does"))),
            None if name.is_empty() => Err(invalid("a block needs a name".into())),
            None => Ok(name),
        }
    }

    fn restyled(&self, material: &Material, color: Option<[u8; 3]>) -> Result<Block> {
        let (block, name) = (material.block(), material.name());
        if matches!(material.number(), blocks::AIR | blocks::SEA) {
            return Err(invalid(format!("{name:?} is built in, and has no looks of its own")));
        }
        let fixed = [
            ("like", self.like.is_some()),
            ("shape", self.shape.is_some()),
            ("opacity", self.opacity.is_some()),
            ("emission", self.emission.is_some()),
            ("falls", self.falls.is_some()),
        ];
        if let Some((field, _)) = fixed.iter().find(|(_, is_given)| *is_given) {
            return Err(invalid(format!(
                "{name:?} is built in, so only its color, textures and sound can change, and not `{field}`"
            )));
        }
        let alpha = if block.opacity == Opacity::SeeThrough { 128 } else { u8::MAX };
        let plain = color.map(|[r, g, b]| Picture::new(1, &[[r, g, b, alpha]])).transpose()?;
        let style = self.style(true, plain, self.sound);
        let is_changed = style.has_pictures() || style.sound.is_some();
        Ok(Block { style: is_changed.then(|| Arc::new(style)), ..block })
    }

    fn own(&self, name: String, old_shape: Option<Shape>, color: Option<[u8; 3]>) -> Result<Block> {
        let mut block = Block::named(name, [150; 3]).with_shape(old_shape.unwrap_or(Shape::Cube));
        let mut sound = self.sound;
        if let Some(like) = &self.like {
            let model = Registry::new().describe(like)?;
            let material = model.built_in().filter(|_| matches!(model.shape, Shape::Cube | Shape::Cross));
            let material =
                material.ok_or_else(|| invalid(format!("{like:?} is no solid material or plant")))?;
            block = Block { falls: model.falls, ..block.with_look(material.number()) };
            block = if model.is_cube() { block } else { block.with_shape(model.shape) };
            sound = sound.or(Some(material.sound()));
        }
        if let Some(color) = color {
            block = Block { color, look: None, ..block };
        }
        if let Some(word) = &self.shape {
            let shape = Shape::from_name(&word.trim().to_lowercase()).ok_or_else(|| {
                let words: Vec<_> = Shape::FORMED.iter().map(|shape| shape.name()).collect();
                invalid(format!(
                    "there is no shape {word:?}; they are: cube, plant, empty, {}",
                    words.join(", ")
                ))
            })?;
            block = block.with_shape(shape);
        }
        block.opacity = match (self.opacity, block.shape) {
            (_, Shape::Empty) => Opacity::SeeThrough,
            (_, Shape::Cross) => Opacity::CutOut,
            (Some(opacity), _) => opacity,
            (None, _) => self.texture.as_ref().map_or(block.opacity, Picture::opacity),
        };
        block.emission = self.emission.unwrap_or(block.emission);
        if block.emission > 15 {
            return Err(invalid(format!("emission is 0 to 15, not {}", block.emission)));
        }
        if self.falls == Some(true) && !block.is_cube() {
            return Err(invalid(format!("only a cube falls, and not a {}", block.shape.name())));
        }
        block.falls = self.falls.unwrap_or(block.falls) && block.is_cube();
        Ok(Block { style: Some(Arc::new(self.style(false, None, sound))), ..block })
    }

    fn style(&self, is_restyling: bool, plain: Option<Picture>, sound: Option<Sound>) -> Style {
        let sides = self.texture.clone().or(plain);
        let top = self.top.clone().or(sides.clone());
        let bottom = self.bottom.clone().or(top.clone());
        let color = sides.as_ref().map(Picture::mean_color);
        Style { is_restyling, sound, color, pictures: [top, sides, bottom] }
    }
}

impl Registry {
    /// Adds blocks, or changes those that have their names. Their shapes and states follow, and so does every
    /// block that wears a restyled material. It is all or nothing.
    ///
    /// # Errors
    /// Those of [`Definition::to_block`] and [`register`](Self::register), and [`Error::TooLarge`] past
    /// [`Self::MAX_TEXTURED`].
    pub fn define(&mut self, definitions: &[Definition]) -> Result<Redefinition> {
        let models: Vec<_> = definitions.iter().map(|it| it.to_block(self)).collect::<Result<_>>()?;
        self.define_blocks(models)
    }
}

fn invalid(cause: String) -> Error {
    Error::Invalid(cause)
}
