//! The textures that all worlds share.

use std::cell::OnceCell;
use std::sync::LazyLock;

use adit_assets::{BLOCK_TEXTURE_SIZE, Side, Surface, block_has_ends, block_texture, surface_texture};
use adit_world::{Block, BlockId, Registry};
use glam::{UVec2, uvec3};

use super::gl::{Filter, Format, Texture, Unit};

/// The layer that is plain white.
pub(super) const PLAIN_LAYER: u8 = 0;
const LAYER_BYTES: usize = (BLOCK_TEXTURE_SIZE * BLOCK_TEXTURE_SIZE * 4) as usize;
/// The layers of the array of structures' surfaces.
const SURFACES: [Surface; 8] = {
    use Surface::*;
    [Shotcrete, Concrete, Floor, Steel, Cable, Fabric, Arrow, Door]
};

/// The textures of the built-in blocks.
struct Layers {
    texels: Vec<u8>,
    /// For each block, by [`Side`]. Where they differ, the top's comes just before the side's.
    of_block: Vec<[u8; 3]>,
}

static LAYERS: LazyLock<Layers> = LazyLock::new(|| {
    let mut texels = vec![u8::MAX; LAYER_BYTES];
    let mut paint = |block: &Block, side| match block_texture(block.name(), side) {
        Some(texture) => {
            texels.extend(texture.rgba());
            (texels.len() / LAYER_BYTES - 1) as u8
        }
        None => PLAIN_LAYER,
    };
    let layers = |(id, block): (BlockId, &Block)| match block.look() {
        Some(look) if look != id => [PLAIN_LAYER; 3],
        _ if block_has_ends(block.name()) => {
            [Side::Top, Side::Side, Side::Bottom].map(|side| paint(block, side))
        }
        _ => [paint(block, Side::Side); 3],
    };
    let of_block = Registry::new().iter().map(layers).collect();
    Layers { texels, of_block }
});

/// The RGBA texels of one layer.
pub(super) fn layer_texels(layer: u8) -> &'static [u8] {
    &LAYERS.texels[usize::from(layer) * LAYER_BYTES..][..LAYER_BYTES]
}

static NOISE: LazyLock<adit_assets::Texture> = LazyLock::new(|| surface_texture(Surface::Noise));

/// Starts painting in the background, so that it is done by the time that the window is open.
pub fn paint_textures() {
    rayon::spawn(|| {
        LazyLock::force(&LAYERS);
        LazyLock::force(&NOISE);
    });
}

/// The layers of a built-in block, by [`Side`].
pub(super) fn block_layers(id: BlockId) -> Option<[u8; 3]> {
    LAYERS.of_block.get(usize::from(id)).copied()
}

pub(super) fn surface_layer(surface: Surface) -> f32 {
    SURFACES.iter().position(|&listed| listed == surface).unwrap_or_default() as f32
}

/// The textures on the GPU.
pub(super) struct Textures {
    blocks: Texture,
    noise: Texture,
    /// Painted when a structure first needs them.
    surfaces: OnceCell<Texture>,
    surface_filter: Filter,
}

impl Textures {
    pub fn new() -> Self {
        let size = uvec3(BLOCK_TEXTURE_SIZE, BLOCK_TEXTURE_SIZE, (LAYERS.texels.len() / LAYER_BYTES) as u32);
        let noise = Texture::flat(Unit::Noise, Format::Rgba, UVec2::splat(NOISE.size()), Filter::TiledSmooth);
        Self {
            blocks: Texture::array(Unit::Blocks, Format::Rgba, size, Filter::TiledFast)
                .with_texels(&LAYERS.texels),
            noise: noise.with_texels(NOISE.rgba()),
            surfaces: OnceCell::new(),
            surface_filter: Filter::TiledSmooth,
        }
    }

    pub fn filter(&mut self, anti_aliasing: bool, in_software: bool) {
        let (blocks, surfaces) = match (anti_aliasing, in_software) {
            (false, _) => (Filter::TiledFast, Filter::TiledSmooth),
            // llvmpipe's anisotropic filter takes minutes over far ground.
            (true, true) => (Filter::TiledBlended, Filter::TiledBlended),
            (true, false) => (Filter::TiledBest, Filter::TiledBest),
        };
        self.blocks.set_filter(blocks);
        self.surfaces.get().inspect(|texture| texture.set_filter(surfaces));
        self.surface_filter = surfaces;
    }

    pub fn bind(&self, with_surfaces: bool) {
        self.blocks.bind();
        self.noise.bind();
        if with_surfaces {
            self.surfaces.get_or_init(|| surfaces(self.surface_filter)).bind();
        }
    }
}

fn surfaces(filter: Filter) -> Texture {
    let pictures = SURFACES.map(surface_texture);
    let size = uvec3(pictures[0].size(), pictures[0].size(), pictures.len() as u32);
    let texels = pictures.each_ref().map(adit_assets::Texture::rgba).concat();
    Texture::array(Unit::Surfaces, Format::Rgba, size, filter).with_texels(&texels)
}
