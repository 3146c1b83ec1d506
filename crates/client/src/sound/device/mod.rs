//! The system's sound device.
//!
//! Each `play` opens the default one and feeds it until the feed is closed or the device fails. A player
//! without sound needs no message, so it tells nobody why.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub(super) use self::alsa::play;
#[cfg(not(target_os = "linux"))]
pub(super) use self::portable::play;
