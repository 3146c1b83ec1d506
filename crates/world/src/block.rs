//! What one kind of block is.

mod form;
mod plain;

use std::sync::Arc;

use crate::blocks::WATER_LEVELS;
use crate::materials::{self, Group, Material, MaterialId};
use crate::shape::state::{self, State};
use crate::{BlockId, Opacity, Orientation, Pose, Shape, Sound, Style};

/// A kind of block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub(crate) name: Arc<str>,
    pub(crate) state: u8,
    pub(crate) shape: Shape,
    /// Follows from the name and the shape.
    pub(crate) pose: Pose,
    pub(crate) opacity: Opacity,
    pub(crate) cull_group: BlockId,
    pub(crate) color: [u8; 3],
    pub(crate) look: Option<MaterialId>,
    pub(crate) style: Option<Arc<Style>>,
    /// The name of the cube that a registry made it from. Its own name then has one spelling for each state.
    pub(crate) material: Option<Arc<str>>,
    pub(crate) source_version: Option<u32>,
    pub(crate) emission: u8,
    pub(crate) falls: bool,
}

impl Block {
    /// The longest name, in bytes.
    pub const MAX_NAME_BYTES: usize = 1024;

    /// An opaque cube of one sRGB colour, named `#rrggbb`.
    pub fn colored(color: [u8; 3]) -> Self {
        let [r, g, b] = color;
        Self::named(format!("#{r:02x}{g:02x}{b:02x}"), color)
    }

    /// An opaque cube of one sRGB colour with a name of your choice, such as `mymod:marble`.
    pub fn named(name: impl Into<String>, color: [u8; 3]) -> Self {
        let name = name.into();
        Self {
            pose: Pose::of(&name, Shape::Cube),
            name: name.into(),
            state: 0,
            shape: Shape::Cube,
            opacity: Opacity::Opaque,
            cull_group: 0,
            color,
            look: None,
            style: None,
            material: None,
            source_version: None,
            emission: 0,
            falls: false,
        }
    }

    /// Borrows the texture, colour, opacity and light of one of the built-in [`materials`], whose numbers
    /// include the ids in [`blocks`](crate::blocks). The block keeps its shape, and never falls or flows.
    /// Any other number changes nothing.
    #[must_use]
    pub fn with_look(self, material: MaterialId) -> Self {
        let model = materials::get(material).map(Material::block);
        let Some(model) = model.filter(|model| model.shape != Shape::Empty) else { return self };
        let Self { opacity, cull_group, color, look, emission, .. } = model;
        Self { opacity, cull_group, color, look, emission, falls: false, ..self }
    }

