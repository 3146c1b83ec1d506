use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

use adit_formats::{Answer, CentrelineOptions, Centrelines, Error, Result, Units, dxf};
use proptest::prelude::*;

use crate::{answers, assert_every_truncation_fails, assert_refused, assert_survives_damage, paths, seeded};

/// Takes group codes and values separated by spaces.
fn drawing(entities: &str) -> Vec<u8> {
    drawing_with(6, "", entities)
}

/// With a code for `$INSUNITS`, and more sections.
pub(crate) fn drawing_with(units: u8, sections: &str, entities: &str) -> Vec<u8> {
    let header = format!("0 SECTION 2 HEADER 9 $ACADVER 1 AC1027 9 $INSUNITS 70 {units} 0 ENDSEC");
    let words = format!("{header} {sections} 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF");
    words.split_whitespace().collect::<Vec<_>>().join("\r\n").into()
}

pub(crate) fn read(entities: &str) -> Result<Centrelines> {
    dxf::read(&drawing(entities), &CentrelineOptions::default())
}

pub(crate) fn line(layer: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> String {
    format!("0 LINE 8 {layer} 10 {x1} 20 {y1} 30 0 11 {x2} 21 {y2} 31 0 ")
}

const HALF_CIRCLE: &str = "0 LWPOLYLINE 8 0 90 2 70 0 38 -350 10 0 20 0 42 1 10 10 20 0";

#[test]
fn a_bulge_is_one_arc_at_the_elevation() {
    let lines = read(HALF_CIRCLE).unwrap();
    assert_eq!(lines.segment_count(), 1);
    assert!((lines.length() - 5.0 * PI).abs() < 1e-9);
    let path = &paths(&lines)[0];
    assert_eq!([path[0], path[12], path[24]], [[0.0, -350.0, 0.0], [5.0, -350.0, 5.0], [10.0, -350.0, 0.0]]);
}

#[test]
fn a_mirrored_arc_lies_in_its_own_plane() {
    let lines = read("0 ARC 8 0 10 100 20 0 30 7 40 10 50 270 51 0 210 0 220 0 230 -1").unwrap();
    let path = &paths(&lines)[0];
    assert_eq!([path[0], path[12]], [[-100.0, -7.0, 10.0], [-110.0, -7.0, 0.0]]);
    assert!((lines.length() - 5.0 * PI).abs() < 1e-9);
}

#[test]
fn polylines_take_heights_from_their_vertices_or_their_elevation() {
    let polyline = |head: &str| {
        let vertices = "0 VERTEX 8 other 10 0 20 0 30 1 0 VERTEX 10 3 20 0 30 5 0 VERTEX 10 3 20 4 30 5";
        read(&format!("0 POLYLINE 8 0 66 1 {head} {vertices} 0 SEQEND"))
    };
    assert_eq!(paths(&polyline("70 8").unwrap()), [[[0.0, 1.0, 0.0], [3.0, 5.0, 0.0], [3.0, 5.0, -4.0]]]);
    let closed = polyline("10 0 20 0 30 -9 70 1").unwrap();
    assert_eq!((closed.segment_count(), closed.length(), paths(&closed)[0][3]), (3, 12.0, [0.0, -9.0, 0.0]));
    assert_refused(polyline("70 64"), "has no lines");
}

#[test]
fn layers_are_listed_when_there_is_a_choice() {
    let entities =
        line("Süd", [0.0; 2], [10.0, 0.0]) + &line("Walls", [0.0; 2], [0.0, 3.0]) + "0 TEXT 8 SÜD 1 portal";
    let Err(Error::ChooseLayer { layers, .. }) = read(&entities) else { panic!("a layer was guessed") };
    assert_eq!(layers, ["Süd", "Walls"]);

    let mut options = CentrelineOptions::default();
    (options.layers, options.units) = (vec!["süd".into()], Some(Units::Feet));
    let lines = dxf::read(&drawing(&entities), &options).unwrap();
    assert_eq!((lines.segment_count(), lines.length()), (1, 3.048));
    assert_eq!(lines.warnings(), ["left out 1 TEXT, 1 on other layers"]);
    assert_eq!(dxf::layers(&drawing(&entities), &options).unwrap(), ["Süd", "Walls"]);
    options.layers = vec!["Nord".into()];
    assert_refused(dxf::read(&drawing(&entities), &options), "no lines on a layer \"Nord\"");
}

#[test]
fn an_old_drawing_names_its_layers_in_its_own_code_page() {
    let head = b"0 SECTION 2 HEADER 9 $ACADVER 1 AC1015 9 $DWGCODEPAGE 3 ";
    for (page, layer, name) in [
        ("ANSI_1252", &b"S\xfcd"[..], "Süd"),
        ("ansi_1251", b"\xce\xf1\xfc", "Ось"),
        ("ANSI_936", b"\xcf\xef\xb5\xc0", "巷道"),
        ("ANSI_936", b"\\U+5DF7", "巷"),
    ] {
        let entities = b" 0 ENDSEC 0 SECTION 2 ENTITIES 0 LINE 8 ";
        let words = [head, page.as_bytes(), entities, layer, b" 11 9 0 ENDSEC 0 EOF"].concat();
        let file: Vec<_> = words.into_iter().map(|byte| if byte == b' ' { b'\n' } else { byte }).collect();
        assert_eq!(dxf::read(&file, &Default::default()).unwrap().laneways(|| "id".into())[0].name, name);
    }
}

#[test]
fn a_drawing_that_misstates_its_encoding_is_read_when_told() {
    let file = drawing(&line("S?d", [0.0; 2], [9.0, 0.0]));
    let file: Vec<_> = file.into_iter().map(|byte| if byte == b'?' { 0xfc } else { byte }).collect();
    let mut options = CentrelineOptions::default();
    assert_eq!(answers(dxf::read(&file, &options), "encoding"), [Answer::Encoding]);
    options.encoding = Some("windows-1252".parse().unwrap());
    assert_eq!(dxf::layers(&file, &options).unwrap(), ["Süd"]);
}

#[test]
fn the_stated_unit_is_obeyed_overruled_or_asked_about_by_the_size_of_the_lines() {
    let read = |units, length: f64| {
        dxf::read(&drawing_with(units, "", &line("0", [0.0; 2], [length, 0.0])), &Default::default())
    };
    let (inches, feet, millimetres, metres) = (1, 2, 4, 6);
    for (units, drawn, meant) in [
        (millimetres, 18_000.0, 18.0),
        (millimetres, 68.0, 68.0),
        (inches, 20.0, 20.0),
        (metres, 9000.0, 9000.0),
        (0, 68.0, 68.0),
    ] {
        let lines = read(units, drawn).unwrap();
        assert_eq!((lines.length(), paths(&lines)[0][1][0]), (meant, meant));
        assert_eq!(lines.warnings().len(), usize::from(units != metres && units != 0));
    }
    for (units, drawn, other) in [
        (millimetres, 3000.0, Units::Millimetres),
        (feet, 300.0, Units::Feet),
        (0, 18_000.0, Units::Millimetres),
    ] {
        assert_eq!(answers(read(units, drawn), "across"), [other, Units::Metres].map(Answer::Units));
    }
    let degrees = drawing(&line("0", [11.4, 47.26], [11.401, 47.261]));
    assert_refused(dxf::read(&degrees, &Default::default()), "look like degrees");
}

#[test]
fn what_cannot_be_seen_is_skipped_and_counted() {
    let tables = "0 SECTION 2 TABLES 0 LAYER 2 Old 70 1 62 7 0 LAYER 2 Dark 70 0 62 -7 0 ENDSEC";
    let entities = [
        line("CL", [0.0; 2], [30.0, 0.0]),
        line("CL", [0.0; 2], [0.0, 40.0]) + "60 1 ",
        line("CL", [0.0; 2], [0.0, 50.0]) + "67 1 ",
        line("old", [0.0; 2], [0.0, 60.0]),
        line("Dark", [0.0; 2], [0.0, 70.0]),
        "0 MLINE 8 CL 0 MTEXT 8 Notes".into(),
    ];
    let (file, mut options) = (drawing_with(6, tables, &entities.concat()), CentrelineOptions::default());
    let lines = dxf::read(&file, &options).unwrap();
    assert_eq!(lines.length(), 30.0);
    let counts = "left out 1 MLINE, 1 MTEXT, 1 invisible, 1 on the hidden layer \"Old\", \
                  1 on the hidden layer \"Dark\", 1 in paper space";
    assert_eq!(lines.warnings(), [counts]);
    options.layers = vec!["old".into()];
    assert_eq!(dxf::read(&file, &options).unwrap().length(), 60.0);
}

#[test]
fn lines_that_are_drawn_twice_or_have_no_length_are_counted() {
    let entities = line("0", [0.0; 2], [9.0, 0.0]).repeat(2) + &line("0", [9.0, 0.0], [9.01, 0.0]);
    assert_eq!(
        read(&entities).unwrap().warnings(),
        ["left out 2 repeated or shorter than the tolerance of 0.05 m"]
    );
}

#[test]
fn a_frame_is_not_taken_for_a_route_that_cannot_be_read() {
    for route in ["0 ACAD_PROXY_ENTITY 8 CL", "0 INSERT 8 CL 2 elsewhere"] {
        let entities = line("FRAME", [0.0; 2], [90.0, 0.0]) + route;
        assert_eq!(answers(read(&entities), "\"CL\" cannot be read"), [Answer::Layer("FRAME".into())]);
    }
}

#[test]
fn ends_join_within_the_tolerance_and_loose_parts_are_reported() {
    let entities = [
        line("0", [0.0, 0.0], [10.0, 0.0]),
        line("0", [30.0, 0.0], [10.03, 0.0]),
        // Meets the middle of the second, which is a connection.
        line("0", [20.0, 0.01], [20.0, 9.0]),
        line("0", [30.5, 0.0], [35.0, 0.0]),
    ];
    let lines = read(&entities.concat()).unwrap();
    assert_eq!(paths(&lines).len(), 3);
    assert_eq!(paths(&lines)[0], [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [30.0, 0.0, 0.0]]);
    let report = "1 part is not connected to the longest within 0.05 m: 4.5 m from east 30.50, north 0.00, height 0.00";
    assert_eq!(lines.warnings(), [report]);
}

#[test]
fn a_binary_drawing_is_read() {
    use ::dxf::entities::{Entity, EntityType, Line};
    let mut drawing = ::dxf::Drawing::new();
    drawing.add_entity(Entity::new(EntityType::Line(Line::new(
        ::dxf::Point::origin(),
        ::dxf::Point::new(3.0, 4.0, 0.0),
    ))));
    drawing.header.version = ::dxf::enums::AcadVersion::R2007;
    drawing.entities_mut().for_each(|entity| entity.common.layer = "Süd".into());
    let mut file = Vec::new();
    drawing.save_binary(&mut file).unwrap();
    let lines = dxf::read(&file, &Default::default()).unwrap();
    assert_eq!((lines.length(), &*lines.laneways(|| "id".into())[0].name), (5.0, "Süd"));
    assert_refused(dxf::read(&file[..file.len() - 6], &Default::default()), "cut short");
}

#[test]
fn faults_are_named() {
    assert_refused(read("0 LINE 8 0 10 0 20 0 11 5 21 1,5"), "line 30: \"1,5\" is not a number");
    assert_refused(read("0 LINE 8 0 10 0 20 0 11 5 21 1e300"), "outside the world");
    assert_refused(dxf::read(b"x,y,z\n1,2,3\n", &Default::default()), "line 1: a DXF group code");
    assert_refused(dxf::read(b"0\rSECTION\r0\rEOF\r", &Default::default()), "line ends");
    let layers: String = (0..70_000).map(|layer| line(&layer.to_string(), [0.0; 2], [1.0; 2])).collect();
    assert_refused(read(&layers), "too many layers");
}

#[test]
fn cut_or_damaged_files_never_panic() {
    let file = drawing(&(line("0", [0.0; 2], [1.0; 2]) + HALF_CIRCLE));
    assert_every_truncation_fails(&file, |file| dxf::read(file, &Default::default()));
    assert_survives_damage(&file, |file| dxf::read(file, &Default::default()));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A connected graph needs one line for every two vertices of odd degree, and at least one.
    #[test]
    fn chaining_covers_every_segment_once_with_the_fewest_lines(steps in prop::collection::vec((any::<prop::sample::Index>(), 0..12), 1..40)) {
        let (mut reached, mut edges) = (vec![0], BTreeSet::new());
        for (from, to) in steps {
            let from = *from.get(&reached);
            edges.extend((from != to).then_some((from.min(to), from.max(to))));
            reached.push(to);
        }
        prop_assume!(!edges.is_empty());
        let (mut entities, mut degrees) = (String::new(), BTreeMap::new());
        let point = |vertex: i32| [vertex, vertex * vertex].map(f64::from);
        for &(a, b) in &edges {
            entities += &line("0", point(a), point(b));
            [a, b].into_iter().for_each(|vertex| *degrees.entry(vertex).or_insert(0) += 1);
        }
        let paths = paths(&read(&entities).unwrap());
        prop_assert_eq!(paths.len(), (degrees.values().filter(|&degree| degree % 2 == 1).count() / 2).max(1));
        let pairs = paths.iter().flat_map(|path| path.windows(2)).map(|pair| (pair[0][0] as i32, pair[1][0] as i32));
        let mut covered: Vec<_> = pairs.map(|(a, b)| (a.min(b), a.max(b))).collect();
        covered.sort_unstable();
        prop_assert_eq!(covered, Vec::from_iter(edges));
    }
}
