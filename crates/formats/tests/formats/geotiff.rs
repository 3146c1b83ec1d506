use std::io::Cursor;

use adit_formats::{Answer, Elevations, GridUnits, HeightmapOptions, Outliers, Result, Units, geotiff};
use glam::{DVec2, dvec2};
use tiff::encoder::compression::{CompressionAlgorithm, Deflate, Lzw, Packbits};
use tiff::encoder::{Compression, TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

use crate::heightmaps::assert_height;
use crate::{answers, assert_every_truncation_fails, assert_refused, assert_survives_damage};

/// Two columns and two rows, whose corner is at east 1000 and north 5000 in steps of 10 and 20.
#[derive(Clone)]
struct Tiff {
    samples: [f32; 4],
    scale: [f64; 3],
    corner: [f64; 3],
    keys: Vec<(u16, u16)>,
    texts: Vec<(Tag, &'static str)>,
}

impl Tiff {
    fn with_keys(keys: &[(u16, u16)]) -> Self {
        let (scale, corner) = ([10.0, 20.0, 0.0], [1000.0, 5000.0, 0.0]);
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
        tags.write_tag(
            Tag::ModelTiepointTag,
            &[0.0, 0.0, 0.0, self.corner[0], self.corner[1], self.corner[2]][..],
        )
        .unwrap();
        let entries = self.keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        let keys: Vec<u16> = [1, 1, 0, self.keys.len() as u16].into_iter().chain(entries).collect();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        self.texts.iter().for_each(|&(tag, text)| tags.write_tag(tag, text).unwrap());
        image.write_data(&self.samples).unwrap();
        file.into_inner()
    }

    fn with_metadata(self, items: &'static str) -> Self {
        Self { texts: vec![(Tag::Unknown(42112), items)], ..self }
    }

    fn read(&self) -> Elevations {
        self.read_with(|_| {}).unwrap()
    }

    fn read_with(&self, choose: impl FnOnce(&mut HeightmapOptions)) -> Result<Elevations> {
        let mut options = HeightmapOptions::default();
        choose(&mut options);
        geotiff::read(&self.file(), &options)
    }

    /// In metres, of the first sample.
    fn first_height(&self) -> f64 {
        let map = self.read().heightmap;
        (map.height_at(map.origin()) * 100.0).round() / 100.0
    }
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
    assert!(feet.read().warnings[0].contains("has one unit"));
    let mut options = HeightmapOptions::default();
    options.height_units = Some(Units::Metres);
    assert_height(
        &geotiff::read(&feet.file(), &options).unwrap(),
        [1005.0 * 0.3048, -4990.0 * 0.3048],
        100.0,
    );

    let degrees =
        Tiff { scale: [0.001, 0.001, 0.0], corner: [6.0, 60.001, 0.0], ..Tiff::with_keys(&[(1024, 2)]) }
            .read();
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
fn packed_heights_are_scaled_and_those_beyond_the_world_are_asked_about() {
    let metadata = r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">25</Item></GDALMetadata>"#;
    let tiff = Tiff::in_metres().with_metadata(metadata);
    assert!(answers(tiff.read_with(|_| {}), "as far as 10000 m").contains(&Answer::Outliers(Outliers::Cut)));
    let [cut, void] = [Outliers::Cut, Outliers::Void]
        .map(|choice| tiff.read_with(|options| options.outliers = Some(choice)).unwrap());
    assert_eq!((cut.max, cut.void_cells, void.void_cells), (400.0, 0, 1));
    assert_height(&cut, [1005.0, -4990.0], 2500.0);
    assert_height(&cut, [1015.0, -4970.0], 8190.0);
    assert_refused(tiff.read_with(|options| options.band = Some(2)), "its bands are 1 to 1");
}

#[test]
fn units_are_found_from_epsg_codes() {
    // New Mexico Central in US survey feet, with NAVD88 heights in those and in metres.
    let state_plane = |vertical| Tiff::with_keys(&[(1024, 1), (3072, 6529), (4096, vertical)]);
    let read = state_plane(6360).read();
    assert!(read.heightmap.origin().abs_diff_eq(dvec2(1000.0, -5000.0) * 1200.0 / 3937.0, 1e-9));
    assert_eq!((state_plane(6360).first_height(), read.warnings.len()), (30.48, 0));
    assert_eq!(state_plane(5703).first_height(), 100.0);
    // Depths below mean sea level, on UTM.
    assert_eq!(Tiff::with_keys(&[(1024, 1), (3072, 32632), (4096, 5715)]).first_height(), -100.0);

    let unknown = Tiff::with_keys(&[(1024, 1), (3072, 1234)]);
    let feet = GridUnits::Length(Units::Feet);
    assert!(answers(unknown.read_with(|_| {}), "is not known").contains(&Answer::GridUnits(feet)));
    assert_eq!(unknown.read_with(|it| it.grid_units = Some(feet)).unwrap().heightmap.cell_size().x, 3.048);
}

#[test]
fn the_first_band_has_its_own_unit_and_scale() {
    let height = |items| Tiff::in_metres().with_metadata(items).first_height();
    assert_eq!(height(r#"<Item name="UNITTYPE" sample="0" role="unittype">US survey foot</Item>"#), 30.48);
    assert_eq!(
        height(r#"<Item sample="1" role="scale">9</Item><Item sample="0" role="offset">5</Item>"#),
        105.0
    );
    assert_eq!(height(r#"<Item sample="1" role="unittype">ft</Item>"#), 100.0);

    let fathoms = Tiff::in_metres().with_metadata(r#"<Item sample="0" role="unittype">fathom</Item>"#);
    assert!(answers(fathoms.read_with(|_| {}), "fathom").contains(&Answer::HeightUnits(Units::Feet)));
    let at_odds = Tiff::with_keys(&[(1024, 1), (3076, 9001), (4099, 9001)]);
    let at_odds = at_odds.with_metadata(r#"<Item sample="0" role="unittype">ft</Item>"#);
    assert_refused(at_odds.read_with(|_| {}), "but its vertical system");
    assert!(at_odds.read_with(|it| it.height_units = Some(Units::Feet)).is_ok());

    let centimetres = Tiff { samples: [90_000.0; 4], ..Tiff::in_metres() }.read_with(|_| {});
    assert!(answers(centimetres, "another unit").contains(&Answer::HeightUnits(Units::Centimetres)));
}

#[test]
fn the_tie_point_scales_heights_where_there_is_a_vertical_system() {
    let tied =
        |keys| Tiff { scale: [10.0, 20.0, 0.1], corner: [1000.0, 5000.0, 50.0], ..Tiff::with_keys(keys) };
    assert_eq!(tied(&[(1024, 1), (3072, 25832), (4096, 5783)]).first_height(), 60.0);
    let plain = tied(&[(1024, 1), (3072, 25832)]);
    assert_eq!(
        answers(plain.read_with(|_| {}), "tie point"),
        [[0.1, 50.0], [1.0, 0.0]].map(Answer::HeightScale)
    );
    assert_height(
        &plain.read_with(|it| it.height_scale = Some([0.1, 50.0])).unwrap(),
        [1005.0, -4990.0],
        60.0,
    );
}

#[test]
fn mercator_is_shrunk_to_the_ground() {
    let at_60_north = |keys| Tiff { corner: [1_113_195.0, 8_399_738.0, 0.0], ..Tiff::with_keys(keys) };
    for keys in [&[(1024, 1), (3072, 3857), (3076, 9001)], &[(1024, 1), (3075, 7), (3076, 9001)]] {
        let map = at_60_north(keys).read().heightmap;
        assert!(
            map.cell_size().abs_diff_eq(dvec2(5.0, 10.0), 0.001) && map.origin() == DVec2::ZERO,
            "{map:?}"
        );
    }
    assert_eq!(Tiff::with_keys(&[(1024, 1), (3072, 3857)]).read().heightmap.origin(), dvec2(1000.0, -5000.0));
    assert_eq!(at_60_north(&[(1024, 1), (3072, 32632)]).read().heightmap.cell_size(), dvec2(10.0, 20.0));
}

/// An image of 40 by 20 pixels in tiles of 32 by 32. Its tags override those of 16 plain bits.
struct Tiled<'a> {
    tiles: &'a [Vec<u8>],
    tags: &'a [(Tag, &'a [u16])],
}

fn tiled(images: &[Tiled]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    for image in images {
        let mut tags = encoder.image_directory().unwrap();
        let starts: Vec<_> =
            image.tiles.iter().map(|tile| tags.write_data(&tile[..]).unwrap() as u16).collect();
        let sizes: Vec<_> = image.tiles.iter().map(|tile| tile.len() as u16).collect();
        let usual: [(Tag, &[u16]); 8] = [
            (Tag::ImageWidth, &[40]),
            (Tag::ImageLength, &[20]),
            (Tag::TileWidth, &[32]),
            (Tag::TileLength, &[32]),
            (Tag::TileOffsets, &starts),
            (Tag::TileByteCounts, &sizes),
            (Tag::BitsPerSample, &[16]),
            (Tag::PhotometricInterpretation, &[1]),
        ];
        for &(tag, values) in usual.iter().chain(image.tags) {
            tags.write_tag(tag, values).unwrap();
        }
        tags.write_tag(Tag::ModelPixelScaleTag, &[1.0, 1.0, 0.0][..]).unwrap();
        tags.finish().unwrap();
    }
    file.into_inner()
}

/// A tile whose rows all have these samples.
fn tile(row: impl IntoIterator<Item = u16>) -> Vec<u8> {
    row.into_iter().flat_map(u16::to_ne_bytes).collect::<Vec<_>>().repeat(32)
}

fn read(file: &[u8]) -> Result<Elevations> {
    geotiff::read(file, &Default::default())
}

#[test]
fn each_compression_is_read_with_the_horizontal_predictor() {
    fn packed(mut algorithm: impl CompressionAlgorithm, bytes: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        algorithm.write_to(&mut out, bytes).unwrap();
        out
    }
    let zstd =
        |bytes: &[u8]| ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest);
    // The ground rises a metre a column from 250 m, so that the sums carry into the high byte.
    let differences = [250, 282].map(|first| tile([first].into_iter().chain([1; 31])));
    for (code, tiles) in [
        (5, differences.each_ref().map(|tile| packed(Lzw, tile))),
        (8, differences.each_ref().map(|tile| packed(Deflate::default(), tile))),
        (32773, differences.each_ref().map(|tile| packed(Packbits, tile))),
        (50000, differences.each_ref().map(|tile| zstd(tile))),
    ] {
        let file =
            tiled(&[Tiled { tiles: &tiles, tags: &[(Tag::Compression, &[code]), (Tag::Predictor, &[2])] }]);
        let ground = read(&file).unwrap();
        assert_eq!((ground.min, ground.max), (250.0, 289.0));
        assert_height(&ground, [33.5, 19.5], 283.0);
        if code != 32773 {
            assert_survives_damage(&file, read);
        }
    }
    let lerc = tiled(&[Tiled { tiles: &differences, tags: &[(Tag::Compression, &[34887])] }]);
    assert_refused(read(&lerc), "compressed by LERC");
}

#[test]
fn floats_are_read_with_their_own_predictor() {
    // 100.5 is 42 C9 00 00. A row has the first bytes of all its samples, then the second, each less the one before.
    let mut row = [0_u8; 128];
    (row[0], row[32], row[64]) = (0x42, 0xc9 - 0x42, 0_u8.wrapping_sub(0xc9));
    let tags: &[(Tag, &[u16])] =
        &[(Tag::BitsPerSample, &[32]), (Tag::SampleFormat, &[3]), (Tag::Predictor, &[3])];
    let ground = read(&tiled(&[Tiled { tiles: &[row.repeat(32), row.repeat(32)], tags }])).unwrap();
    assert_eq!((ground.min, ground.max), (100.5, 100.5));
}

#[test]
fn masks_alpha_and_unwritten_tiles_are_voids() {
    let (ground, spikes) = (tile([100; 32]), tile([5000; 32]));
    let heights = [ground.clone(), spikes.clone()];
    let mask_tags: &[(Tag, &[u16])] =
        &[(Tag::NewSubfileType, &[4]), (Tag::PhotometricInterpretation, &[4]), (Tag::BitsPerSample, &[1])];
    let mask = Tiled { tiles: &[vec![255; 128], vec![0; 128]], tags: mask_tags };
    let with_alpha = |planar: &'static [u16]| -> [(Tag, &[u16]); 3] {
        [(Tag::SamplesPerPixel, &[2]), (Tag::ExtraSamples, &[2]), (Tag::PlanarConfiguration, planar)]
    };
    let interleaved = [tile([100, 1].repeat(32)), tile([5000, 0].repeat(32))];
    let planes = [ground.clone(), spikes, tile([255; 32]), tile([0; 32])];
    for file in [
        tiled(&[Tiled { tiles: &heights, tags: &[] }, mask]),
        tiled(&[Tiled { tiles: &interleaved, tags: &with_alpha(&[1]) }]),
        tiled(&[Tiled { tiles: &planes, tags: &with_alpha(&[2]) }]),
        tiled(&[Tiled { tiles: &[ground, Vec::new()], tags: &[] }]),
    ] {
        let ground = read(&file).unwrap();
        assert_eq!((ground.min, ground.max, ground.void_cells), (100.0, 100.0, 8 * 20));
        assert!(ground.warnings.iter().all(|warning| !warning.contains("bands")));
    }
}

#[test]
fn colours_code_heights_as_they_do_in_a_png() {
    let tags: &[(Tag, &[u16])] =
        &[(Tag::PhotometricInterpretation, &[2]), (Tag::SamplesPerPixel, &[3]), (Tag::BitsPerSample, &[8])];
    let tiles = [[1, 138, 136], [1, 139, 5]].map(|pixel| pixel.repeat(32 * 32));
    let ground = read(&tiled(&[Tiled { tiles: &tiles, tags }])).unwrap();
    assert_eq!((ground.min, ground.max), (100.0, 112.5));
}

#[test]
fn a_declared_size_is_refused_before_it_is_read() {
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
    let file = Tiff::in_metres().file();
    assert_every_truncation_fails(&file, |file| geotiff::read(file, &options));
    assert_survives_damage(&file, |file| geotiff::read(file, &options));
}
