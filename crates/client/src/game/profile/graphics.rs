//! The graphics settings that the player has chosen, which need not be all of them.

use serde::{Deserialize, Serialize};

use crate::render::Quality;

macro_rules! graphics {
    ($($name:ident: $type:ty),*) => {
        /// The fields of [`Quality`], each of which may be left to the driver's preset.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Graphics { $($name: Option<$type>),* }

        impl Graphics {
            /// What is chosen, and the rest as in `preset`.
            pub(crate) fn over(self, preset: Quality) -> Quality {
                Quality { $($name: self.$name.unwrap_or(preset.$name)),* }
            }
        }

        impl From<Quality> for Graphics {
            fn from(quality: Quality) -> Self {
                Self { $($name: Some(quality.$name)),* }
            }
        }
    };
}

graphics! {
    view_distance: u32,
    detail_distance: u32,
    shadows: bool,
    anti_aliasing: bool,
    clouds: bool,
    lush_plants: bool,
    rippling_water: bool,
    bloom: bool,
    particles: bool
}

impl Graphics {
    /// Whether nothing is chosen.
    pub(super) fn is_automatic(&self) -> bool {
        *self == Self::default()
    }
}
