use ::png::{BitDepth, ColorType};
use adit_formats::{Answer, Elevations, GridUnits, HeightColors, HeightmapOptions, Units, asc, png};
use glam::{DVec2, dvec2};

use crate::{answers, assert_every_truncation_fails, assert_refused, assert_survives_damage};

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

#[track_caller]
pub(crate) fn assert_height(read: &Elevations, at: [f64; 2], expected: f64) {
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
    }
}

#[test]
fn grey_saved_as_colour_is_the_same_and_transparency_is_a_void() {
    let read =
        |bytes| png::read(&picture([2, 1], ColorType::Rgba, BitDepth::Eight, bytes), &Default::default());
    let grey = read(&[9, 9, 9, 255, 0, 0, 0, 0]).unwrap();
    assert_eq!((grey.min, grey.max, grey.void_cells, grey.warnings.len()), (9.0, 9.0, 1, 0));
    assert_eq!(answers(read(&[9, 90, 9, 255, 0, 0, 0, 0]), "in colour").len(), 3);
    assert_refused(read(&[0; 8]), "every sample is a void");
}

#[test]
fn a_picture_with_no_scale_gets_natural_slopes() {
    let read = |greys: [u8; 4], options: &HeightmapOptions| {
        png::read(&picture([4, 1], ColorType::Grayscale, BitDepth::Eight, &greys), options).unwrap()
    };
    let mut options = HeightmapOptions::default();
    let gentle = read([7, 8, 8, 8], &options);
    assert_eq!((gentle.heightmap.cell_size(), gentle.warnings.len()), (DVec2::ONE, 0));
    assert_height(&gentle, [1.5, 0.5], 8.0);

    let spiky = [0, 4, 8, 12];
    assert_eq!(read(spiky, &options).heightmap.cell_size(), DVec2::splat(10.0));
    assert!(read(spiky, &options).warnings[0].contains("cells were made 10 m wide"));
    options.cell_size = Some(1.0);
    assert_height(&read(spiky, &options), [3.5, 0.5], 1.2);
    options.height_units = Some(Units::Yards);
    assert_height(&read(spiky, &options), [3.5, 0.5], 12.0 * 0.9144);
    options.height_range = Some([0.0, 255.0]);
    assert_height(&read(spiky, &options), [3.5, 0.5], 12.0);
}

#[test]
fn heights_coded_as_colours_are_decoded() {
    let read = |bytes: &[u8], colors| {
        let mut options = HeightmapOptions::default();
        options.colors = colors;
        png::read(&picture([3, 1], ColorType::Rgb, BitDepth::Eight, bytes), &options)
    };
    let (mapbox, terrarium) = ([1, 138, 136, 1, 139, 5, 0, 0, 0], [128, 100, 0, 128, 112, 128, 0, 0, 0]);
    for bytes in [mapbox, terrarium] {
        let ground = read(&bytes, None).unwrap();
        assert_eq!((ground.min, ground.max, ground.void_cells), (100.0, 112.5, 1));
        assert_height(&ground, (ground.heightmap.cell_size() * dvec2(1.5, 0.5)).into(), 112.5);
    }
    assert_eq!(read(&mapbox, Some(HeightColors::Brightness)).unwrap().min, 0.0);
    let sea_floor = [112, 0, 0, 112, 1, 0, 112, 2, 0];
    assert!(answers(read(&sea_floor, None), "RGB").contains(&Answer::Colors(HeightColors::Terrarium)));
    assert_eq!(read(&sea_floor, Some(HeightColors::Terrarium)).unwrap().min, -4096.0);
}

#[test]
fn a_world_file_places_a_picture() {
    let mut options = HeightmapOptions::default();
    options.world_file = Some("10.0\r\n0\r\n0\r\n-20.0\r\n1005\r\n4990\r\n".into());
    let ground =
        png::read(&picture([2, 1], ColorType::Grayscale, BitDepth::Eight, &[5, 6]), &options).unwrap();
    assert_eq!(
        (ground.heightmap.origin(), ground.heightmap.cell_size()),
        (dvec2(1000.0, -5000.0), dvec2(10.0, 20.0))
    );
}

