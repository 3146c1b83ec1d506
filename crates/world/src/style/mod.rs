//! The textures and sounds that packs give to blocks.

mod picture;

pub use picture::Picture;

use crate::Sound;

/// What a [`Definition`](crate::Definition) gave a block beyond its plain fields. It goes wherever the block does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Style {
    /// A restyling belongs to a built-in material in one world. Any other style belongs to its block.
    pub(crate) is_restyling: bool,
    pub(crate) sound: Option<Sound>,
    pub(crate) color: Option<[u8; 3]>,
    pub(crate) pictures: [Option<Picture>; 3],
}

impl Style {
    /// The pictures of the top, the sides and the bottom. Where one is missing, the block shows its
    /// [`look`](crate::Block::look) or else its colour.
    pub fn pictures(&self) -> &[Option<Picture>; 3] {
        &self.pictures
    }

    /// Whether it has any picture.
    pub fn has_pictures(&self) -> bool {
        self.pictures.iter().any(Option::is_some)
    }
}
