//! Patterns of rectangles: bricks, tiles, boards and panels.

use super::Spot;
use super::spot::random;

/// The rectangle that a texel lies in. Its last row and column are the joint.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// From the piece's top left corner.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// A number from -1 to 1 that is the same all over the piece.
    pub tone: f32,
}

impl Piece {
    pub fn is_joint(self) -> bool {
        self.x == self.width - 1 || self.y == self.height - 1
    }

    /// The texels between this one and the nearest side, and between it and the top or the foot.
    pub fn insets(self) -> [i32; 2] {
        [self.x.min(self.width - 2 - self.x), self.y.min(self.height - 2 - self.y)]
    }

    /// How much its edge faces a light at the top left: -1 to 1, and 0 away from the edge.
    pub fn bevel(self) -> f32 {
        match (self.x, self.y) {
            (_, 0) => 1.0,
            (_, y) if y == self.height - 2 => -1.0,
            (0, _) => 0.5,
            (x, _) if x == self.width - 2 => -0.7,
            _ => 0.0,
        }
    }

    /// Another number like `tone`, and unrelated to it.
    pub fn hue(self) -> f32 {
        random((self.tone * 9999.0) as i32, 0, 1)
    }
}

impl Spot {
    /// Pieces of one size, each row `shift` to the left of the one above.
    pub fn grid(self, [width, height]: [i32; 2], shift: i32, seed: u32) -> Piece {
        let row = self.y / height;
        let x = self.moved(row * shift, 0).x;
        Piece { x: x % width, y: self.y % height, width, height, tone: random(x / width, row, seed) }
    }

    /// Rows of the given heights, each of `count` pieces whose joints stray by up to `stray` texels and miss
    /// those of the next row.
    pub fn courses(self, heights: &[i32], count: i32, stray: f32, seed: u32) -> Piece {
        let (mut row, mut y) = (0, self.y);
        while y >= heights[row as usize % heights.len()] {
            y -= heights[row as usize % heights.len()];
            row += 1;
        }
        let joint = |n: i32| n * 32 / count + (random(n % count, row, seed) * stray).round() as i32;
        let x = self.moved(row % 2 * 16 / count + 5 - joint(0), 0).x + joint(0);
        let n = (0..count).rfind(|&n| joint(n) <= x).unwrap_or(0);
        let height = heights[row as usize % heights.len()];
        Piece { x: x - joint(n), y, width: joint(n + 1) - joint(n), height, tone: random(n, row, seed + 1) }
    }

    /// The piece with these corners, as for [`Self::within`], if the texel is in it.
    pub fn piece(self, corners: [i32; 4]) -> Option<Piece> {
        let [left, top, right, bottom] = corners;
        self.within(corners).then(|| Piece {
            x: self.x - left,
            y: self.y - top,
            width: right - left,
            height: bottom - top,
            tone: random(left, top, 2),
        })
    }
}