    /// The same block in another shape, which stands as the state in its name says. A liquid is a full
    /// cell that never flows, and a slab with `type=double` is a cube.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        let shape = match shape {
            Shape::Liquid => return Self { shape, state: WATER_LEVELS, ..self },
            Shape::Slab if self.property("type") == Some("double") => Shape::Cube,
            _ => shape,
        };
        Self { shape, pose: Pose::of(&self.name, shape), ..self }
    }

    /// The same block, hiding more or less of what is behind it.
    #[must_use]
    pub fn with_opacity(self, opacity: Opacity) -> Self {
        Self { opacity, ..self }
    }

    /// The same block, noting the version of the program that its name comes from.
    #[must_use]
    pub fn with_source_version(self, version: u32) -> Self {
        Self { source_version: Some(version), ..self }
    }

    /// The block that differs from this one in one key of its state, such as `open`.
    #[must_use]
    pub fn with_property(&self, key: &str, value: &str) -> Self {
        let mut state = state::of(&self.name);
        state.insert(key.to_owned(), value.to_owned());
        self.with_state(state)
    }

    /// The block that this one becomes when what it is part of is turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let stated = state::of(&self.name);
        let mut whole = stated.clone();
        state::complete(self.shape, &mut whole);
        let mut rewritten = orientation.rewrite(&whole);
        if rewritten == whole {
            return self.clone();
        }
        // What went without saying and has not changed stays unsaid.
        rewritten.retain(|key, value| stated.contains_key(key) || whole.get(key) != Some(value));
        self.with_state(rewritten)
    }

    pub(crate) fn with_state(&self, mut state: State) -> Self {
        if self.material.is_some() {
            state::normalize(self.shape, &mut state);
        }
        Self { name: state::join(self.base_name(), &state).into(), ..self.clone() }.with_shape(self.shape)
    }

    /// The same block, giving lamp light of this level. Over 15 is 15.
    #[must_use]
    pub fn glowing(self, emission: u8) -> Self {
        Self { emission: emission.min(15), ..self }
    }

    /// The same block, falling when nothing holds it up.
    #[must_use]
    pub fn falling(self) -> Self {
        Self { falls: true, ..self }
    }

    /// Its name. The levels of water share one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name without the state in brackets.
    pub fn base_name(&self) -> &str {
        state::split(&self.name).0
    }

    /// The value of one key of the state in its name: `east` for the `facing` of `ladder[facing=east]`.
    pub fn property(&self, key: &str) -> Option<&str> {
        state::value(&self.name, key)
    }

    /// The keys and values of the state in its name.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        state::pairs(&self.name)
    }

    /// How it stands.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// What tells blocks of one name apart: the level of a liquid, 1 to 8 eighths, or 1 for
    /// [blasted](crate::blocks::blasted) ore. Otherwise 0.
    #[inline]
    pub fn state(&self) -> u8 {
        self.state
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How much its material hides. Air is see-through.
    #[inline]
    pub fn opacity(&self) -> Opacity {
        self.opacity
    }

    /// Blocks of one group show no faces to each other, even if they are see-through.
    #[inline]
    pub fn cull_group(&self) -> u16 {
        self.cull_group
    }

    /// Its sRGB colour; for a textured block, about the mean of the texture.
    pub fn color(&self) -> [u8; 3] {
        self.style.as_ref().and_then(|style| style.color).unwrap_or(self.color)
    }

    /// The built-in material whose texture it wears. `None` is plain [`color`](Self::color).
    pub fn look(&self) -> Option<MaterialId> {
        self.look
    }

    /// What a pack or a script gave it, or gave its material. Its pictures go before its [`look`](Self::look).
    pub fn style(&self) -> Option<&Arc<Style>> {
        self.style.as_ref()
    }

    /// Whether a [`Definition`](crate::Definition) made it or its cube. A restyled material is not.
    pub fn is_defined(&self) -> bool {
        self.style().is_some_and(|style| !style.is_restyling)
    }

    /// The built-in material whose plain block it is.
    pub fn built_in(&self) -> Option<&'static Material> {
        // A world from before a material was added may have a block of its own with that name.
        materials::named(&self.name).filter(|it| it.block().look == self.look && !self.is_defined())
    }

    /// The group of the material that it wears.
    pub fn group(&self) -> Option<Group> {
        Some(materials::get(self.look?)?.group())
    }

    /// What it sounds like.
    pub fn sound(&self) -> Sound {
        let of_look = || Some(materials::get(self.look?)?.sound());
        self.style().and_then(|style| style.sound).or_else(of_look).unwrap_or_default()
    }

    /// For an imported block, the version that its name belongs to, such as Minecraft's `DataVersion`.
    pub fn source_version(&self) -> Option<u32> {
        self.source_version
    }

    /// The lamp light that it gives, 0 to 15.
    #[inline]
    pub fn emission(&self) -> u8 {
        self.emission.max(self.shape.emission())
    }

    /// Whether it falls when nothing holds it up.
    #[inline]
    pub fn falls(&self) -> bool {
        self.falls
    }

    /// Whether it is a cube or [shaped](Self::is_shaped), and so keeps water and loose rock out of its cell.
    /// Its [`form`](Self::form) says where it stops bodies.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.is_cube() || self.is_shaped()
    }

    /// Whether it fills its cell.
    #[inline]
    pub fn is_cube(&self) -> bool {
        self.shape == Shape::Cube
    }

    /// Whether it is made of boxes within its cell, as a slab or a torch is.
    #[inline]
    pub fn is_shaped(&self) -> bool {
        self.shape.is_formed()
    }

    /// Whether it is a cube that stops light and hides the faces that touch it.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.opacity == Opacity::Opaque && self.is_cube()
    }
}

/// The colour that `#rrggbb` names.
pub(crate) fn parse_color(name: &str) -> Option<[u8; 3]> {
    let digits =
        name.strip_prefix('#').filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}
