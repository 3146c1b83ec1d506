//! Circles, ellipses, splines and blocks.

use std::f64::consts::{PI, TAU};

use adit_formats::{CentrelineOptions, Centrelines, Result, dxf};

use crate::dxf::{drawing_with, line, read};
use crate::{assert_near, assert_refused, assert_survives_damage, paths};

/// The groups of points whose x has this code.
fn points(code: u8, points: &[[f64; 3]]) -> String {
    points.iter().map(|[x, y, z]| format!("{code} {x} {} {y} {} {z} ", code + 10, code + 20)).collect()
}

fn with_blocks(blocks: &str, entities: &str) -> Vec<u8> {
    drawing_with(6, &format!("0 SECTION 2 BLOCKS {blocks} 0 ENDSEC"), entities)
}

fn read_blocks(blocks: &str, entities: &str) -> Result<Centrelines> {
    dxf::read(&with_blocks(blocks, entities), &CentrelineOptions::default())
}

#[test]
fn circles_and_ellipses_have_their_true_length() {
    let circle = read("0 CIRCLE 8 0 10 5 20 0 30 -9 40 10").unwrap();
    assert_near([circle.length()], [20.0 * PI], 1e-9);
    let path = &paths(&circle)[0];
    assert_eq!([path[0], path[12], path[48]], [[15.0, -9.0, 0.0], [5.0, -9.0, -10.0], [15.0, -9.0, 0.0]]);

    // The perimeter of an ellipse with half axes 20 and 10 is 80 E(3/4).
    let ellipse =
        |end: f64| read(&format!("0 ELLIPSE 8 0 10 0 20 0 11 0 21 20 40 0.5 41 0 42 {end}")).unwrap();
    for full_turn in [TAU, TAU + 1e-6, TAU - 1e-9] {
        assert_near([ellipse(full_turn).length()], [96.884_482], 1e-4);
    }
    assert_eq!(paths(&ellipse(PI / 2.0))[0][12], [-10.0, 0.0, 0.0]);
}

#[test]
fn a_rational_spline_follows_its_control_points() {
    let corners = points(10, &[[50.0, 0.0, 0.0], [50.0, 50.0, 0.0], [0.0, 50.0, 0.0]]);
    let weights = format!("41 1 41 {} 41 1", 0.5_f64.sqrt());
    let quarter_circle = format!("71 2 40 0 40 0 40 0 40 1 40 1 40 1 {weights} {corners}");
    for entity in
        [format!("0 SPLINE {quarter_circle}"), format!("0 HELIX {quarter_circle} 100 AcDbHelix 10 9 40 9")]
    {
        let lines = read(&entity).unwrap();
        assert_near([lines.length()], [25.0 * PI], 1e-4);
        let path = &paths(&lines)[0];
        assert!(
            (13..=33).contains(&path.len()) && path.iter().all(|[x, _, z]| (x.hypot(*z) - 50.0).abs() < 1e-5)
        );
    }
    assert_refused(read(&format!("0 SPLINE 71 2 40 0 40 1 {corners}")), "knots or weights");
    assert_survives_damage(&drawing_with(6, "", &format!("0 SPLINE {quarter_circle}")), |file| {
        dxf::read(file, &Default::default())
    });
}

#[test]
fn a_spline_of_fit_points_passes_through_them() {
    let fit = [[0.0, 0.0, 0.0], [30.0, 0.0, -4.0], [30.0, 30.0, -8.0], [70.0, 40.0, -12.0]];
    // The lengths are those that ezdxf 1.4 gives.
    for (tangents, length) in [("", 106.662), ("12 1 22 0 32 0 13 0 23 1 33 0", 106.950)] {
        let lines = read(&format!("0 SPLINE 71 3 {tangents} {}", points(11, &fit))).unwrap();
        assert_near([lines.length()], [length], 1e-3);
        assert!(fit.iter().all(|&[x, y, z]| paths(&lines)[0].contains(&[x, z, -y])));
    }
    let octagon: Vec<_> =
        (0..8).map(|i| f64::from(i) * TAU / 8.0).map(|t| [50.0 * t.cos(), 50.0 * t.sin(), 0.0]).collect();
    let ring = read(&format!("0 SPLINE 70 1 71 3 {}", points(11, &octagon))).unwrap();
    assert!(paths(&ring)[0].iter().all(|[x, _, z]| (x.hypot(*z) - 50.0).abs() < 0.1));
    assert_near([ring.length()], [100.0 * PI], 0.3);
}

