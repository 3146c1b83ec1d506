//! Reading and comparing pictures.

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

/// The sRGB pixels of a picture, counted from the top left corner.
#[derive(Clone)]
pub struct Picture {
    width: u32,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// `pixels` are row by row.
    pub(crate) fn new(width: u32, pixels: Vec<[u8; 3]>) -> Self {
        Self { width, pixels }
    }

    /// Reads a PNG file of any colour type.
    ///
    /// # Panics
    /// If it cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Self {
        let mut decoder =
            png::Decoder::new(BufReader::new(File::open(path).expect("the picture should exist")));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().expect("the picture should be a PNG");
        let mut bytes = vec![0; reader.output_buffer_size().expect("the picture should fit in memory")];
        let info = reader.next_frame(&mut bytes).expect("the picture should be whole");
        let color = |samples: &[u8]| samples.first_chunk().copied().unwrap_or([samples[0]; 3]);
        Self { width: info.width, pixels: bytes.chunks(info.color_type.samples()).map(color).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.pixels.len() as u32 / self.width)
    }

    /// One pixel.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[(y * self.width + x) as usize]
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The part in those columns and rows.
    #[must_use]
    pub fn crop(&self, columns: Range<u32>, rows: Range<u32>) -> Self {
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| self.pixel(x, y))).collect();
        Self { width: columns.len() as u32, pixels }
    }

    /// The mean of each channel, from 0 to 255.
    pub fn mean(&self) -> [f64; 3] {
        let sum = |channel: usize| self.pixels.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>();
        [0, 1, 2].map(|channel| sum(channel) / self.pixels.len() as f64)
    }

    /// The mean of all channels, from 0 to 255.
    pub fn brightness(&self) -> f64 {
        self.mean().iter().sum::<f64>() / 3.0
    }

    /// The number of pixels that pass `test`.
    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count()
    }

    /// The number of pixels that differ from `other`'s by more than `tolerance` in some channel.
    ///
    /// # Panics
    /// If the sizes differ.
    pub fn differences(&self, other: &Self, tolerance: u8) -> usize {
        assert_eq!(self.size(), other.size());
        let differ =
            |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > tolerance);
        self.pixels.iter().zip(&other.pixels).filter(differ).count()
    }
}
