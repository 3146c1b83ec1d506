//! Opens the window, and turns the ways in which that fails into plain messages.
//!
//! macroquad makes the window and its GL context. Where its input is wrong, each platform's
//! [`Desktop`] asks the system instead.

#[cfg(not(target_os = "macos"))]
mod absolute;
mod event_queue;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(not(target_os = "linux"))]
mod relay;

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use adit_world::{Registry, blocks};
use anyhow::{Result, bail};
use glam::UVec2;
use macroquad::miniquad::conf::{Conf, Icon, Platform};

pub(crate) use self::platform::{Desktop, Launch};
use crate::render::{ICON_SIZE, block_icon, paint_textures};

/// Whether the window and its GL context exist. Until then a panic is miniquad reporting a failure.
static OPENED: AtomicBool = AtomicBool::new(false);

/// How the window starts.
pub struct WindowOptions {
    pub title: String,
    /// Width and height in pixels; on macOS, in points.
    pub size: UVec2,
    /// Whether frames wait for the display's refresh.
    pub vsync: bool,
}

/// Fails where there is plainly no display, before anything is made for a window.
pub fn check_display() -> Result<()> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").unwrap_or_default().is_empty() {
        bail!(
            "there is no display to open a window on: DISPLAY is not set. \
             Run this on a desktop (X11 or XWayland), or under `xvfb-run`"
        );
    }
    Ok(())
}

/// Opens the window and runs `frames` in it until that returns. It awaits macroquad's `next_frame`
/// after each frame. A process can do this once.
pub fn run(options: WindowOptions, frames: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    check_display()?;
    let _painting = paint_textures();
    let display = std::env::var_os("DISPLAY").unwrap_or_default();
    let conf = Conf {
        window_title: options.title,
        window_width: options.size.x as i32,
        window_height: options.size.y as i32,
        high_dpi: true,
        // The default of 1 gets a multisampled window, to which OpenGL ES cannot copy a picture.
        sample_count: 0,
        icon: Some(icon()),
        platform: Platform {
            swap_interval: Some(options.vsync.into()),
            linux_wm_class: "adit",
            ..Platform::default()
        },
        ..Conf::default()
    };

    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let outcome = Rc::new(RefCell::new(Ok(())));
    let main = {
        let outcome = Rc::clone(&outcome);
        async move {
            OPENED.store(true, Ordering::Relaxed);
            #[cfg(windows)]
            platform::load_gl_functions();
            let result = frames.await;
            *outcome.borrow_mut() = result;
        }
    };
    let ran = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, main)));
    match (ran, OPENED.swap(true, Ordering::Relaxed)) {
        (Ok(()), _) => outcome.replace(Ok(())),
        (Err(payload), true) => bail!("the window closed on an internal error: {}", cause(&*payload)),
        (Err(payload), false) if cause(&*payload).contains("XOpenDisplay") => {
            bail!("cannot open a window: display {} does not answer", display.display())
        }
        (Err(payload), false) => {
            bail!("cannot open a window with OpenGL 3.1 or OpenGL ES 3.0: {}", cause(&*payload))
        }
    }
}

/// The message of a panic.
fn cause(payload: &dyn Any) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no reason given")
}

/// A block of gold ore.
fn icon() -> Icon {
    fn shrunk<const BYTES: usize>(pixels: &[u8]) -> [u8; BYTES] {
        let size = (BYTES / 4).isqrt();
        let source = |pixel: usize| (pixel / size * ICON_SIZE + pixel % size) * (ICON_SIZE / size);
        std::array::from_fn(|byte| pixels[source(byte / 4) * 4 + byte % 4])
    }
    let pixels = block_icon(&Registry::new(), blocks::GOLD_ORE);
    Icon { small: shrunk(&pixels), medium: shrunk(&pixels), big: shrunk(&pixels) }
}
