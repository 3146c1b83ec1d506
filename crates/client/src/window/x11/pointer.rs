//! The mouse: its buttons, the cursor, and the unaccelerated motion that turns the view.

use anyhow::Result;
use glam::Vec2;
use rustc_hash::FxHashMap;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, Device, DeviceId, Fp3232, RawMotionEvent, ValuatorMode, XIEventMask,
};
use x11rb::protocol::xproto::{ConnectionExt as _, EventMask, GrabMode, Window};

use super::super::absolute::AbsolutePointer;
use super::super::event_queue::EventQueue;
use super::Server;
use crate::input::{Event, MouseButton};

/// A device that tells its position.
#[derive(Default)]
struct Tablet {
    /// The least and the greatest value of x and of y.
    ranges: [[f32; 2]; 2],
    pointer: AbsolutePointer,
}

pub(super) struct Pointer {
    window: Window,
    /// The other devices tell their steps.
    tablets: FxHashMap<DeviceId, Tablet>,
}

impl Pointer {
    pub(super) fn new(server: &Server, window: Window) -> Result<Self> {
        let connection = &server.connection;
        // From version 2.1 on, raw motion names its device, and comes during a grab too.
        connection.xinput_xi_query_version(2, 2)?.reply()?;
        let of = |devices: Device, mask| xinput::EventMask { deviceid: devices.into(), mask: vec![mask] };
        let at_root =
            [of(Device::ALL_MASTER, XIEventMask::RAW_MOTION), of(Device::ALL, XIEventMask::HIERARCHY)];
        connection.xinput_xi_select_events(server.screen.root, &at_root)?.check()?;
        // These go before miniquad's core events, so a drag's grab is this connection's, and lasts.
        let cursor = XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE | XIEventMask::MOTION;
        connection.xinput_xi_select_events(window, &[of(Device::ALL_MASTER, cursor)])?.check()?;
        Ok(Self { window, tablets: tablets(server)? })
    }

    pub(super) fn position(&self, server: &Server) -> Result<Vec2> {
        let reply = server.connection.query_pointer(self.window)?.reply()?;
        Ok(pixel(reply.win_x, reply.win_y))
    }

    /// Keeps the cursor in the window. The server refuses while another program has the pointer, and lets
    /// go whenever the window is hidden, so this is for repeating.
    pub(super) fn grab(&self, server: &Server) -> Result<()> {
        let events = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION;
        let (window, mode) = (self.window, GrabMode::ASYNC);
        server.connection.grab_pointer(
            false,
            window,
            events,
            mode,
            mode,
            window,
            x11rb::NONE,
            x11rb::CURRENT_TIME,
        )?;
        Ok(())
    }

    pub(super) fn hear(&mut self, server: &Server, event: &XEvent, queue: &mut EventQueue) -> Result<()> {
        let exact =
            |at: &xinput::ButtonPressEvent| pixel((at.event_x >> 16) as i16, (at.event_y >> 16) as i16);
        match event {
            XEvent::XinputRawMotion(motion) => queue.look(self.counts(motion, server.size().as_vec2())),
            XEvent::XinputHierarchy(_) => self.tablets = tablets(server)?,
            XEvent::XinputMotion(at) => queue.push(Event::Pointer(exact(at))),
            XEvent::XinputButtonPress(at) => button(queue, at.detail, true, exact(at)),
            XEvent::XinputButtonRelease(at) => button(queue, at.detail, false, exact(at)),
            // During a grab they come as core events.
            XEvent::MotionNotify(at) => queue.push(Event::Pointer(pixel(at.event_x, at.event_y))),
            XEvent::ButtonPress(at) => button(queue, at.detail.into(), true, pixel(at.event_x, at.event_y)),
            XEvent::ButtonRelease(at) => {
                button(queue, at.detail.into(), false, pixel(at.event_x, at.event_y))
            }
            _ => {}
        }
        Ok(())
    }

    /// There is a value for each axis in the mask. Axes 0 and 1 are x and y; the wheel's come later.
    fn counts(&mut self, motion: &RawMotionEvent, screen: Vec2) -> Vec2 {
        let mask = motion.valuator_mask.first().copied().unwrap_or(0);
        let axes = [0, 1].into_iter().filter(|axis| mask >> axis & 1 == 1);
        let mut counts = Vec2::ZERO;
        for (axis, &value) in axes.zip(&motion.axisvalues_raw) {
            counts[axis] = match self.tablets.get_mut(&motion.sourceid) {
                Some(Tablet { ranges, pointer }) => {
                    let [least, greatest] = ranges[axis];
                    // A device that states no range counts in pixels.
                    let span = if greatest > least { greatest - least } else { screen[axis] };
                    pointer.step(axis, (number(value) - least) / span, screen)
                }
                None => number(value),
            };
        }
        counts
    }
}

fn tablets(server: &Server) -> Result<FxHashMap<DeviceId, Tablet>> {
    let mut tablets = FxHashMap::<_, Tablet>::default();
    for device in server.connection.xinput_xi_query_device(Device::ALL)?.reply()?.infos {
        let axes = device.classes.iter().filter_map(|class| class.data.as_valuator());
        for axis in axes.filter(|axis| axis.number < 2 && axis.mode == ValuatorMode::ABSOLUTE) {
            tablets.entry(device.deviceid).or_default().ranges[usize::from(axis.number)] =
                [number(axis.min), number(axis.max)];
        }
    }
    Ok(tablets)
}

fn button(queue: &mut EventQueue, number: u32, is_down: bool, at: Vec2) {
    match number {
        1 => queue.button(MouseButton::Left, is_down, at),
        2 => queue.button(MouseButton::Middle, is_down, at),
        3 => queue.button(MouseButton::Right, is_down, at),
        4..=7 if is_down => {
            queue.push(Event::Wheel([Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X][number as usize - 4]));
        }
        _ => {}
    }
}

fn pixel(x: i16, y: i16) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn number(value: Fp3232) -> f32 {
    (f64::from(value.integral) + f64::from(value.frac) / 2_f64.powi(32)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_x_and_y_turn_the_view_and_a_tablet_by_its_steps() {
        const TABLET: DeviceId = 7;
        let tablet = Tablet { ranges: [[0.0, 65536.0]; 2], ..Tablet::default() };
        let mut pointer = Pointer { window: 0, tablets: [(TABLET, tablet)].into_iter().collect() };
        let mut counts = |sourceid, mask, values: &[i32]| {
            let axisvalues_raw = values.iter().map(|&integral| Fp3232 { integral, frac: 0 }).collect();
            let motion =
                RawMotionEvent { sourceid, valuator_mask: vec![mask], axisvalues_raw, ..Default::default() };
            pointer.counts(&motion, Vec2::splat(1024.0)).to_array()
        };
        assert_eq!(counts(6, 0b11, &[3, -4]), [3.0, -4.0]);
        assert_eq!(counts(6, 0b10, &[10]), [0.0, 10.0]);
        assert_eq!(counts(6, 0b1000, &[120]), [0.0, 0.0]);
        assert_eq!(counts(TABLET, 0b11, &[12800, 11000]), [0.0, 0.0]);
        assert_eq!(counts(TABLET, 0b101, &[12864, 900]), [1.0, 0.0]);
    }
}
