//! Linux: ALSA, which PulseAudio and PipeWire answer too.
//!
//! The library is opened at run time. The crates that link to it need its headers to build, and a game
//! that linked to it would not start without it.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libloading::Library;

use crate::sound::feed::Feed;

const RATE: u32 = 48_000;
/// The frames of one write, and how long they last.
const PERIOD: (usize, Duration) = (480, Duration::from_millis(10));
/// How much sound the device is asked to hold.
const LATENCY: Duration = Duration::from_millis(60);

// From <alsa/pcm.h>.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Alsa {
    set_error_handler: unsafe extern "C" fn(ErrorHandler) -> *mut c_void,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| {
    // SAFETY: loading the library has no preconditions. Each function has the type that its header
    // declares, and the library is never unloaded.
    unsafe {
        let library = Library::new("libasound.so.2").ok()?;
        Some(Alsa {
            set_error_handler: *library.get(b"snd_lib_error_set_local").ok()?,
            open: *library.get(b"snd_pcm_open").ok()?,
            set_params: *library.get(b"snd_pcm_set_params").ok()?,
            write: *library.get(b"snd_pcm_writei").ok()?,
            recover: *library.get(b"snd_pcm_recover").ok()?,
            close: *library.get(b"snd_pcm_close").ok()?,
            _library: library,
        })
    }
});

/// Without it, ALSA writes a page to standard error on a machine with no sound card.
extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

struct Device {
    alsa: &'static Alsa,
    pcm: Pcm,
}

impl Device {
    fn open() -> Option<Self> {
        let alsa = ALSA.as_ref()?;
        let mut pcm = std::ptr::null_mut();
        // SAFETY: the handler reads none of its arguments. `pcm` is live, and the name ends in a nul.
        let status = unsafe {
            (alsa.set_error_handler)(ignore);
            (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0)
        };
        let device = (status >= 0).then(|| Self { alsa, pcm })?;
        let (channels, may_resample, latency) = (2, 1, LATENCY.as_micros() as c_uint);
        // SAFETY: `pcm` is open.
        let status = unsafe {
            (alsa.set_params)(
                pcm,
                FORMAT_S16_LE,
                ACCESS_RW_INTERLEAVED,
                channels,
                RATE,
                may_resample,
                latency,
            )
        };
        (status >= 0).then_some(device)
    }

    /// Waits for room in the device. Returns whether it still works.
    fn write(&self, mut frames: &[[i16; 2]]) -> bool {
        while !frames.is_empty() {
            // SAFETY: `pcm` is open, and takes frames of this layout. It reads no more than it is told of.
            let written =
                unsafe { (self.alsa.write)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong) };
            if written <= 0 {
                // The device ran dry or was suspended. The rest of these frames is late already.
                // SAFETY: `pcm` is open.
                return unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } >= 0;
            }
            frames = &frames[written as usize..];
        }
        true
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}

pub(in crate::sound) fn play(feed: &Feed) {
    let Some(device) = Device::open() else { return };
    feed.start(RATE);
    let mut frames = [[0.0; 2]; PERIOD.0];
    let mut due = Instant::now();
    while !feed.is_closed() {
        feed.fill(&mut frames);
        let whole = |sample: f32| ((sample * f32::from(i16::MAX)) as i16).to_le();
        if !device.write(&frames.map(|frame| frame.map(whole))) {
            return;
        }
        // A null or a file device takes all that it is given at once, which would use up a core. So
        // writing may run only a little faster than any real device plays.
        let now = Instant::now();
        due = due.max(now) + PERIOD.1.mul_f32(0.95);
        std::thread::sleep(due.saturating_duration_since(now + 2 * LATENCY));
    }
}
