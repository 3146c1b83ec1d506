//! Heights that are coded as colours.

use super::Samples;
use crate::{Answer, Error, HeightColors, Result};

/// Channels that differ by no more than this share of white are a grey that has been through a lossy format.
const GREY_NOISE: f32 = 0.02;

/// The heights of land, in metres. The two codes have no colour in common within them.
const LAND: std::ops::RangeInclusive<f32> = -500.0..=9000.0;

/// In metres from one pixel to the next. A painted picture that is decoded as heights is far rougher.
const MAX_MEAN_STEP: f32 = 100.0;

impl HeightColors {
    fn height(self, [red, green, blue]: [f32; 3]) -> f32 {
        let bits = f64::from(red * 65536.0 + green * 256.0 + blue);
        match self {
            Self::Brightness => (red + green + blue) / 3.0,
            // Tiles are black where they have no data.
            _ if bits == 0.0 => f32::NAN,
            Self::TerrainRgb => (bits / 10.0 - 10_000.0) as f32,
            Self::Terrarium => (bits / 256.0 - 32_768.0) as f32,
        }
    }

    /// Whether it turns the pixels into ground that could exist.
    fn suits(self, pixels: impl Iterator<Item = [f32; 3]>) -> bool {
        let (mut count, mut steps, mut last) = (0.0, 0.0, None);
        for height in pixels.map(|pixel| self.height(pixel)).filter(|height| !height.is_nan()) {
            if !LAND.contains(&height) {
                return false;
            }
            count += 1.0;
            steps += f64::from((height - last.replace(height).unwrap_or(height)).abs());
        }
        count > 0.0 && steps <= count * f64::from(MAX_MEAN_STEP)
    }
}

/// The samples of a picture in colour, and what they are. A void is a pixel of NaNs.
pub(crate) fn decode_colors(
    pixels: impl Iterator<Item = [f32; 3]> + Clone,
    white: f32,
    given: Option<HeightColors>,
    warnings: &mut Vec<String>,
) -> Result<(Vec<f32>, Samples)> {
    use HeightColors::*;
    let is_grey = |[red, green, blue]: [f32; 3]| {
        red.is_nan() || red.max(green).max(blue) - red.min(green).min(blue) <= GREY_NOISE * white
    };
    let code = match given {
        Some(TerrainRgb | Terrarium) if white != 255.0 => {
            return Err(Error::unusable("heights are coded in colours of 8 bits, and these have 16"));
        }
        Some(code) => code,
        None if pixels.clone().all(is_grey) => Brightness,
        None => {
            let codes = [(TerrainRgb, "Terrain-RGB"), (Terrarium, "Terrarium")];
            let found = codes.into_iter().find(|(code, _)| white == 255.0 && code.suits(pixels.clone()));
            let (code, name) = found.ok_or_else(|| {
                let cause = "the picture is in colour: it may code heights in RGB, or only show them";
                Error::ambiguous(cause, [TerrainRgb, Terrarium, Brightness].map(Answer::Colors))
            })?;
            warnings.push(format!("its colours were read as heights in the {name} code"));
            code
        }
    };
    let kind = if code == Brightness { Samples::Shades { white: white.into() } } else { Samples::Metres };
    Ok((pixels.map(|pixel| code.height(pixel)).collect(), kind))
}
