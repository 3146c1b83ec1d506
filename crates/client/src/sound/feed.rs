//! The mixer, as the game and the sound device's thread share it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::mixer::Mixer;

/// What the game and a device share.
#[derive(Default)]
pub(super) struct Feed {
    /// `None` while no device plays.
    mixer: Mutex<Option<Mixer>>,
    is_closed: AtomicBool,
}

impl Feed {
    /// A device is about to ask for `rate` frames a second.
    pub fn start(&self, rate: u32) {
        *self.mixer() = Some(Mixer::new(rate));
    }

    pub fn fill(&self, frames: &mut [[f32; 2]]) {
        if let Some(mixer) = &mut *self.mixer() {
            mixer.fill(frames);
        }
    }

    /// Whether the game is done with the device.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub fn mixer(&self) -> MutexGuard<'_, Option<Mixer>> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