const GRID: &str = "ncols 2\nnrows 2\nxllcorner 1000\nyllcorner 4980\ncellsize 10\n100 200.5\n300 -9999\n";

#[test]
fn an_ascii_grid_is_read_as_programs_write_it() {
    for text in [
        GRID,
        "\u{feff}NCOLS\t2\r\nNROWS 2\r\nXLLCENTER 1005\r\nYLLCENTER 4985\r\nCELLSIZE 10,0\r\nNODATA_value -1\r\n 100 200,5 300 -1",
        "nrows 2\nncols 2\nxllcorner 1e3\nyllcorner 4980\ndx 10\ndy 10\nnodata_value nan\n100\n200.5\n300\nnan\n\n",
    ] {
        let ground = asc::read(text.as_bytes(), &Default::default()).unwrap();
        assert_eq!((ground.min, ground.max, ground.void_cells), (100.0, 300.0, 1));
        assert_height(&ground, [1015.0, -4995.0], 200.5);
        assert_height(&ground, [1005.0, -4985.0], 300.0);
    }
    for (from, to, cause) in [
        (" -9999", "", "promises 4 samples, and it has 3"),
        ("-9999", "1 2", "it has more"),
        ("300", "3oo", "line 7: \"3oo\" is not a number"),
        ("cellsize 10\n", "", "no cellsize"),
        ("ncols 2", "ncols 900000000", "too many samples"),
    ] {
        assert_refused(asc::read(GRID.replace(from, to).as_bytes(), &Default::default()), cause);
    }
    assert_survives_damage(GRID.as_bytes(), |file| asc::read(file, &Default::default()));
}

#[test]
fn an_ascii_grid_takes_its_units_from_its_projection_or_its_size() {
    let mut options = HeightmapOptions::default();
    let globe = r#"GEOGCS["G",DATUM["D",SPHEROID["S",6378137.0,298.26]],UNIT["Degree",0.0174532925199433]]"#;
    let plane = format!(r#"PROJCS["P",{globe},PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]"#);
    options.projection = Some(format!(r#"{plane},VERTCS["V",PARAMETER["Direction",1.0],UNIT["Meter",1.0]]"#));
    assert_height(&asc::read(GRID.as_bytes(), &options).unwrap(), [1005.0 * 0.3048, -4995.0 * 0.3048], 100.0);
    options.projection = Some("Projection STATEPLANE\nUnits FEET".into());
    assert_eq!(answers(asc::read(GRID.as_bytes(), &options), "is not known").len(), 4);

    let cell_size = |side: &str, options: &HeightmapOptions| {
        let text = GRID
            .replace("1000", "6")
            .replace("4980", "60")
            .replace("cellsize 10", &format!("cellsize {side}"));
        asc::read(text.as_bytes(), options).map(|ground| ground.heightmap.cell_size().y.round())
    };
    options.projection = Some(globe.into());
    assert_eq!(cell_size("0.05", &options).unwrap(), 5566.0);
    options.projection = None;
    assert_eq!(cell_size("0.001", &options).unwrap(), 111.0);
    let both = [GridUnits::Degrees, GridUnits::Length(Units::Metres)].map(Answer::GridUnits);
    assert_eq!(answers(cell_size("0.05", &options), "degrees or metres"), both);
}

#[test]
fn declared_sizes_are_refused_before_they_are_read() {
    let huge = picture([40_000, 40_000], ColorType::Grayscale, BitDepth::Eight, &[]);
    assert_refused(png::read(&huge, &Default::default()), "too many samples");
}

#[test]
fn cut_or_damaged_files_never_panic() {
    let options = HeightmapOptions::default();
    let file = picture([2, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 255, 51, 102]);
    assert_every_truncation_fails(&file, |file| png::read(file, &options));
    assert_survives_damage(&file, |file| png::read(file, &options));
}
