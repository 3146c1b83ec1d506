//! The window on Windows. A window procedure in front of miniquad's takes the messages that it gets wrong.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{CString, OsString};
use std::io::IsTerminal;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2, Vec2};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::Graphics::OpenGL::{wglGetCurrentDC, wglGetProcAddress};
use windows_sys::Win32::System::Console::*;
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleW, GetProcAddress};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Input::*;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::*;
use windows_sys::w;

use super::absolute::AbsolutePointer;
use super::relay::Relay;
use crate::input::{Event, Layout};

// Changing the window calls miniquad's procedure, which must not happen within a frame. So these are posted.
/// The two parameters are the width and the height.
const RESIZE: u32 = WM_APP;
/// The first parameter is 1 or 0.
const SET_FULLSCREEN: u32 = WM_APP + 1;

thread_local! {
    static MINIQUAD_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static RELAY: RefCell<Relay> = RefCell::new(Relay::new());
    static ABSOLUTE_POINTER: RefCell<AbsolutePointer> = RefCell::default();
    static DROPPED_FILE: Cell<Option<PathBuf>> = const { Cell::new(None) };
    /// While the window fills the screen, where it was before.
    static WINDOWED: Cell<Option<WINDOWPLACEMENT>> = const { Cell::new(None) };
}

/// The game's window. Its methods are described where X11 has them.
pub(crate) struct Desktop {
    window: HWND,
    layout: Layout,
}

impl Desktop {
    pub(crate) fn opening_title() -> String {
        "Starting Adit".to_owned()
    }

    pub(crate) fn attach(_title: &str) -> Result<Self> {
        // SAFETY: these calls take no pointers.
        let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
        ensure!(!window.is_null(), "cannot find the game's window");
        RELAY.with_borrow_mut(|relay| relay.queue.layout = layout());
        // SAFETY: the value that is set and the one that comes back are both window procedures.
        MINIQUAD_PROCEDURE.set(unsafe {
            let before = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
            std::mem::transmute::<isize, WNDPROC>(before as _)
        });
        // SAFETY: the text ends in a zero.
        unsafe { SetWindowTextW(window, w!("Adit")) };
        Ok(Self { window, layout: layout() })
    }

    pub(crate) fn drain(&mut self) -> Result<Vec<Event>> {
        RELAY.with_borrow_mut(|relay| {
            self.layout.clone_from(&relay.queue.layout);
            Ok(relay.settled().take())
        })
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn take_dropped_file(&mut self) -> Option<PathBuf> {
        DROPPED_FILE.take()
    }

    pub(crate) fn set_grabbed(&mut self, is_grabbed: bool) -> Result<()> {
        // SAFETY: this call takes no pointers.
        let has_focus = unsafe { GetForegroundWindow() } == self.window;
        RELAY.with_borrow_mut(|relay| relay.set_grabbed(is_grabbed && has_focus));
        Ok(())
    }

    pub(crate) fn pixels_a_unit() -> f32 {
        1.0
    }

    pub(crate) fn largest_window(&self) -> UVec2 {
        (size(monitor(self.window).rcWork) - border(self.window)).max(IVec2::ONE).as_uvec2()
    }

    pub(crate) fn resize(&mut self, size: UVec2) -> Result<()> {
        self.post(RESIZE, size.x as _, size.y as _)
    }

    pub(crate) fn is_fullscreen(&self) -> bool {
        WINDOWED.get().is_some()
    }

    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) -> Result<()> {
        self.post(SET_FULLSCREEN, is_fullscreen.into(), 0)
    }

