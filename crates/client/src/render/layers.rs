//! The pictures on blocks, each a layer of one array that all worlds and models share.
//!
//! A picture gets its layer when it is first asked for, so a frame never waits for materials that are not in use.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use adit_assets::{Side, block_has_ends, block_texture};
use adit_world::materials::{self, MaterialId};
use adit_world::{Block, Opacity, Picture, Style};
use rustc_hash::FxHashMap;

/// The layer that is plain white.
pub(super) const PLAIN_LAYER: u8 = 0;
/// The layer that is white, and half clear.
pub(super) const VEILED_LAYER: u8 = 1;
/// Room for every built-in material, and three sides of as many blocks as packs may bring.
const MAX_LAYERS: usize = 2048;
const SIDES: [Side; 3] = [Side::Top, Side::Side, Side::Bottom];

static LAYERS: LazyLock<Mutex<Layers>> = LazyLock::new(|| Mutex::new(Layers::new()));

pub(super) fn layers() -> MutexGuard<'static, Layers> {
    LAYERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The picture on one side of a block. `None` is its plain colour.
fn block_picture(block: &Block, side: Side) -> Option<Picture> {
    if let Some(picture) = block.style().and_then(|style| style.pictures()[side as usize].clone()) {
        return Some(picture);
    }
    let texture = block_texture(materials::get(block.look()?)?.name(), side)?;
    Picture::new(texture.size(), texture.rgba().as_chunks().0).ok()
}

pub(super) struct Layer {
    pub picture: Picture,
    /// The [`Layers::revision`] that put the picture here.
    pub revision: u64,
}

pub(super) struct Layers {
    pub all: Vec<Layer>,
    /// Rises with each change.
    pub revision: u64,
    /// The most layers that the driver takes. Blocks that find no room have their plain colour.
    pub limit: usize,
    built_in: FxHashMap<MaterialId, [u16; 3]>,
    styled: Vec<Styled>,
}

/// The three layers of a style. They are given out again once it is gone.
struct Styled {
    style: Weak<Style>,
    /// The look and the colour that show where it has no picture.
    beneath: (Option<MaterialId>, [u8; 3]),
    first: u16,
}

impl Layers {
    fn new() -> Self {
        let mut layers = Self {
            all: Vec::new(),
            revision: 0,
            limit: MAX_LAYERS,
            built_in: FxHashMap::default(),
            styled: Vec::new(),
        };
        for alpha in [u8::MAX, 128] {
            layers.put(layers.end(), plain([u8::MAX; 3], alpha));
        }
        layers
    }

    /// A block's layers by [`Side`], or `None` for a plain colour. Where they differ they follow one another.
    pub fn of(&mut self, block: &Block) -> Option<[u16; 3]> {
        match block.style().filter(|style| style.has_pictures()) {
            Some(style) => self.of_style(block, style).map(|first| [first, first + 1, first + 2]),
            None => self.of_material(block),
        }
    }

    fn of_material(&mut self, block: &Block) -> Option<[u16; 3]> {
        let material = materials::get(block.look()?)?;
        if let Some(&layers) = self.built_in.get(&material.number()) {
            return Some(layers);
        }
        let (first, has_ends) = (self.end(), block_has_ends(material.name()));
        let sides = if has_ends { &SIDES[..] } else { &[Side::Side] };
        if !self.has_room_for(sides.len()) {
            return None;
        }
        for &side in sides {
            self.put(self.end(), block_picture(block, side)?);
        }
        let layers = if has_ends { [first, first + 1, first + 2] } else { [first; 3] };
        self.built_in.insert(material.number(), layers);
        Some(layers)
    }

