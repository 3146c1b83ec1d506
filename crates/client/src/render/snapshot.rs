//! A frame that has left the GPU.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use glam::UVec2;

/// The pixels of a frame. Any thread may save them.
pub struct Snapshot {
    size: UVec2,
    pixels: Vec<u8>,
}

impl Snapshot {
    /// `pixels` are red, green, blue and glow, bottom row first.
    pub(super) fn new(size: UVec2, pixels: Vec<u8>) -> Self {
        Self { size, pixels }
    }

    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let write = || -> Result<()> {
            let mut file = BufWriter::new(File::create(path)?);
            self.write_png(&mut file)?;
            Ok(file.flush()?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    fn write_png(&self, out: impl Write) -> Result<()> {
        let rows = self.pixels.as_chunks::<4>().0.rchunks(self.size.x as usize);
        let colors: Vec<_> = rows.flatten().map(|&[r, g, b, _glow]| [r, g, b]).collect();
        let mut encoder = png::Encoder::new(out, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(colors.as_flattened())?;
        Ok(writer.finish()?)
    }
}
