//! Keys by their place, and the characters that they type.

use anyhow::Result;
use x11rb::connection::RequestConnection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xkb::{
    BoolCtrl, ConnectionExt as _, EventType, GetMapRequest, ID, KeySymMap, KeyType, MapPart, PerClientFlag,
    SelectEventsAux,
};
use x11rb::protocol::xproto::Keycode;
use xkeysym::Keysym;

use super::super::event_queue::EventQueue;
use super::Server;
use crate::input::{Event, KeyCode, Layout};

/// X numbers the keys that type by their PC scan codes plus this.
const SCAN_CODE_OFFSET: u8 = 8;

/// The server's keymap, as the XKB protocol describes it.
#[derive(Default)]
pub(super) struct Keyboard {
    /// Each says which modifiers choose which of a key's symbols.
    types: Vec<KeyType>,
    first_key: Keycode,
    keys: Vec<KeySymMap>,
    /// Which of the user's layouts is in use.
    group: u8,
}

impl Keyboard {
    pub(super) fn new(server: &Server) -> Result<Self> {
        let (connection, device) = (&server.connection, ID::USE_CORE_KBD.into());
        connection.xkb_use_extension(1, 0)?.reply()?;
        // Otherwise a held key is let go before each repeat.
        let (repeat, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        connection.xkb_per_client_flags(device, repeat, repeat, none, none, none)?.reply()?;
        let (changes, parts) = (EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY, Self::parts());
        connection.xkb_select_events(
            device,
            EventType::default(),
            changes,
            parts,
            parts,
            &SelectEventsAux::new(),
        )?;
        let group = connection.xkb_get_state(device)?.reply()?.group.into();
        let mut keyboard = Self { group, ..Self::default() };
        keyboard.read_map(server)?;
        Ok(keyboard)
    }

    fn parts() -> MapPart {
        MapPart::KEY_TYPES | MapPart::KEY_SYMS
    }

    fn read_map(&mut self, server: &Server) -> Result<()> {
        let request =
            GetMapRequest { device_spec: ID::USE_CORE_KBD.into(), full: Self::parts(), ..Default::default() };
        let reply = server.connection.send_trait_request_with_reply(request)?.reply()?;
        self.types = reply.map.types_rtrn.unwrap_or_default();
        self.first_key = reply.first_key_sym;
        self.keys = reply.map.syms_rtrn.unwrap_or_default();
        Ok(())
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(|scan_code| self.symbol(scan_code + SCAN_CODE_OFFSET, 0)?.key_char())
    }

    pub(super) fn hear(&mut self, server: &Server, event: &XEvent, queue: &mut EventQueue) -> Result<()> {
        match event {
            XEvent::XkbNewKeyboardNotify(_) | XEvent::XkbMapNotify(_) => {
                self.read_map(server)?;
                queue.layout = self.layout();
            }
            XEvent::KeyPress(key) => {
                let state = u16::from(key.state);
                let group = (state >> 13 & 3) as u8;
                if std::mem::replace(&mut self.group, group) != group {
                    queue.layout = self.layout();
                }
                if let Some(character) = self.symbol(key.detail, state).and_then(Keysym::key_char) {
                    queue.push(Event::Text(character));
                }
                queue.key_down(self.place(key.detail), key.time);
            }
            XEvent::KeyRelease(key) => queue.key_up(self.place(key.detail), key.time),
            _ => {}
        }
        Ok(())
    }

    /// What a key gives with those modifiers.
    fn symbol(&self, key: Keycode, modifiers: u16) -> Option<Keysym> {
        let map = self.keys.get(usize::from(key.checked_sub(self.first_key)?))?;
        let group = usize::from(self.group.checked_rem(map.group_info & 0x0f)?);
        let kind = self.types.get(usize::from(*map.kt_index.get(group)?))?;
        let held = modifiers & u16::from(kind.mods_mask);
        let entry = kind.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == held);
        let level = usize::from(entry.map_or(0, |entry| entry.level));
        map.syms.get(group * usize::from(map.width) + level).copied().map(Keysym::new)
    }

    /// Keys that do not type go by their symbols, since people move them: Caps Lock is often Ctrl or Esc.
    fn place(&self, key: Keycode) -> KeyCode {
        let by_symbol = self.symbol(key, 0).and_then(control_key);
        by_symbol.or_else(|| Layout::place(key.checked_sub(SCAN_CODE_OFFSET)?)).unwrap_or(KeyCode::Unknown)
    }
}

fn control_key(symbol: Keysym) -> Option<KeyCode> {
    use KeyCode::*;
    const FUNCTION_KEYS: [KeyCode; 12] = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    Some(match symbol {
        Keysym::space => Space,
        Keysym::Escape => Escape,
        Keysym::Tab => Tab,
        Keysym::Return | Keysym::KP_Enter => Enter,
        Keysym::BackSpace => Backspace,
        Keysym::Insert => Insert,
        Keysym::Delete => Delete,
        Keysym::Home => Home,
        Keysym::End => End,
        Keysym::Page_Up => PageUp,
        Keysym::Page_Down => PageDown,
        Keysym::Left => Left,
        Keysym::Right => Right,
        Keysym::Up => Up,
        Keysym::Down => Down,
        Keysym::Shift_L | Keysym::Shift_R => LeftShift,
        Keysym::Control_L | Keysym::Control_R => LeftControl,
        Keysym::Alt_L | Keysym::Alt_R | Keysym::Meta_L | Keysym::Meta_R | Keysym::ISO_Level3_Shift => LeftAlt,
        Keysym::Caps_Lock => CapsLock,
        Keysym::Pause => Pause,
        Keysym::Print => PrintScreen,
        Keysym::Menu => Menu,
        Keysym::KP_Insert => Kp0,
        Keysym::KP_End => Kp1,
        Keysym::KP_Down => Kp2,
        Keysym::KP_Page_Down => Kp3,
        Keysym::KP_Left => Kp4,
        Keysym::KP_Begin => Kp5,
        Keysym::KP_Right => Kp6,
        Keysym::KP_Home => Kp7,
        Keysym::KP_Up => Kp8,
        Keysym::KP_Page_Up => Kp9,
        Keysym::KP_Delete => KpDecimal,
        Keysym::KP_Divide => KpDivide,
        Keysym::KP_Multiply => KpMultiply,
        Keysym::KP_Subtract => KpSubtract,
        Keysym::KP_Add => KpAdd,
        _ => *FUNCTION_KEYS.get(symbol.raw().checked_sub(Keysym::F1.raw())? as usize)?,
    })
}