    fn of_style(&mut self, block: &Block, style: &Arc<Style>) -> Option<u16> {
        let beneath = (block.look(), block.color());
        let is_same = |it: &&Styled| it.style.as_ptr() == Arc::as_ptr(style) && it.beneath == beneath;
        if let Some(known) = self.styled.iter().find(is_same) {
            return Some(known.first);
        }
        let first = match self.styled.iter().position(|it| it.style.strong_count() == 0) {
            Some(free) => self.styled.swap_remove(free).first,
            None if !self.has_room_for(SIDES.len()) => return None,
            None if (self.styled.len() + 1) * 3 + materials::ALL.len() * 2 < MAX_LAYERS => self.end(),
            None => return None,
        };
        let alpha = if block.opacity() == Opacity::SeeThrough { 128 } else { u8::MAX };
        for (layer, side) in (first..).zip(SIDES) {
            self.put(layer, block_picture(block, side).unwrap_or_else(|| plain(block.color(), alpha)));
        }
        self.styled.push(Styled { style: Arc::downgrade(style), beneath, first });
        Some(first)
    }

    fn has_room_for(&self, count: usize) -> bool {
        self.all.len() + count <= self.limit
    }

    fn end(&self) -> u16 {
        self.all.len() as u16
    }

    fn put(&mut self, index: u16, picture: Picture) {
        self.revision += 1;
        let layer = Layer { picture, revision: self.revision };
        match self.all.get_mut(usize::from(index)) {
            Some(old) => *old = layer,
            None => self.all.push(layer),
        }
    }
}

fn plain([r, g, b]: [u8; 3], alpha: u8) -> Picture {
    Picture::new(1, &[[r, g, b, alpha]]).expect("one texel is a square")
}

#[cfg(test)]
mod tests {
    use adit_world::{Definition, Registry, Shape};

    use super::*;

    #[test]
    fn every_material_has_a_texture_near_its_stated_colour_with_holes_only_if_it_says_so() {
        for material in materials::ALL.iter().filter(|material| material.name() != "air") {
            let (name, block) = (material.name(), material.block());
            let picture = block_picture(&block, if name == "grass" { Side::Top } else { Side::Side });
            let picture = picture.unwrap_or_else(|| panic!("{name} has no painter"));
            let shown: Vec<_> = picture.texels().iter().filter(|texel| texel[3] > 0).collect();
            let mean =
                |n: usize| shown.iter().map(|texel| usize::from(texel[n])).sum::<usize>() / shown.len();
            let off = (0..3).map(|n| mean(n).abs_diff(block.color()[n].into())).max();
            assert!(block.shape() == Shape::Cross || off < Some(40), "{name} is {off:?} off");
            assert_eq!(shown.len() < picture.texels().len(), block.opacity() == Opacity::CutOut, "{name}");
        }
    }

    #[test]
    fn blocks_past_the_limit_of_the_driver_have_their_plain_colour() {
        let (mut layers, mut registry) = (Layers::new(), Registry::new());
        layers.limit = 6;
        for name in ["ruby", "jade"] {
            let mut gem = Definition::new(name);
            gem.texture = Some(plain([9; 3], u8::MAX));
            registry.define(&[gem]).unwrap();
        }
        let names = ["ruby", "jade", "stone", "brick", "ruby_slab"];
        let given = names.map(|name| layers.of(&registry.describe(name).unwrap()));
        assert_eq!(given, [Some([2, 3, 4]), None, Some([5; 3]), None, Some([2, 3, 4])]);
    }

    #[test]
    fn a_pack_that_is_changed_again_and_again_takes_no_more_layers() {
        let (mut layers, mut registry) = (Layers::new(), Registry::new());
        for shade in 0..10 {
            let mut ruby = Definition::new("ruby");
            ruby.texture = Some(plain([shade, 0, 0], u8::MAX));
            registry.define(&[ruby]).unwrap();
            let [_, side, _] = layers.of(&registry.describe("ruby_slab").unwrap()).unwrap();
            assert_eq!(layers.all[usize::from(side)].picture.texels(), [[shade, 0, 0, u8::MAX]]);
        }
        assert_eq!(layers.all.len(), 2 + 3);
    }
}
