//! What a window manager or a file manager does to a window, and xdotool cannot.

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, ImageFormat, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::picture::Picture;

/// Where the messages of a drag are sent.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    /// To the window that `XdndProxy` names, as the protocol asks and GTK does.
    ThroughProxy,
    /// To the window itself, as GNOME does for a drag from a Wayland program.
    Straight,
}

pub(crate) struct Desktop(RustConnection);

impl Desktop {
    pub(crate) fn connect(display: &str) -> Self {
        Self(x11rb::connect(Some(display)).expect("the test's X server answers").0)
    }

    pub(crate) fn close(&self, window: u32) {
        self.tell(window, window, "WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    pub(crate) fn capture(&self, window: u32) -> Picture {
        let size = self.0.get_geometry(window).unwrap().reply().unwrap();
        let request =
            self.0.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, u32::MAX);
        let image = request.unwrap().reply().unwrap();
        Picture::new(
            size.width.into(),
            image.data.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect(),
        )
    }

    pub(crate) fn set_resources(&self, resources: &str) {
        let (root, name) = (self.0.setup().roots[0].root, AtomEnum::RESOURCE_MANAGER);
        let request =
            self.0.change_property8(PropMode::REPLACE, root, name, AtomEnum::STRING, resources.as_bytes());
        request.unwrap().check().unwrap();
    }

    /// By XDND, version 5: announce the drag, drop it once it is welcome, and hand over the data when asked.
    pub(crate) fn drop_data(&self, window: u32, drag: Drag, kind: &str, data: &[u8]) {
        let (source, kind, copy) =
            (self.0.generate_id().unwrap(), self.atom(kind), self.atom("XdndActionCopy"));
        let root = self.0.setup().roots[0].root;
        self.0
            .create_window(
                0,
                source,
                root,
                0,
                0,
                1,
                1,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &CreateWindowAux::new(),
            )
            .unwrap();
        self.0.set_selection_owner(source, self.atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        let proxy = self.0.get_property(false, window, self.atom("XdndProxy"), AtomEnum::WINDOW, 0, 1);
        let proxy = proxy.unwrap().reply().unwrap().value32().and_then(|mut windows| windows.next());
        let to = proxy.filter(|_| drag == Drag::ThroughProxy).unwrap_or(window);

        self.tell(to, window, "XdndEnter", [source, 5 << 24, self.atom("image/png"), kind, 0]);
        self.tell(to, window, "XdndPosition", [source, 0, 50 << 16 | 50, x11rb::CURRENT_TIME, copy]);
        self.expect_yes(window, "XdndStatus");
        self.tell(to, window, "XdndDrop", [source, 0, x11rb::CURRENT_TIME, 0, 0]);
        let Event::SelectionRequest(asked) = self.next_event() else {
            panic!("the window asks for the data")
        };
        assert_eq!(asked.target, kind);
        self.0.change_property8(PropMode::REPLACE, asked.requestor, asked.property, kind, data).unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            requestor: asked.requestor,
            selection: asked.selection,
            target: kind,
            property: asked.property,
        };
        self.0.send_event(false, asked.requestor, EventMask::NO_EVENT, answer).unwrap().check().unwrap();
        self.expect_yes(window, "XdndFinished");
    }

    fn expect_yes(&self, window: u32, message: &str) {
        let Event::ClientMessage(answer) = self.next_event() else { panic!("the window sends {message}") };
        let [from, flags, ..] = answer.data.as_data32();
        assert_eq!((answer.type_, from, flags & 1), (self.atom(message), window, 1), "{message}");
    }

    /// Every connection is told when the keymap changes; that is skipped.
    fn next_event(&self) -> Event {
        let polls = std::iter::repeat_with(|| {
            std::thread::sleep(Duration::from_millis(20));
            self.0.poll_for_event().unwrap()
        });
        let mut events = polls.take(9000).flatten();
        events.find(|event| !matches!(event, Event::MappingNotify(_))).expect("the window answers")
    }

    fn tell(&self, to: u32, about: u32, message: &str, data: [u32; 5]) {
        let event = ClientMessageEvent::new(32, about, self.atom(message), data);
        self.0.send_event(false, to, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    fn atom(&self, name: &str) -> u32 {
        self.0.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
