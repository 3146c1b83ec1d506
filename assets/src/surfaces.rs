//! The textures of structures and of the weather.

use crate::Texture;
use crate::paint::fittings;

/// A texture that is no block's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// A sprayed lining.
    Shotcrete,
    /// A cast lining.
    Concrete,
    /// The floor of a laneway.
    Floor,
    /// A cylinder: nearly white, to be multiplied by its colour.
    Steel,
    /// A cable's skin: nearly white, to be multiplied by its colour. U runs along it.
    Cable,
    /// A duct's cloth: nearly white, to be multiplied by its colour. U runs along it.
    Fabric,
    /// White arrows on nothing, which point towards greater U.
    Arrow,
    /// A whole door leaf, hinged on the left.
    Door,
    /// Data for shaders and no picture: smooth noise in red and green, slopes in blue and opacity.
    Noise,
}

/// Paints a surface. All but [`Surface::Noise`] are of one size.
pub fn surface_texture(surface: Surface) -> Texture {
    let painter = match surface {
        Surface::Shotcrete => fittings::shotcrete,
        Surface::Concrete => fittings::formwork,
        Surface::Floor => fittings::roadway,
        Surface::Steel => fittings::pipe,
        Surface::Cable => fittings::sheath,
        Surface::Fabric => fittings::fabric,
        Surface::Arrow => fittings::arrow,
        Surface::Door => fittings::door,
        Surface::Noise => return Texture::paint(256, fittings::swell),
    };
    Texture::paint(128, painter)
}
