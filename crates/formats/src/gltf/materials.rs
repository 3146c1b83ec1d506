//! A scene's materials and textures in glTF's terms.

use adit_mesher::structure::Color;

use super::document::{self, Document, Image, Sampler, Surface, TextureRef};
use crate::meshes::{Alpha, Material, Texture};

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;

pub(super) fn convert(material: &Material) -> document::Material {
    // A gradient is in the vertices' colours.
    let color = if material.gradient_to.is_some() { [1.0; 4] } else { linear(material.color) };
    let texture = material.texture.map(|index| TextureRef { index });
    document::Material {
        name: material.name.clone(),
        pbr_metallic_roughness: Surface {
            base_color_factor: color,
            base_color_texture: texture,
            metallic_factor: 0.0,
            roughness_factor: if material.alpha == Alpha::Blended { 0.2 } else { 0.9 },
        },
        emissive_factor: if material.glows { [color[0], color[1], color[2]] } else { [0.0; 3] },
        emissive_texture: texture.filter(|_| material.glows),
        alpha_mode: match material.alpha {
            Alpha::Opaque => "OPAQUE",
            Alpha::CutOut => "MASK",
            Alpha::Blended => "BLEND",
        },
        double_sided: material.two_sided,
    }
}

/// A texture, its image and its sampler all get the next index.
pub(super) fn add_texture(document: &mut Document, texture: &Texture, buffer_view: usize) {
    let index = document.textures.len();
    document.textures.push(document::Texture { sampler: index, source: index });
    document.images.push(Image { name: texture.name.clone(), mime_type: "image/png", buffer_view });
    let mag_filter = if texture.pixelated { NEAREST } else { LINEAR };
    document.samplers.push(Sampler { mag_filter, min_filter: LINEAR_MIPMAP_LINEAR });
}

/// Factors and vertex colours are linear, while textures stay sRGB.
pub(super) fn linear(color: Color) -> [f32; 4] {
    let [red, green, blue, alpha] = color.to_rgba().map(|channel| f64::from(channel) / 255.0);
    let decoded =
        |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    [decoded(red), decoded(green), decoded(blue), alpha].map(|value| value as f32)
}
