//! What the player hears.
//!
//! `sources` finds what sounds in the world, `acoustics` finds each sound's way to the ear, `mixer`
//! plays the `effects` from there, and `speakers` takes the mix to a device.

mod acoustics;
mod device;
mod echo;
mod effects;
mod feed;
mod mixer;
mod soundscape;
mod sources;
mod speakers;
#[cfg(test)]
mod tests;
mod track;

pub(crate) use self::effects::Effect;
pub(crate) use self::mixer::{Cue, Ear};
pub(crate) use self::soundscape::Soundscape;
pub(crate) use self::sources::block_at;
