//! The textures that a caller hands in, and the surfaces that they are for.

use crate::{Error, Result};

/// A surface that may have a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skin {
    /// The top of a built-in block. A block's texture repeats every metre.
    BlockTop(adit_world::BlockId),
    /// The four sides of a built-in block, and a wall made of it.
    BlockSide(adit_world::BlockId),
    /// The bottom of a built-in block.
    BlockBottom(adit_world::BlockId),
    /// A laneway's sprayed lining.
    Shotcrete,
    /// A laneway's cast lining.
    Concrete,
    /// A laneway's floor.
    Floor,
    /// A duct. It is multiplied by the duct's colour.
    Duct,
    /// A cylinder. It is multiplied by the cylinder's colour.
    Cylinder,
    /// A cable. It is multiplied by the cable's colour.
    Cable,
    /// A whole door leaf.
    Door,
}

/// A texture that repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) rgba: Vec<u8>,
}

impl Image {
    /// From sRGB texels with straight alpha, top row first. `None` unless they make whole rows of `width`.
    pub fn new(width: u32, rgba: impl Into<Vec<u8>>) -> Option<Self> {
        let rgba = rgba.into();
        let row = width as usize * 4;
        let height = u32::try_from(rgba.len().checked_div(row)?).ok()?;
        (height > 0 && rgba.len() % row == 0).then_some(Self { width, height, rgba })
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba))
            .map_err(Error::unusable)?;
        Ok(file)
    }
}
