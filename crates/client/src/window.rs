//! Opens the window, and turns the ways in which that fails into plain messages.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use adit_world::{Registry, blocks};
use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use macroquad::miniquad::conf::{Conf, Icon, Platform};

use crate::render::{ICON_SIZE, block_icon, paint_textures};

/// Whether the window and its GL context exist. Until then a panic is miniquad reporting a failure.
static OPENED: AtomicBool = AtomicBool::new(false);

/// How the window starts.
pub struct WindowOptions {
    pub title: String,
    /// Width and height in pixels.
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
    paint_textures();
    let display = std::env::var_os("DISPLAY").unwrap_or_default();
    let conf = Conf {
        window_title: options.title,
        window_width: options.size.x as i32,
        window_height: options.size.y as i32,
        high_dpi: true,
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
            let result = frames.await;
            *outcome.borrow_mut() = result;
        }
    };
    let ran = panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, main)));
    match (ran, OPENED.swap(true, Ordering::Relaxed)) {
        (Ok(()), _) => outcome.replace(Ok(())),
        (Err(payload), true) => panic::resume_unwind(payload),
        (Err(payload), false) => {
            let cause = (payload.downcast_ref::<String>().map(String::as_str))
                .or_else(|| payload.downcast_ref::<&str>().copied())
                .unwrap_or("no reason given");
            Err(match cause.contains("XOpenDisplay") {
                true => anyhow!("cannot open a window: display {} does not answer", display.display()),
                false => anyhow!("cannot open a window with OpenGL 3.3 or OpenGL ES 3.0: {cause}"),
            })
        }
    }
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
