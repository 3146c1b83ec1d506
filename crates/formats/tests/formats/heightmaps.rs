use std::io::Cursor;

use ::png::{BitDepth, ColorType};
use adit_formats::{Elevations, HeightmapOptions, Units, geotiff, png};
use glam::{DVec2, dvec2};
use tiff::encoder::{Compression, TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

use crate::{assert_every_truncation_fails, assert_refused, assert_survives_damage};

fn picture([width, height]: [u32; 2], color: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    if bytes.is_empty() {
        writer.write_chunk(::png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    } else {
        writer.write_image_data(bytes).unwrap();
    }
    drop(writer);
    file
}

/// Two columns and two rows, whose corner is at east 1000 and north 5000 in steps of 10 and 20.
#[derive(Clone)]
struct Tiff {
    samples: [f32; 4],
    scale: [f64; 3],
    corner: [f64; 2],
    keys: Vec<(u16, u16)>,
    texts: Vec<(Tag, &'static str)>,
}

impl Tiff {
    fn with_keys(keys: &[(u16, u16)]) -> Self {
        let (scale, corner) = ([10.0, 20.0, 0.0], [1000.0, 5000.0]);
        Self { samples: [100.0, 200.0, 300.0, 400.0], scale, corner, keys: keys.into(), texts: Vec::new() }
    }

    fn in_metres() -> Self {
        Self::with_keys(&[(1024, 1), (3076, 9001)])
    }

    fn file(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw);
        let mut image = encoder.new_image::<Gray32Float>(2, 2).unwrap();
        let tags = image.encoder();
        tags.write_tag(Tag::ModelPixelScaleTag, &self.scale[..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, self.corner[0], self.corner[1], 0.0][..])
            .unwrap();
        let entries = self.keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        let keys: Vec<u16> = [1, 1, 0, self.keys.len() as u16].into_iter().chain(entries).collect();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        self.texts.iter().for_each(|&(tag, text)| tags.write_tag(tag, text).unwrap());
        image.write_data(&self.samples).unwrap();
        file.into_inner()
    }

    fn read(&self) -> Elevations {
        geotiff::read(&self.file(), &HeightmapOptions::default()).unwrap()
    }
}

#[track_caller]
fn assert_height(read: &Elevations, at: [f64; 2], expected: f64) {
    let height = read.heightmap.height_at(at.into());
    assert!((height - expected).abs() < 0.05, "{height} at {at:?}, not {expected}");
}

#[test]
fn a_png_has_north_at_the_top_and_samples_at_cell_centres() {
    let mut options = HeightmapOptions::default();
    (options.cell_size, options.height_range) = (Some(10.0), Some([100.0, 610.0]));
    let eight = picture([2, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 255, 51, 102]);
    let sixteen =
        picture([2, 2], ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255, 51, 51, 102, 102]);
    for (file, white) in [(eight, 255.0), (sixteen, 65535.0)] {
        let read = png::read(&file, &options).unwrap();
        assert_eq!((read.min, read.max, read.void_cells, read.warnings.len()), (0.0, white, 0, 0));
        assert_height(&read, [15.0, 5.0], 610.0);
        assert_height(&read, [5.0, 15.0], 202.0);
        assert_height(&png::read(&file, &HeightmapOptions::default()).unwrap(), [1.5, 1.5], 102.0);
    }
}

#[test]
fn grey_saved_as_colour_is_the_same_and_transparency_is_a_void() {
    let read =
        |bytes| png::read(&picture([2, 1], ColorType::Rgba, BitDepth::Eight, bytes), &Default::default());
    let grey = read(&[9, 9, 9, 255, 0, 0, 0, 0]).unwrap();
    assert_eq!((grey.min, grey.max, grey.void_cells, grey.warnings.len()), (9.0, 9.0, 1, 0));
    assert!(read(&[9, 90, 9, 255, 0, 0, 0, 0]).unwrap().warnings[0].contains("in colour"));
    assert_refused(read(&[0; 8]), "every sample is a void");
}

#[test]
fn a_geotiff_lands_at_its_own_coordinates() {
    let read = Tiff::in_metres().read();
    assert_eq!(
        (read.heightmap.origin(), read.heightmap.cell_size()),
        (dvec2(1000.0, -5000.0), dvec2(10.0, 20.0))
    );
    assert_height(&read, [1015.0, -4990.0], 200.0);
    assert_height(&read, [1005.0, -4970.0], 300.0);
    assert!(read.warnings.is_empty());

    let at_points = Tiff::with_keys(&[(1024, 1), (1025, 2), (3076, 9001)]).read();
    assert_height(&at_points, [1000.0, -5000.0], 100.0);
    assert_eq!(at_points.heightmap.origin(), dvec2(995.0, -5010.0));

    let south_up = Tiff { scale: [10.0, -20.0, 0.0], ..Tiff::in_metres() }.read();
    assert_height(&south_up, [1015.0, -5010.0], 200.0);
    assert_height(&south_up, [1005.0, -5030.0], 300.0);
}

#[test]
fn feet_and_degrees_become_metres() {
    let feet = Tiff::with_keys(&[(1024, 1), (3076, 9002)]);
    assert_height(&feet.read(), [1005.0 * 0.3048, -4990.0 * 0.3048], 30.48);
    assert!(feet.read().warnings[0].contains("no unit for heights"));
    let mut options = HeightmapOptions::default();
    options.height_units = Some(Units::Metres);
    assert_height(
        &geotiff::read(&feet.file(), &options).unwrap(),
        [1005.0 * 0.3048, -4990.0 * 0.3048],
        100.0,
    );

    let degrees =
        Tiff { scale: [0.001, 0.001, 0.0], corner: [6.0, 60.001], ..Tiff::with_keys(&[(1024, 2)]) }.read();
    assert_eq!(degrees.heightmap.origin(), DVec2::ZERO);
    assert!(degrees.heightmap.cell_size().abs_diff_eq(dvec2(55.66, 111.32), 0.01));
}

#[test]
fn voids_are_counted_and_left_out_of_the_range() {
    let texts = vec![(Tag::GdalNodata, "-9999.9")];
    let read = Tiff { samples: [-9999.9, -32768.0, f32::NAN, 7.5], texts, ..Tiff::in_metres() }.read();
    assert_eq!((read.min, read.max, read.void_cells), (7.5, 7.5, 3));
    assert_height(&read, [1005.0, -4990.0], 7.5);
}

#[test]
fn packed_heights_are_scaled_and_those_beyond_the_world_are_cut_with_a_warning() {
    let metadata = r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">25</Item></GDALMetadata>"#;
    let read = Tiff { texts: vec![(Tag::Unknown(42112), metadata)], ..Tiff::in_metres() }.read();
    assert_eq!(read.max, 400.0);
    assert_height(&read, [1005.0, -4990.0], 2500.0);
    assert!(read.warnings[0].starts_with("1 samples lay beyond"), "{:?}", read.warnings);
}

/// Forty columns and rows in the corner of one tile: a ramp to the east in the north, and sea in the south.
fn tiled_lzw() -> Vec<u8> {
    let sample = |index: u16| if index % 64 < 40 && index / 64 < 20 { index % 64 } else { 0 };
    let tile: Vec<u8> = (0..64 * 64).flat_map(|index| sample(index).to_ne_bytes()).collect();
    let packed =
        weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(&tile).unwrap();
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let start = tags.write_data(&packed[..]).unwrap() as u16;
    for (tag, value) in [
        (Tag::ImageWidth, 40),
        (Tag::ImageLength, 40),
        (Tag::TileWidth, 64),
        (Tag::TileLength, 64),
        (Tag::TileOffsets, start),
        (Tag::TileByteCounts, packed.len() as u16),
        (Tag::BitsPerSample, 16),
        (Tag::Compression, 5),
        (Tag::PhotometricInterpretation, 1),
    ] {
        tags.write_tag(tag, value).unwrap();
    }
    tags.finish().unwrap();
    file.into_inner()
}

#[test]
fn lzw_tiles_with_long_runs_are_read() {
    let read = |file: &[u8]| geotiff::read(file, &Default::default());
    assert_height(&read(&tiled_lzw()).unwrap(), [33.5, 9.5], 33.0);
    assert_survives_damage(&tiled_lzw(), read);
}

#[test]
fn declared_sizes_are_refused_before_they_are_read() {
    let huge = picture([40_000, 40_000], ColorType::Grayscale, BitDepth::Eight, &[]);
    assert_refused(png::read(&huge, &Default::default()), "too many samples");

    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let (side, size) = ([Tag::ImageWidth, Tag::ImageLength], [Tag::StripOffsets, Tag::StripByteCounts]);
    side.into_iter().chain(size).for_each(|tag| tags.write_tag(tag, 40_000_u32).unwrap());
    tags.write_tag(Tag::PhotometricInterpretation, 1_u16).unwrap();
    tags.finish().unwrap();
    assert_refused(geotiff::read(file.get_ref(), &Default::default()), "too many samples");
}

#[test]
fn cut_or_damaged_files_never_panic() {
    let options = HeightmapOptions::default();
    let file = picture([2, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 255, 51, 102]);
    assert_every_truncation_fails(&file, |file| png::read(file, &options));
    assert_survives_damage(&file, |file| png::read(file, &options));
    let file = Tiff::in_metres().file();
    assert_every_truncation_fails(&file, |file| geotiff::read(file, &options));
    assert_survives_damage(&file, |file| geotiff::read(file, &options));
}
