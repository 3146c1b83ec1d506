//! The game's textures, for exported meshes.

use adit_assets::{Side, Surface, block_texture, surface_texture};
use adit_formats::{Image, Skin};
use adit_world::materials;

pub(super) fn image(skin: Skin) -> Option<Image> {
    let block = |id, side| block_texture(materials::get(id)?.name(), side);
    let texture = match skin {
        Skin::BlockTop(id) => block(id, Side::Top)?,
        Skin::BlockSide(id) => block(id, Side::Side)?,
        Skin::BlockBottom(id) => block(id, Side::Bottom)?,
        Skin::Shotcrete => surface_texture(Surface::Shotcrete),
        Skin::Concrete => surface_texture(Surface::Concrete),
        Skin::Floor => surface_texture(Surface::Floor),
        Skin::Duct => surface_texture(Surface::Fabric),
        Skin::Cylinder => surface_texture(Surface::Steel),
        Skin::Cable => surface_texture(Surface::Cable),
        Skin::Door => surface_texture(Surface::Door),
        _ => return None,
    };
    Image::new(texture.size(), texture.rgba())
}