    fn post(&self, message: u32, first: WPARAM, second: LPARAM) -> Result<()> {
        // SAFETY: the parameters of these messages are no pointers.
        let is_posted = unsafe { PostMessageW(self.window, message, first, second) } != 0;
        ensure!(is_posted, "cannot change the window: {}", std::io::Error::last_os_error());
        Ok(())
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    /// The left, right and middle button in a mouse message.
    const BUTTONS: WPARAM = 0x13;
    // SAFETY: the system passes the parameters that belong to each message.
    unsafe {
        match message {
            RESIZE => {
                resize(window, IVec2::new(first as _, second as _));
                return 0;
            }
            SET_FULLSCREEN => {
                set_fullscreen(window, first != 0);
                return 0;
            }
            // miniquad would read the whole file, abort if it is a folder, and tell nobody.
            WM_DROPFILES => {
                DROPPED_FILE.set(first_file(first as HDROP));
                SetForegroundWindow(window);
                return 0;
            }
            // miniquad would take a position for a step.
            WM_INPUT => {
                let counts = mouse_motion(second as HRAWINPUT);
                RELAY.with_borrow_mut(|relay| relay.settled().look(counts));
                return DefWindowProcW(window, message, first, second);
            }
            // A drag goes on, and ends, outside the window.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & BUTTONS == 0 => _ = ReleaseCapture(),
            WM_INPUTLANGCHANGE => RELAY.with_borrow_mut(|relay| relay.settled().layout = layout()),
            _ => {}
        }
        let result = CallWindowProcW(MINIQUAD_PROCEDURE.get(), window, message, first, second);
        let clock = GetMessageTime() as u32;
        RELAY.with_borrow_mut(|relay| relay.catch_up(Some(clock)));
        result
    }
}

fn layout() -> Layout {
    Layout::new(|scan_code| {
        // SAFETY: these calls take no pointers.
        let label = unsafe {
            match MapVirtualKeyW(scan_code.into(), MAPVK_VSC_TO_VK) {
                letter @ 0x41..=0x5a => letter,
                other => MapVirtualKeyW(other, MAPVK_VK_TO_CHAR),
            }
        };
        // A dead key has the top bit set, and so is no character.
        char::from_u32(label)
    })
}

/// # Safety
/// `drop` is the handle of a `WM_DROPFILES`. It is freed.
unsafe fn first_file(drop: HDROP) -> Option<PathBuf> {
    // SAFETY: the buffer is passed with its length.
    unsafe {
        let mut name = vec![0; DragQueryFileW(drop, 0, null_mut(), 0) as usize + 1];
        let length = DragQueryFileW(drop, 0, name.as_mut_ptr(), name.len() as u32) as usize;
        DragFinish(drop);
        (length > 0).then(|| OsString::from_wide(&name[..length]).into())
    }
}

/// # Safety
/// `input` is the handle of a `WM_INPUT`.
unsafe fn mouse_motion(input: HRAWINPUT) -> Vec2 {
    let mut raw = RAWINPUT::default();
    let (mut bytes, header) = (size_of::<RAWINPUT>() as u32, size_of::<RAWINPUTHEADER>() as u32);
    // SAFETY: the buffer is passed with its length, and any bytes are a valid `RAWMOUSE`.
    let (read, mouse) = unsafe {
        (GetRawInputData(input, RID_INPUT, (&raw mut raw).cast(), &mut bytes, header), raw.data.mouse)
    };
    let reading = IVec2::new(mouse.lLastX, mouse.lLastY).as_vec2();
    if read == u32::MAX || raw.header.dwType != RIM_TYPEMOUSE {
        return Vec2::ZERO;
    }
    if mouse.usFlags & MOUSE_MOVE_ABSOLUTE == 0 {
        return reading;
    }
    let sides = match mouse.usFlags & MOUSE_VIRTUAL_DESKTOP {
        0 => [SM_CXSCREEN, SM_CYSCREEN],
        _ => [SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN],
    };
    // SAFETY: this call takes no pointers.
    let screen = Vec2::from(sides.map(|side| unsafe { GetSystemMetrics(side) } as f32));
    ABSOLUTE_POINTER.with_borrow_mut(|pointer| {
        [0, 1].map(|axis| pointer.step(axis, reading[axis] / 65535.0, screen)).into()
    })
}

/// Gives the picture that size, in the middle of its monitor.
fn resize(window: HWND, picture: IVec2) {
    let (room, whole) = (monitor(window).rcWork, picture + border(window));
    let corner = IVec2::new(room.left, room.top) + (size(room) - whole) / 2;
    // SAFETY: this call takes no pointers.
    unsafe { SetWindowPos(window, HWND_TOP, corner.x, corner.y, whole.x, whole.y, 0) };
}

/// miniquad's own always takes the first monitor, and does not go back to the old size.
fn set_fullscreen(window: HWND, is_fullscreen: bool) {
    // SAFETY: the placement is live, and has its length set.
    unsafe {
        let style = GetWindowLongW(window, GWL_STYLE);
        match (is_fullscreen, WINDOWED.get()) {
            (true, None) => {
                let length = size_of::<WINDOWPLACEMENT>() as u32;
                let mut placement = WINDOWPLACEMENT { length, ..Default::default() };
                GetWindowPlacement(window, &mut placement);
                WINDOWED.set(Some(placement));
                let area = monitor(window).rcMonitor;
                SetWindowLongW(window, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
                SetWindowPos(
                    window,
                    HWND_TOP,
                    area.left,
                    area.top,
                    size(area).x,
                    size(area).y,
                    SWP_FRAMECHANGED,
                );
            }
            (false, Some(placement)) => {
                WINDOWED.set(None);
                SetWindowLongW(window, GWL_STYLE, style | WS_OVERLAPPEDWINDOW as i32);
                SetWindowPlacement(window, &placement);
                SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_FRAMECHANGED);
            }
            _ => {}
        }
    }
}

fn monitor(window: HWND) -> MONITORINFO {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the structure is live, and has its length set.
    unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &mut info) };
    info
}

