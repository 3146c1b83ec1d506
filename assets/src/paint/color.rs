//! Colours as painters mix them.

/// Red, green and blue in sRGB, and opacity, each from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Color(pub [f32; 4]);

impl Color {
    /// The opaque colour `0xrrggbb`.
    pub fn hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self([r, g, b, 255].map(|byte| f32::from(byte) / 255.0))
    }

    /// Lighter for a positive `amount` and darker for a negative one, as a fraction. Light is a little
    /// warm and shade a little cool, which keeps a tinted picture from looking flat.
    pub fn lit(self, amount: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r * (1.0 + amount * 1.08), g * (1.0 + amount), b * (1.0 + amount * 0.84), a])
    }

    /// `share` of the way to `other`, at most all of it.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    /// `factor` times as far from grey.
    pub fn saturated(self, factor: f32) -> Self {
        let [r, g, b, a] = self.0;
        let grey = (r + g + b) / 3.0;
        let [r, g, b] = [r, g, b].map(|channel| grey + (channel - grey) * factor);
        Self([r, g, b, a])
    }

    pub fn opacity(mut self, opacity: f32) -> Self {
        self.0[3] = opacity;
        self
    }

    pub fn to_bytes(self) -> [u8; 4] {
        self.0.map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}
