//! Taking a file that is dragged onto the window, by version 5 of the XDND protocol.
//!
//! miniquad refuses `text/uri-list`, which is what file managers offer. The messages of a drag go to the
//! connection that made the window, unless `XdndProxy` names another window to take them.

use std::path::PathBuf;

use anyhow::Result;
use url::Url;
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{FROM_APPLICATION, Server, xlib_tap};

const VERSION: u32 = 5;
/// How much of the list is read, in words of four bytes. Only its first file is taken.
const LIST_WORDS: u32 = 1 << 14;

pub(super) struct DropTarget {
    window: Window,
    proxy: Window,
    /// The window that the drag comes from.
    source: Window,
    /// The best type that it offers, if any will do.
    kind: Option<Atom>,
    file: Option<PathBuf>,
}

impl DropTarget {
    pub(super) fn new(server: &Server, window: Window) -> Result<Self> {
        let Server { connection, screen, atoms } = server;
        let proxy = connection.generate_id()?;
        connection.create_window(
            0,
            proxy,
            screen.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )?;
        for owner in [proxy, window] {
            connection.change_property32(
                PropMode::REPLACE,
                owner,
                atoms.XdndAware,
                AtomEnum::ATOM,
                &[VERSION],
            )?;
            connection.change_property32(
                PropMode::REPLACE,
                owner,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
        }
        xlib_tap::divert([atoms.XdndEnter, atoms.XdndPosition, atoms.XdndDrop]);
        Ok(Self { window, proxy, source: x11rb::NONE, kind: None, file: None })
    }

    pub(super) fn take_file(&mut self) -> Option<PathBuf> {
        self.file.take()
    }

    pub(super) fn hear(&mut self, server: &Server, event: &XEvent) -> Result<()> {
        let Server { connection, atoms, .. } = server;
        match event {
            XEvent::ClientMessage(message) if message.type_ == atoms.XdndEnter => {
                let [source, flags, first_kinds @ ..] = message.data.as_data32();
                let offered = match flags & 1 {
                    0 => first_kinds.to_vec(),
                    // The source may be gone already.
                    _ => server.atom_list(source, atoms.XdndTypeList).unwrap_or_default(),
                };
                self.source = source;
                self.kind =
                    [atoms.URI_LIST, atoms.UTF8_STRING].into_iter().find(|kind| offered.contains(kind));
            }
            XEvent::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let action = self.kind.map_or(x11rb::NONE, |_| atoms.XdndActionCopy);
                self.answer(server, atoms.XdndStatus, [self.kind.is_some().into(), 0, 0, action])?;
            }
            XEvent::ClientMessage(message) if message.type_ == atoms.XdndDrop => match self.kind.take() {
                Some(kind) => {
                    let time = message.data.as_data32()[2];
                    // The keys that place the file are the game's, but the file manager has the focus.
                    server.ask_manager(
                        self.window,
                        atoms._NET_ACTIVE_WINDOW,
                        [FROM_APPLICATION, time, 0, 0, 0],
                    )?;
                    connection.convert_selection(
                        self.proxy,
                        atoms.XdndSelection,
                        kind,
                        atoms.XdndSelection,
                        time,
                    )?;
                }
                None => self.finish(server, false)?,
            },
            XEvent::SelectionNotify(answer) if answer.property == x11rb::NONE => {
                self.finish(server, false)?
            }
            XEvent::SelectionNotify(answer) => {
                let request = connection.get_property(
                    true,
                    self.proxy,
                    answer.property,
                    AtomEnum::ANY,
                    0,
                    LIST_WORDS,
                )?;
                // A list that is so long that it comes in pieces is not text at first, and is refused.
                let list = request.reply().ok().filter(|list| list.format == 8);
                self.file = list.and_then(|list| first_file(&String::from_utf8_lossy(&list.value)));
                self.finish(server, self.file.is_some())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&self, server: &Server, is_taken: bool) -> Result<()> {
        let action = if is_taken { server.atoms.XdndActionCopy } else { x11rb::NONE };
        self.answer(server, server.atoms.XdndFinished, [is_taken.into(), action, 0, 0])
    }

    fn answer(&self, server: &Server, message: Atom, [a, b, c, d]: [u32; 4]) -> Result<()> {
        let event = ClientMessageEvent::new(32, self.source, message, [self.window, a, b, c, d]);
        server.connection.send_event(false, self.source, EventMask::NO_EVENT, event)?;
        Ok(())
    }
}

/// The first entry of a list of URIs (RFC 2483) or of plain paths. An address that is no file's stays as
/// it is, for the import to name in its error.
fn first_file(list: &str) -> Option<PathBuf> {
    let entry = list.lines().find(|line| !line.is_empty() && !line.starts_with('#'))?.trim_end_matches('\0');
    let file = Url::parse(entry).ok().filter(|url| url.scheme() == "file").and_then(|mut url| {
        // Some programs put this machine's name there.
        url.set_host(Some("localhost")).ok()?;
        url.to_file_path().ok()
    });
    Some(file.unwrap_or_else(|| entry.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_file_of_a_list_is_found_however_it_is_written() {
        for (list, file) in [
            ("file:///a/my%20caf%C3%A9%23.vox\r\nfile:///b.vox\r\n", "/a/my café#.vox"),
            ("# a comment\r\nfile://desk/a.vox\r\n", "/a.vox"),
            ("file:/a.vox\0", "/a.vox"),
            ("/a/100%20.vox", "/a/100%20.vox"),
            ("smb://server/a.vox\r\n", "smb://server/a.vox"),
        ] {
            assert_eq!(first_file(list), Some(file.into()), "{list:?}");
        }
        assert_eq!(first_file("\r\n"), None);
    }
}
