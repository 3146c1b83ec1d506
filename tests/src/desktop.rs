//! What a window manager or a file manager does to a window, and xdotool cannot.

use std::path::Path;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::picture::Picture;

pub(crate) struct Desktop(RustConnection);

impl Desktop {
    pub(crate) fn connect(display: &str) -> Self {
        Self(x11rb::connect(Some(display)).expect("the test's X server answers").0)
    }

    pub(crate) fn close(&self, window: u32) {
        self.tell(window, "WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    pub(crate) fn capture(&self, window: u32, (width, height): (u32, u32)) -> Picture {
        let request =
            self.0.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width as u16, height as u16, u32::MAX);
        let image = request.unwrap().reply().unwrap();
        Picture::new(width, image.data.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect())
    }

    /// By XDND, version 5: announce the drag, drop it, and hand over the path when asked.
    pub(crate) fn drop_file(&self, window: u32, path: &Path) {
        let (source, text) = (self.0.setup().roots[0].root, self.atom("UTF8_STRING"));
        self.0.set_selection_owner(source, self.atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        self.tell(window, "XdndEnter", [source, 5 << 24, text, 0, 0]);
        self.tell(window, "XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0]);
        let mut polls = std::iter::repeat_with(|| {
            std::thread::sleep(Duration::from_millis(20));
            self.0.poll_for_event().unwrap()
        });
        let asked = polls.by_ref().take(9000).flatten().find_map(|event| match event {
            Event::SelectionRequest(asked) => Some(asked),
            _ => None,
        });
        let asked = asked.expect("the window asks for what was dropped");
        self.0
            .change_property8(
                PropMode::REPLACE,
                window,
                asked.property,
                text,
                path.as_os_str().as_encoded_bytes(),
            )
            .unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            requestor: window,
            selection: asked.selection,
            target: text,
            property: asked.property,
        };
        self.0.send_event(false, window, EventMask::NO_EVENT, answer).unwrap().check().unwrap();
    }

    fn tell(&self, window: u32, message: &str, data: [u32; 5]) {
        let event = ClientMessageEvent::new(32, window, self.atom(message), data);
        self.0.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    fn atom(&self, name: &str) -> u32 {
        self.0.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
