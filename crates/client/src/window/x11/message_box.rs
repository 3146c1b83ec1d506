//! A window with a message in it. It needs no OpenGL and no other program, since those may be what is missing.

use anyhow::Result;
use egui::epaint::{Fonts, Galley};
use egui::{Color32, FontDefinitions, FontId};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateGCAux, CreateWindowAux, EventMask, ImageFormat, PropMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::Server;

// These are in pixels at a scale of 1.
const TEXT_SIZE: f32 = 16.0;
const TEXT_WIDTH: f32 = 560.0;
const MARGIN: f32 = 24.0;

/// Shows the message until a key or a button is pressed, or the window is closed.
pub(super) fn show(title: &str, message: &str) -> Result<()> {
    let server = Server::connect()?;
    let Server { connection, screen, atoms } = &server;
    let dpi = x11rb::resource_manager::new_from_default(connection)?.get_value::<f32>("Xft.dpi", "Xft.Dpi");
    let scale = (dpi.ok().flatten().unwrap_or(96.0) / 96.0).clamp(1.0, 4.0);

    let fonts = Fonts::new(1.0, 4096, FontDefinitions::default());
    let text = format!("{title}:\n\n{message}\n\nClick here to close this.");
    let galley =
        fonts.layout(text, FontId::proportional(TEXT_SIZE * scale), Color32::BLACK, TEXT_WIDTH * scale);
    let margin = (MARGIN * scale) as usize;
    let width = (TEXT_WIDTH * scale) as usize + 2 * margin;
    let height = (galley.size().y as usize + 2 * margin).min(screen.height_in_pixels.into());
    let pixels = paint(&galley, &fonts, [width, height], margin);

    let (window, context) = (connection.generate_id()?, connection.generate_id()?);
    let (width, height) = (width as u16, height as u16);
    let events = EventMask::EXPOSURE | EventMask::KEY_PRESS | EventMask::BUTTON_RELEASE;
    let options = CreateWindowAux::new().background_pixel(screen.white_pixel).event_mask(events);
    connection.create_window(
        0,
        window,
        screen.root,
        0,
        0,
        width,
        height,
        0,
        WindowClass::INPUT_OUTPUT,
        0,
        &options,
    )?;
    connection.change_property32(
        PropMode::REPLACE,
        window,
        atoms.WM_PROTOCOLS,
        AtomEnum::ATOM,
        &[atoms.WM_DELETE_WINDOW],
    )?;
    server.set_title(window, title)?;
    connection.create_gc(context, window, &CreateGCAux::new())?;
    connection.map_window(window)?;
    loop {
        connection.flush()?;
        match connection.wait_for_event()? {
            XEvent::Expose(_) => {
                let bytes = pixels.as_flattened();
                connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    window,
                    context,
                    width,
                    height,
                    0,
                    0,
                    0,
                    screen.root_depth,
                    bytes,
                )?;
            }
            XEvent::KeyPress(_) | XEvent::ButtonRelease(_) | XEvent::ClientMessage(_) => return Ok(()),
            _ => {}
        }
    }
}

/// Black on white, at four bytes a pixel. Greys are the same in any order of the colours.
fn paint(galley: &Galley, fonts: &Fonts, [width, height]: [usize; 2], margin: usize) -> Vec<[u8; 4]> {
    let atlas = fonts.image();
    let mut pixels = vec![[255; 4]; width * height];
    for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
        let corner = (glyph.pos + glyph.uv_rect.offset + egui::Vec2::splat(margin as f32)).round();
        let [[left, top], [right, bottom]] =
            [glyph.uv_rect.min, glyph.uv_rect.max].map(|at| at.map(usize::from));
        for (y, atlas_y) in (corner.y as usize..height).zip(top..bottom) {
            for (x, atlas_x) in (corner.x as usize..width).zip(left..right) {
                let grey = (255.0 * (1.0 - atlas.pixels[atlas_y * atlas.width() + atlas_x])) as u8;
                pixels[y * width + x] = pixels[y * width + x].min([grey; 4]);
            }
        }
    }
    pixels
}
