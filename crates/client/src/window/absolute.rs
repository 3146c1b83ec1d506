//! Turning the view with a pointer that tells where it is, not how far it moved: a tablet, or the mouse
//! of a virtual machine or a remote desktop.

use glam::Vec2;

/// A step of more than this share of the screen is a pen set down elsewhere, or a pointer coming back.
const JUMP: f32 = 0.25;

#[derive(Default)]
pub(super) struct AbsolutePointer([Option<f32>; 2]);

impl AbsolutePointer {
    /// Takes the new position along axis 0 or 1 as a share of the screen, and gives the step in pixels.
    pub(super) fn step(&mut self, axis: usize, share: f32, screen: Vec2) -> f32 {
        let step = self.0[axis].replace(share).map_or(0.0, |before| share - before);
        if step.abs() > JUMP { 0.0 } else { step * screen[axis] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_count_and_the_first_position_and_jumps_do_not() {
        let mut pointer = AbsolutePointer::default();
        let steps = [0.5, 0.625, 0.125, 0.0].map(|share| pointer.step(1, share, Vec2::new(1280.0, 800.0)));
        assert_eq!(steps, [0.0, 100.0, 0.0, -100.0]);
    }
}
