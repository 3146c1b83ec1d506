//! The colours and textures of a scene.

use adit_mesher::structure::Color;
use adit_world::{Block, Opacity, Picture};
use rustc_hash::FxHashMap;

use super::skins::{Image, Skin};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Alpha {
    Opaque,
    CutOut,
    Blended,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    /// Letters, digits and underscores; unique in a scene.
    pub(crate) name: String,
    /// Multiplies the texture.
    pub(crate) color: Color,
    /// The colour at the other end, if it differs.
    pub(crate) gradient_to: Option<Color>,
    pub(crate) texture: Option<usize>,
    pub(crate) alpha: Alpha,
    pub(crate) glows: bool,
    pub(crate) two_sided: bool,
}

pub(crate) struct Texture {
    pub(crate) name: String,
    pub(crate) image: Image,
    /// Whether its texels are meant to be seen as squares.
    pub(crate) pixelated: bool,
}

/// The materials and textures in use, in the order in which they were first asked for.
pub(crate) struct Materials<'a> {
    pub(crate) list: Vec<Material>,
    pub(crate) textures: Vec<Texture>,
    by_name: FxHashMap<String, usize>,
    by_skin: FxHashMap<Skin, Option<usize>>,
    by_picture: FxHashMap<Picture, usize>,
    source: Option<&'a (dyn Fn(Skin) -> Option<Image> + Sync)>,
}

const WHITE: Color = Color::rgb(255, 255, 255);

/// The opacity of glass and water that have no texture.
const SEE_THROUGH_ALPHA: u8 = 110;

impl<'a> Materials<'a> {
    pub(super) fn new(source: Option<&'a (dyn Fn(Skin) -> Option<Image> + Sync)>) -> Self {
        Self {
            list: Vec::new(),
            textures: Vec::new(),
            by_name: FxHashMap::default(),
            by_skin: FxHashMap::default(),
            by_picture: FxHashMap::default(),
            source,
        }
    }

    /// The material of a block's faces whose normals have `up` as their y.
    pub(super) fn of_block(&mut self, block: &Block, up: i32) -> usize {
        let [red, green, blue] = block.color();
        let (mut name, mut texture) = (format!("color_{red:02x}{green:02x}{blue:02x}"), None);
        let picture = block.style().and_then(|style| style.pictures()[(1 - up.signum()) as usize].as_ref());
        if let Some(picture) = picture.filter(|_| self.source.is_some()) {
            let letters = block.base_name().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            let index = self.picture(picture, &letters);
            name = format!("{letters}_{index}");
            texture = Some(index);
        } else if let Some(material) = block.look().and_then(adit_world::materials::get) {
            let look = material.number();
            name = material.name().to_owned();
            // The side comes first, so that the top and bottom share it where they are alike.
            let side = self.texture(Skin::BlockSide(look), &name, true);
            let (skin, suffix) =
                if up > 0 { (Skin::BlockTop(look), "top") } else { (Skin::BlockBottom(look), "bottom") };
            texture = if up == 0 { side } else { self.texture(skin, &format!("{name}_{suffix}"), true) };
            if texture != side {
                name = format!("{name}_{suffix}");
            }
        }
        let alpha = match block.opacity() {
            Opacity::SeeThrough => Alpha::Blended,
            Opacity::CutOut if texture.is_some() => Alpha::CutOut,
            _ => Alpha::Opaque,
        };
        let plain = Color::from_rgba([
            red,
            green,
            blue,
            if alpha == Alpha::Blended { SEE_THROUGH_ALPHA } else { 255 },
        ]);
        let (color, glows) = (if texture.is_some() { WHITE } else { plain }, block.emission() > 0);
        self.add(Material {
            name,
            color,
            gradient_to: None,
            texture,
            alpha,
            glows,
            two_sided: alpha == Alpha::CutOut,
        })
    }

    /// A two-sided material whose texture has its own colours; `plain` stands in where there is none.
    pub(super) fn textured(&mut self, skin: Skin, plain: Color) -> usize {
        let name = format!("{skin:?}_surface").to_lowercase();
        let texture = self.texture(skin, &name, false);
        let color = if texture.is_some() { WHITE } else { plain };
        self.add(Material {
            name,
            color,
            gradient_to: None,
            texture,
            alpha: Alpha::Opaque,
            glows: false,
            two_sided: true,
        })
    }

    /// A two-sided material whose texture is tinted by colours that run from `start` to `end`.
    pub(super) fn tinted(&mut self, skin: Skin, start: Color, end: Color) -> usize {
        let kind = format!("{skin:?}").to_lowercase();
        let texture = self.texture(skin, &kind, false);
        let gradient_to = (end != start).then_some(end);
        let name = format!("{kind}{start}{}", gradient_to.map(|end| end.to_string()).unwrap_or_default())
            .replace('#', "_");
        let alpha =
            if start.to_rgba()[3].min(end.to_rgba()[3]) < 255 { Alpha::Blended } else { Alpha::Opaque };
        self.add(Material { name, color: start, gradient_to, texture, alpha, glows: false, two_sided: true })
    }

    fn add(&mut self, material: Material) -> usize {
        *self.by_name.entry(material.name.clone()).or_insert_with(|| {
            self.list.push(material);
            self.list.len() - 1
        })
    }

    /// The texture that holds a pack's picture.
    fn picture(&mut self, picture: &Picture, name: &str) -> usize {
        *self.by_picture.entry(picture.clone()).or_insert_with(|| {
            let (size, index) = (picture.size(), self.textures.len());
            let image = Image { width: size, height: size, rgba: picture.texels().as_flattened().to_vec() };
            self.textures.push(Texture { name: format!("{name}_{index}"), image, pixelated: true });
            index
        })
    }

    fn texture(&mut self, skin: Skin, name: &str, pixelated: bool) -> Option<usize> {
        *self.by_skin.entry(skin).or_insert_with(|| {
            let image = self.source?(skin)?;
            self.textures.iter().position(|known| known.image == image).or_else(|| {
                self.textures.push(Texture { name: name.to_owned(), image, pixelated });
                Some(self.textures.len() - 1)
            })
        })
    }
}
