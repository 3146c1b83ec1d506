//! Diverts client messages from miniquad's connection.
//!
//! A drag from a Wayland program is handed on by the compositor, and GNOME's ignores `XdndProxy`. Its
//! messages reach miniquad, so they are caught where Xlib turns them from bytes into events.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::{Mutex, OnceLock};

use libloading::Library;
use x11rb::protocol::xproto::{Atom, CLIENT_MESSAGE_EVENT, ClientMessageEvent};
use x11rb::x11_utils::TryParse;

/// Takes the display, the event to fill and the bytes, and says whether the event is to be queued.
type Converter = unsafe extern "C" fn(*mut c_void, *mut c_void, *const [u8; 32]) -> c_int;

/// Xlib's own converter, and the types of message that it is not to see.
static TAP: OnceLock<(Converter, [Atom; 3])> = OnceLock::new();
static MESSAGES: Mutex<Vec<ClientMessageEvent>> = Mutex::new(Vec::new());

/// From now on, messages of these types go to [`take_messages`]. Without GLX, nothing tells miniquad's
/// connection, and this does nothing.
pub(super) fn divert(types: [Atom; 3]) {
    // SAFETY: miniquad keeps both libraries loaded if it uses GLX, and the signatures are those of their
    // headers. Only this thread reads the display's events, so the converter is not called before it is ready.
    let install = || unsafe {
        let (gl, xlib) = (Library::new("libGL.so.1").ok()?, Library::new("libX11.so.6").ok()?);
        let display = gl.get::<unsafe extern "C" fn() -> *mut c_void>(b"glXGetCurrentDisplay").ok()?();
        let replace = xlib
            .get::<unsafe extern "C" fn(*mut c_void, c_int, Converter) -> Converter>(b"XESetWireToEvent")
            .ok()?;
        (!display.is_null()).then(|| replace(display, CLIENT_MESSAGE_EVENT.into(), convert))
    };
    if let Some(original) = install() {
        TAP.get_or_init(|| (original, types));
    }
}

pub(super) fn take_messages() -> Vec<ClientMessageEvent> {
    MESSAGES.lock().map(|mut messages| std::mem::take(&mut *messages)).unwrap_or_default()
}

unsafe extern "C" fn convert(display: *mut c_void, event: *mut c_void, bytes: *const [u8; 32]) -> c_int {
    let Some((original, types)) = TAP.get() else { return 0 };
    // SAFETY: Xlib passes the 32 bytes of an event.
    if let Ok((message, _)) = ClientMessageEvent::try_parse(unsafe { &*bytes })
        && types.contains(&message.type_)
        && let Ok(mut messages) = MESSAGES.lock()
    {
        messages.push(message);
        return 0;
    }
    // SAFETY: these are the arguments that Xlib passed.
    unsafe { original(display, event, bytes) }
}