#[test]
fn a_block_is_moved_scaled_turned_mirrored_and_repeated() {
    let block = format!("0 BLOCK 2 Cut 10 1 20 1 30 0 {} 0 ENDBLK", line("0", [1.0, 1.0], [1.0, 11.0]));
    let insert =
        |groups: &str| paths(&read_blocks(&block, &format!("0 INSERT 8 CL 2 CUT {groups}")).unwrap());
    assert_eq!(insert("10 5 20 0 30 -9 42 2 50 -90"), [[[5.0, -9.0, 0.0], [25.0, -9.0, 0.0]]]);
    assert_eq!(insert("10 5 20 0 30 -9 210 0 220 0 230 -1"), [[[-5.0, 9.0, 0.0], [-5.0, 9.0, -10.0]]]);
    let row = insert("41 3 50 90 70 2 44 20 66 1 0 ATTRIB 8 CL 1 label 0 SEQEND");
    assert_eq!(row, [[[0.0, 0.0, 0.0], [-10.0, 0.0, 0.0]], [[0.0, 0.0, -20.0], [-10.0, 0.0, -20.0]]]);

    let stretched = read_blocks("0 BLOCK 2 O 0 CIRCLE 8 0 40 10 0 ENDBLK", "0 INSERT 2 O 41 2").unwrap();
    assert_near([stretched.length()], [96.884_482], 1e-4);
}

#[test]
fn layer_0_in_a_block_takes_the_layer_of_its_insert() {
    let inner = format!(
        "0 BLOCK 2 inner {}{} 0 ENDBLK",
        line("0", [0.0; 2], [0.0, 10.0]),
        line("Walls", [0.0; 2], [3.0, 0.0])
    );
    let blocks = format!("{inner} 0 BLOCK 2 outer 0 INSERT 8 0 2 inner 10 100 0 ENDBLK");
    let file = with_blocks(&blocks, "0 INSERT 8 CL 2 outer 20 50 0 INSERT 8 CL 2 inner 60 1");
    let mut options = CentrelineOptions::default();
    assert_eq!(dxf::layers(&file, &options).unwrap(), ["CL", "Walls"]);
    options.layers = vec!["cl".into()];
    let lines = dxf::read(&file, &options).unwrap();
    assert_eq!(paths(&lines), [[[100.0, 0.0, -50.0], [100.0, 0.0, -60.0]]]);
    assert_eq!(lines.warnings(), ["left out 1 invisible, 2 on other layers"]);
}

#[test]
fn blocks_that_never_end_are_refused_before_they_are_unfolded() {
    assert_refused(read_blocks("0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK", "0 INSERT 2 A"), "holds itself");
    let nested = |levels: u32, copies: usize| {
        let block = |level| {
            format!("0 BLOCK 2 B{level} {} 0 ENDBLK ", format!("0 INSERT 2 B{} ", level + 1).repeat(copies))
        };
        read_blocks(&(0..levels).map(block).collect::<String>(), "0 INSERT 2 B0")
    };
    assert_refused(nested(60, 2), "too many entities");
    assert_refused(nested(5000, 1), "too many levels");
    assert_refused(
        read_blocks("0 BLOCK 2 A 0 ENDBLK", "0 INSERT 2 A 70 30000 71 30000"),
        "too many entities",
    );
}
