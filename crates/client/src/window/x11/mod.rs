//! The window on X11. All input comes through a connection of the game's own.
//!
//! miniquad misreads the mouse's axes, hides where a key lies, and lets go of the pointer in every frame,
//! which ends a drag. Taking everything from one connection also keeps keys, clicks and turns in order.

mod dropping;
mod keyboard;
mod launch;
mod message_box;
mod pointer;
mod xlib_tap;

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::UVec2;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _,
    EventMask, InputFocus, PropMode, Screen, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::dropping::DropTarget;
use self::keyboard::Keyboard;
pub(crate) use self::launch::Launch;
use self::pointer::Pointer;
use super::event_queue::EventQueue;
use crate::input::{Event, Layout};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        UTF8_STRING,
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        _NET_ACTIVE_WINDOW,
        _NET_WM_ICON_NAME,
        _NET_WM_NAME,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        XdndActionCopy,
        XdndAware,
        XdndDrop,
        XdndEnter,
        XdndFinished,
        XdndPosition,
        XdndProxy,
        XdndSelection,
        XdndStatus,
        XdndTypeList,
        URI_LIST: b"text/uri-list",
    }
}

/// Says who asks something of the window manager.
const FROM_APPLICATION: u32 = 1;

/// A connection to the X server.
struct Server {
    connection: RustConnection,
    screen: Screen,
    atoms: Atoms,
}

impl Server {
    fn connect() -> Result<Self> {
        let (connection, number) = x11rb::connect(None)?;
        let screen = connection.setup().roots[number].clone();
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self { connection, screen, atoms })
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.screen.width_in_pixels.into(), self.screen.height_in_pixels.into())
    }

    /// The window with that title, the shallowest first.
    fn find(&self, title: &str) -> Result<Option<Window>> {
        let mut level = vec![self.screen.root];
        while !level.is_empty() {
            let mut answers = Vec::new();
            for window in level.drain(..) {
                let name = self.connection.get_property(
                    false,
                    window,
                    self.atoms._NET_WM_NAME,
                    AtomEnum::ANY,
                    0,
                    64,
                )?;
                answers.push((window, name, self.connection.query_tree(window)?));
            }
            // Other programs' windows may close at any time.
            for (window, name, tree) in answers {
                if name.reply().is_ok_and(|name| name.value == title.as_bytes()) {
                    return Ok(Some(window));
                }
                level.extend(tree.reply().into_iter().flat_map(|tree| tree.children));
            }
        }
        Ok(None)
    }

    fn set_title(&self, window: Window, title: &str) -> Result<()> {
        let Atoms { _NET_WM_NAME, _NET_WM_ICON_NAME, UTF8_STRING, .. } = self.atoms;
        for (property, kind) in [
            (AtomEnum::WM_NAME.into(), AtomEnum::STRING.into()),
            (AtomEnum::WM_ICON_NAME.into(), AtomEnum::STRING.into()),
            (_NET_WM_NAME, UTF8_STRING),
            (_NET_WM_ICON_NAME, UTF8_STRING),
        ] {
            self.connection.change_property8(PropMode::REPLACE, window, property, kind, title.as_bytes())?;
        }
        Ok(())
    }

    fn ask_manager(&self, window: Window, request: Atom, data: [u32; 5]) -> Result<()> {
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let message = ClientMessageEvent::new(32, window, request, data);
        self.connection.send_event(false, self.screen.root, to_manager, message)?;
        Ok(())
    }

    /// The atoms that a property lists.
    fn atom_list(&self, window: Window, property: Atom) -> Result<Vec<Atom>, ReplyError> {
        let reply =
            self.connection.get_property(false, window, property, AtomEnum::ATOM, 0, 1024)?.reply()?;
        Ok(reply.value32().into_iter().flatten().collect())
    }
}

/// The game's window: its input, its size, and what is dropped on it.
pub(crate) struct Desktop {
    server: Server,
    window: Window,
    queue: EventQueue,
    keyboard: Keyboard,
    pointer: Pointer,
    drop_target: DropTarget,
    has_focus: bool,
    is_fullscreen: bool,
}