/// What the title bar and the frame add to the picture.
fn border(window: HWND) -> IVec2 {
    let [mut outer, mut inner] = [RECT::default(); 2];
    // SAFETY: both rectangles are live.
    unsafe {
        GetWindowRect(window, &mut outer);
        GetClientRect(window, &mut inner);
    }
    size(outer) - size(inner)
}

fn size(area: RECT) -> IVec2 {
    IVec2::new(area.right - area.left, area.bottom - area.top)
}

/// Finds OpenGL's functions again, also under their names in extensions: a context of version 3.1 need
/// offer `glVertexAttribDivisor`, which miniquad itself calls, only as `glVertexAttribDivisorARB`.
pub(super) fn load_gl_functions() {
    let find = |name: String| {
        let name = CString::new(name).ok()?;
        // SAFETY: the name is a C string.
        unsafe {
            GetProcAddress(GetModuleHandleW(w!("opengl32.dll")), name.as_ptr().cast())
                .or_else(|| wglGetProcAddress(name.as_ptr().cast()))
        }
    };
    macroquad::miniquad::gl::load_gl_funcs(|name| {
        let function = find(name.to_owned()).or_else(|| find(format!("{name}ARB")))?;
        // SAFETY: only the address is kept; miniquad gives it the function's true signature.
        Some(unsafe {
            std::mem::transmute::<unsafe extern "system" fn() -> isize, unsafe extern "C" fn()>(function)
        })
    });
}

/// How the game was started.
pub(crate) struct Launch {
    by_double_click: bool,
}

impl Launch {
    /// After a double click the game has a console to itself, which would vanish with its last words.
    /// That console is closed.
    pub(crate) fn of_this_process() -> Self {
        let mut processes = [0; 2];
        // SAFETY: the buffer is passed with its length.
        let sharers = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
        let by_double_click = sharers == 1 && std::io::stderr().is_terminal();
        if by_double_click {
            // SAFETY: these calls take no pointers.
            unsafe {
                FreeConsole();
                // A file that is opened later might get the number of a closed handle, and be printed to.
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, null_mut());
                }
            }
        }
        Self { by_double_click }
    }

    /// Shows a failure in a box, if no console will show it.
    pub(crate) fn report(&self, message: &str) {
        if self.by_double_click {
            let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
            // On this thread the box would hand the game's messages to a window that is half gone.
            let show = move || {
                // SAFETY: both texts end in a zero.
                unsafe {
                    MessageBoxW(null_mut(), text.as_ptr(), w!("Adit cannot go on"), MB_ICONERROR | MB_TOPMOST)
                }
            };
            std::thread::spawn(show).join().ok();
        }
    }
}
