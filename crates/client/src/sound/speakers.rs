//! The thread that takes the mix to the sound device, if there is one.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::device;
use super::feed::Feed;
use super::mixer::Mixer;

/// The pause before a device that was lost, as when headphones are unplugged, is looked for again.
const RETRY: Duration = Duration::from_secs(2);
/// Closing waits no longer than this for a device that hangs.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Speakers {
    feed: Arc<Feed>,
    thread: thread::Thread,
    /// Its sender is dropped when the thread ends.
    ended: Receiver<()>,
}

impl Speakers {
    /// It never waits, and never fails: without a device there is silence.
    pub fn open() -> Self {
        let feed = Arc::new(Feed::default());
        let (alive, ended) = mpsc::channel();
        let shared = Arc::clone(&feed);
        let thread = thread::spawn(move || {
            let _alive = alive;
            let mut has_played = false;
            while !shared.is_closed() {
                device::play(&shared);
                has_played |= shared.mixer().take().is_some();
                if !has_played || shared.is_closed() {
                    break;
                }
                thread::park_timeout(RETRY);
            }
        });
        Self { feed, thread: thread.thread().clone(), ended }
    }

    pub fn are_playing(&self) -> bool {
        self.feed.mixer().is_some()
    }

    /// Does nothing while no device plays. The device waits meanwhile, so `change` must be quick.
    pub fn with_mixer(&self, change: impl FnOnce(&mut Mixer)) {
        if let Some(mixer) = &mut *self.feed.mixer() {
            change(mixer);
        }
    }
}

impl Drop for Speakers {
    /// The process must not end, nor the next world open the device, while the thread is still in it.
    fn drop(&mut self) {
        self.feed.close();
        self.thread.unpark();
        self.ended.recv_timeout(PATIENCE).ok();
    }
}