impl Desktop {
    /// The title to open the window with. miniquad does not tell which window is its own, so it is unique.
    pub(crate) fn opening_title() -> String {
        format!("Starting Adit ({})", std::process::id())
    }

    /// Takes over the window that was opened with that title, and names it "Adit".
    pub(crate) fn attach(title: &str) -> Result<Self> {
        let server = Server::connect().context("cannot reach the X server")?;
        // A search may miss a window that the window manager is just putting into its frame.
        let found = (0..5).find_map(|_| server.find(title).transpose());
        let window = found.context("cannot find the game's window")??;
        let events = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::PROPERTY_CHANGE;
        server
            .connection
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?;
        let keyboard = Keyboard::new(&server).context("cannot read the keyboard through XKB")?;
        let pointer = Pointer::new(&server, window).context("cannot read the mouse through XInput 2")?;
        let drop_target = DropTarget::new(&server, window)?;
        server.set_title(window, "Adit")?;
        // With no window manager, the focus follows the pointer.
        let focus = server.connection.get_input_focus()?.reply()?.focus;
        let has_focus = focus == window || focus == Window::from(InputFocus::POINTER_ROOT);
        let mut queue = EventQueue::default();
        queue.layout = keyboard.layout();
        queue.push(Event::Pointer(pointer.position(&server)?));
        Ok(Self { server, window, queue, keyboard, pointer, drop_target, has_focus, is_fullscreen: false })
    }

    /// Everything that happened since the last call.
    pub(crate) fn drain(&mut self) -> Result<Vec<Event>> {
        let Self { server, queue, .. } = self;
        for message in xlib_tap::take_messages() {
            self.drop_target.hear(server, &XEvent::ClientMessage(message))?;
        }
        while let Some(event) = server.connection.poll_for_event()? {
            match event {
                XEvent::FocusOut(_) => {
                    self.has_focus = false;
                    queue.push(Event::FocusLost);
                }
                XEvent::FocusIn(_) => {
                    self.has_focus = true;
                    queue.focus_gained();
                }
                XEvent::PropertyNotify(change) if change.atom == server.atoms._NET_WM_STATE => {
                    let states = server.atom_list(self.window, change.atom)?;
                    self.is_fullscreen = states.contains(&server.atoms._NET_WM_STATE_FULLSCREEN);
                }
                _ => {
                    self.keyboard.hear(server, &event, queue)?;
                    self.pointer.hear(server, &event, queue)?;
                    self.drop_target.hear(server, &event)?;
                }
            }
        }
        server.connection.flush()?;
        Ok(queue.take())
    }

    /// The keyboard's layout, as of the last [`Self::drain`].
    pub(crate) fn layout(&self) -> &Layout {
        &self.queue.layout
    }

    /// The first of the files that were dropped on the window in this frame.
    pub(crate) fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.drop_target.take_file()
    }

    /// Whether the mouse turns the view, or is a cursor. Call it in every frame.
    pub(crate) fn set_grabbed(&mut self, is_grabbed: bool) -> Result<()> {
        // Esc could not free a mouse that is held by a window without the keyboard.
        let is_grabbed = is_grabbed && self.has_focus;
        if is_grabbed {
            self.pointer.grab(&self.server)?;
        } else if self.queue.is_grabbed {
            self.server.connection.ungrab_pointer(x11rb::CURRENT_TIME)?;
        }
        self.queue.is_grabbed = is_grabbed;
        Ok(self.server.connection.flush()?)
    }

    /// The pixels in a unit of the window's size.
    pub(crate) fn pixels_a_unit() -> f32 {
        1.0
    }

    pub(crate) fn largest_window(&self) -> UVec2 {
        self.server.size()
    }

    pub(crate) fn resize(&mut self, size: UVec2) -> Result<()> {
        self.server
            .connection
            .configure_window(self.window, &ConfigureWindowAux::new().width(size.x).height(size.y))?;
        Ok(())
    }

    /// As the window manager last said.
    pub(crate) fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// Asks the window manager. miniquad's own request can only turn it on.
    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) -> Result<()> {
        let atoms = &self.server.atoms;
        let data = [is_fullscreen.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        self.server.ask_manager(self.window, atoms._NET_WM_STATE, data)
    }
}
