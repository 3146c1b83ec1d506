//! A texel's place, and the kinds of noise that can be read there. All of them tile.

const OCTAVE_WEIGHTS: [f32; 5] = [1.0, 0.55, 0.3, 0.17, 0.09];

/// A texel of a square picture, counted from the top left corner.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub x: i32,
    pub y: i32,
    size: i32,
}

/// The patch of a mosaic that a texel lies in.
pub(crate) struct Patch {
    /// A number from -1 to 1 that is the same all over the patch.
    pub tone: f32,
    /// From the patch's centre to the texel, in patch widths.
    pub offset: [f32; 2],
    /// About twice the distance to the next patch, in patch widths.
    pub margin: f32,
}

impl Patch {
    /// The distance from the patch's centre, in patch widths.
    pub fn radius(&self) -> f32 {
        (self.offset[0].powi(2) + self.offset[1].powi(2)).sqrt()
    }

    /// How much a dome over the patch would face a light at the top left: about -1 to 1.
    pub fn relief(&self) -> f32 {
        -(self.offset[0] * 0.8 + self.offset[1] * 1.4)
    }
}

impl Spot {
    /// `size` is a power of two.
    pub fn new(x: i32, y: i32, size: i32) -> Self {
        Self { x: x & (size - 1), y: y & (size - 1), size }
    }

    pub fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down, self.size)
    }

    /// The texel's centre, from 0 to 1 across and down.
    pub fn uv(self) -> [f32; 2] {
        [self.x, self.y].map(|texel| (texel as f32 + 0.5) / self.size as f32)
    }

    /// The texels between this one and the picture's nearest edge.
    pub fn inset(self) -> i32 {
        self.x.min(self.y).min(self.size - 1 - self.x.max(self.y))
    }

    /// The same texel with rows and columns swapped, which stands a pattern on end.
    pub fn turned(self) -> Self {
        Self { x: self.y, y: self.x, ..self }
    }

    /// How far right of a point the texel's centre is, and how far below it.
    pub fn offset(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x as f32 + 0.5 - x, self.y as f32 + 0.5 - y]
    }

    /// The distance from the texel's centre to a point.
    pub fn distance(self, point: [f32; 2]) -> f32 {
        let [right, down] = self.offset(point);
        (right * right + down * down).sqrt()
    }

    /// The distance to the line from `start` to `end`, and the share of the way along it.
    pub fn beside(self, start: [f32; 2], end: [f32; 2]) -> (f32, f32) {
        let [right, down] = self.offset(start);
        let [dx, dy] = [end[0] - start[0], end[1] - start[1]];
        let along = ((right * dx + down * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (self.distance([start[0] + dx * along, start[1] + dy * along]), along)
    }

    /// Whether it is in the box from the first corner up to, not including, the second.
    pub fn within(self, [left, top, right, bottom]: [i32; 4]) -> bool {
        (left..right).contains(&self.x) && (top..bottom).contains(&self.y)
    }

    /// From -1 to 1, and different for every texel.
    pub fn grain(self, seed: u32) -> f32 {
        random(self.x, self.y, seed)
    }

    /// Smooth noise from -1 to 1, with that many bumps across and down the picture.
    pub fn blotches(self, [across, down]: [i32; 2], seed: u32) -> f32 {
        // The bumps on either side of a texel, and the eased share of the way between them.
        let between = |texel: i32, bumps: i32| {
            let place = ((2 * texel + 1) * bumps) as f32 / (2 * self.size) as f32;
            let before = place as i32;
            let share = place - before as f32;
            (before, if before + 1 == bumps { 0 } else { before + 1 }, share * share * (3.0 - 2.0 * share))
        };
        let ((left, right, rightward), (top, bottom, downward)) =
            (between(self.x, across), between(self.y, down));
        let row = |y| random(left, y, seed) * (1.0 - rightward) + random(right, y, seed) * rightward;
        row(top) * (1.0 - downward) + row(bottom) * downward
    }

    /// [`Self::blotches`] with ever finer ones on top, `octaves` in all: at most five.
    pub fn mottle(self, bumps: [i32; 2], octaves: u32, seed: u32) -> f32 {
        let octave =
            |n: u32| self.blotches(bumps.map(|count| count << n), seed + n) * OCTAVE_WEIGHTS[n as usize];
        (0..octaves).map(octave).sum::<f32>() * 0.7
    }

    /// Cuts the picture into irregular patches, that many across and down.
    pub fn mosaic(self, [across, down]: [i32; 2], seed: u32) -> Patch {
        let [u, v] = self.uv();
        let (x, y) = (u * across as f32, v * down as f32);
        let mut patches: [Patch; 9] = std::array::from_fn(|n| {
            let (i, j) = (x as i32 + n as i32 % 3 - 1, y as i32 + n as i32 / 3 - 1);
            let pick = |salt| random(i.rem_euclid(across), j.rem_euclid(down), seed * 3 + salt);
            let offset = [x - (i as f32 + 0.5 + 0.38 * pick(0)), y - (j as f32 + 0.5 + 0.38 * pick(1))];
            Patch { tone: pick(2), offset, margin: 0.0 }
        });
        patches.sort_by(|a, b| a.radius().total_cmp(&b.radius()));
        let [nearest, second, ..] = patches;
        Patch { margin: second.radius() - nearest.radius(), ..nearest }
    }
}

/// A number from -1 to 1 that depends only on the arguments.
pub(crate) fn random(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    bits = bits.wrapping_add(seed.wrapping_mul(0xc2b2_ae3d));
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    ((bits ^ (bits >> 16)) & 0xffff) as f32 / 32767.5 - 1.0
}

/// `value` rounded to whole `1 / steps`, which gives flat areas of colour.
pub(crate) fn stepped(value: f32, steps: f32) -> f32 {
    (value * steps).round() / steps
}
