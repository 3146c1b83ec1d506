//! The texture of one side of a block.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::{Error, Opacity, Result};

/// A square picture for a side of a block. Cloning is O(1).
///
/// It serialises as a list of rows, top first, each a string of `#rrggbb` or `#rrggbbaa` with spaces between.
#[derive(Clone, Eq)]
pub struct Picture {
    size: u32,
    texels: Arc<[[u8; 4]]>,
    hash: u64,
}

impl Picture {
    /// The greatest width at which a picture is kept.
    pub const KEPT_SIZE: u32 = 128;
    /// The greatest width that [`new`](Self::new) takes.
    pub const MAX_SIZE: u32 = 1024;

    /// From sRGB texels whose opacity is not multiplied in, top row first. Unless its width is a power of two
    /// up to [`KEPT_SIZE`](Self::KEPT_SIZE), it is scaled to that size.
    ///
    /// # Errors
    /// As [`check_size`](Self::check_size), and if `texels` does not fill it.
    pub fn new(size: u32, texels: &[[u8; 4]]) -> Result<Self> {
        Self::check_size(size, size)?;
        if texels.len() != (size * size) as usize {
            return Err(Error::Invalid(format!("{} pixels are no square of {size}", texels.len())));
        }
        let kept = if size.is_power_of_two() { size.min(Self::KEPT_SIZE) } else { Self::KEPT_SIZE };
        let mut texels = scaled(texels, size as usize, kept as usize);
        // What is clear takes the colour of the rest, or it would darken the edges from afar.
        let [r, g, b, _] = mean(texels.iter());
        for texel in texels.iter_mut().filter(|texel| texel[3] == 0) {
            *texel = [r, g, b, 0];
        }
        Ok(Self { size: kept, hash: FxBuildHasher.hash_one(texels.as_flattened()), texels: texels.into() })
    }

    /// Refuses a picture that is no square, or is wider than [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        if width != height || width == 0 {
            return Err(Error::Invalid(format!("a texture must be square, not {width} x {height} pixels")));
        }
        Error::check_limit("pixels across a texture", width.into(), Self::MAX_SIZE.into())
    }

    /// Its width and height: a power of two.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Its texels, top row first.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    pub(crate) fn mean_color(&self) -> [u8; 3] {
        let [r, g, b, _] = mean(self.texels.iter());
        [r, g, b]
    }

    /// How a block that wears it is best drawn. Soft edges round holes do not make it glass.
    pub(crate) fn opacity(&self) -> Opacity {
        let count = |alpha: Range<u8>| self.texels.iter().filter(|texel| alpha.contains(&texel[3])).count();
        match (count(16..240), count(0..128)) {
            (veiled, _) if veiled * 4 > self.texels.len() => Opacity::SeeThrough,
            (_, 1..) => Opacity::CutOut,
            _ => Opacity::Opaque,
        }
    }
}

/// Each texel of the result is the mean of those that it covers.
fn scaled(texels: &[[u8; 4]], from: usize, to: usize) -> Vec<[u8; 4]> {
    if from == to {
        return texels.to_vec();
    }
    let span = |index: usize| {
        let start = index * from / to;
        start..((index + 1) * from / to).max(start + 1)
    };
    let covered = |index: usize| span(index / to).flat_map(move |y| &texels[y * from..][span(index % to)]);
    (0..to * to).map(|index| mean(covered(index))).collect()
}

/// Colours count by their opacity.
fn mean<'a>(texels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (mut colors, mut opacity, mut count) = ([0u64; 3], 0, 0);
    for texel in texels {
        for (sum, &channel) in colors.iter_mut().zip(texel) {
            *sum += u64::from(channel) * u64::from(texel[3]);
        }
        opacity += u64::from(texel[3]);
        count += 1;
    }
    let [r, g, b] = colors.map(|sum| (sum / opacity.max(1)) as u8);
    [r, g, b, (opacity / count.max(1)) as u8]
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && (Arc::ptr_eq(&self.texels, &other.texels) || self.texels == other.texels)
    }
}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
mod rows {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Picture;

    impl Serialize for Picture {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let word = |texel: &[u8; 4]| format!("#{:08x}", u32::from_be_bytes(*texel));
            let row = |texels: &[[u8; 4]]| texels.iter().map(word).collect::<Vec<_>>().join(" ");
            serializer.collect_seq(self.texels.chunks(self.size as usize).map(row))
        }
    }

    impl<'de> Deserialize<'de> for Picture {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let rows = Vec::<String>::deserialize(deserializer)?;
            let mut texels = Vec::new();
            for row in &rows {
                let width = row.split_whitespace().count();
                Self::check_size(width as u32, rows.len() as u32).map_err(D::Error::custom)?;
                for word in row.split_whitespace() {
                    let wrong = || D::Error::custom(format!("{word:?} is not #rrggbb or #rrggbbaa"));
                    texels.push(texel(word).ok_or_else(wrong)?);
                }
            }
            Self::new(rows.len() as u32, &texels).map_err(D::Error::custom)
        }
    }

    fn texel(word: &str) -> Option<[u8; 4]> {
        let digits = word.strip_prefix('#').filter(|digits| !digits.starts_with('+'))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some((number << 8 | 0xff).to_be_bytes()),
            8 => Some(number.to_be_bytes()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [200, 0, 0, 255];

    #[test]
    fn a_large_picture_is_averaged_and_what_is_clear_adds_no_colour() {
        let stripes: Vec<_> = (0..256 * 256).map(|n| if n % 2 == 0 { RED } else { [0, 255, 0, 0] }).collect();
        let picture = Picture::new(256, &stripes).unwrap();
        assert_eq!(picture.texels(), [[200, 0, 0, 127]; 128 * 128]);
    }

    #[test]
    fn holes_make_it_cut_out_and_a_veil_see_through() {
        let opacity = |other| Picture::new(2, &[RED, RED, other, other]).unwrap().opacity();
        let found = [RED, [0; 4], [9, 9, 9, 100]].map(opacity);
        assert_eq!(found, [Opacity::Opaque, Opacity::CutOut, Opacity::SeeThrough]);
    }
}
