//! The textures that all worlds share.

use std::cell::OnceCell;
use std::sync::LazyLock;

use adit_assets::{BLOCK_TEXTURE_SIZE, Surface, surface_texture};
use adit_sim::Task;
use adit_world::{Picture, Registry};
use glam::{UVec2, UVec3, uvec3};

use super::gl::{Filter, Format, Texture, Unit};
pub(super) use super::layers::PLAIN_LAYER;
use super::layers::layers;

/// The layers of the array of structures' surfaces.
const SURFACES: [Surface; 8] = {
    use Surface::*;
    [Shotcrete, Concrete, Floor, Steel, Cable, Fabric, Arrow, Door]
};

static NOISE: LazyLock<adit_assets::Texture> = LazyLock::new(|| surface_texture(Surface::Noise));

/// Starts painting what every world needs, so that it is done by the time that the window is open.
pub fn paint_textures() -> Task<()> {
    Task::queue(|| {
        for (_, block) in Registry::new().iter() {
            layers().of(block);
        }
        LazyLock::force(&NOISE);
    })
}

pub(super) fn surface_layer(surface: Surface) -> f32 {
    SURFACES.iter().position(|&listed| listed == surface).unwrap_or_default() as f32
}

/// The textures on the GPU.
pub(super) struct Textures {
    blocks: Texture,
    block_filter: Filter,
    /// The revision of the layers that `blocks` holds.
    revision: u64,
    noise: Texture,
    /// Painted when a structure first needs them.
    surfaces: OnceCell<Texture>,
    surface_filter: Filter,
}

impl Textures {
    pub fn new() -> Self {
        let noise = Texture::flat(Unit::Noise, Format::Rgba, UVec2::splat(NOISE.size()), Filter::TiledSmooth);
        Self {
            blocks: Texture::array(Unit::Blocks, Format::Rgba, UVec3::ONE, Filter::TiledFast),
            block_filter: Filter::TiledFast,
            revision: 0,
            noise: noise.with_texels(NOISE.rgba()),
            surfaces: OnceCell::new(),
            surface_filter: Filter::TiledSmooth,
        }
    }

    /// Uploads the layers that are new. All are as large as the largest.
    pub fn follow_layers(&mut self, max_layers: u32) {
        let layers = layers();
        if layers.revision == self.revision {
            return;
        }
        let width = layers.all.iter().map(|layer| layer.picture.size()).fold(BLOCK_TEXTURE_SIZE, u32::max);
        let size = uvec3(width, width, (layers.all.len() as u32).next_multiple_of(64).min(max_layers));
        if size != self.blocks.size() {
            self.blocks = Texture::array(Unit::Blocks, Format::Rgba, size, self.block_filter);
            self.revision = 0;
        }
        for (index, layer) in (0..size.z).zip(&layers.all).filter(|(_, layer)| layer.revision > self.revision)
        {
            self.blocks.write(
                uvec3(0, 0, index),
                size.with_z(1),
                enlarged(&layer.picture, width).as_flattened(),
            );
        }
        self.blocks.make_mipmaps();
        self.revision = layers.revision;
    }

    pub fn filter(&mut self, anti_aliasing: bool, in_software: bool) {
        let (blocks, surfaces) = match (anti_aliasing, in_software) {
            (false, _) => (Filter::TiledFast, Filter::TiledSmooth),
            // llvmpipe's anisotropic filter takes minutes over far ground.
            (true, true) => (Filter::TiledBlended, Filter::TiledBlended),
            (true, false) => (Filter::TiledBest, Filter::TiledBest),
        };
        self.blocks.set_filter(blocks);
        self.block_filter = blocks;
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

fn enlarged(picture: &Picture, width: u32) -> Vec<[u8; 4]> {
    let (own, scale) = (picture.size(), width / picture.size());
    let texel = |n: u32| picture.texels()[(n / width / scale * own + n % width / scale) as usize];
    (0..width * width).map(texel).collect()
}

fn surfaces(filter: Filter) -> Texture {
    let pictures = SURFACES.map(surface_texture);
    let size = uvec3(pictures[0].size(), pictures[0].size(), pictures.len() as u32);
    let texels = pictures.each_ref().map(adit_assets::Texture::rgba).concat();
    Texture::array(Unit::Surfaces, Format::Rgba, size, filter).with_texels(&texels)
}
