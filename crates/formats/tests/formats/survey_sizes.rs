//! Sections, friction and resistance from tables.

use std::f64::consts::{PI, TAU};

use adit_formats::structure::{Laneway, Profile};
use adit_formats::survey::LargeSizes;
use adit_formats::{Answer, Centrelines};

use crate::survey::{column, names, read, read_as, read_with, sizes};
use crate::{answers, assert_near, assert_refused, paths};

/// A drive of 100 m at -50 m, with the same cells at both ends.
fn drive(headings: &str, cells: &str) -> String {
    format!("x,y,z,{headings}\n0,0,-50,{cells}\n100,0,-50,{cells}\n")
}

fn laneways(lines: &Centrelines) -> Vec<Laneway> {
    lines.laneways(|| "id".into()).iter().map(|it| it.shape.as_laneway().unwrap().clone()).collect()
}

#[test]
fn a_height_reaches_the_crown_and_down_lowers_the_floor() {
    for (headings, cells, floor, crown) in [
        ("width,height", "4,5", -50.0, 5.0),
        ("width,wall height", "4,5", -50.0, 5.83),
        ("width,height (wall)", "4,5", -50.0, 5.83),
        ("left,right,up,down", "2,2,0.3,3.7", -53.7, 4.0),
        ("L,R,U,D", "2,2,3,", -50.0, 3.0),
        ("height,down", "5,1.5", -51.5, 5.0),
    ] {
        let lines = read(&drive(headings, cells)).unwrap();
        assert_eq!((paths(&lines)[0][0][1], sizes(&lines)[0]), (floor, [2.0, 2.0, crown]), "{headings}");
    }
    assert_eq!(sizes(&read_as(&drive("height", "5"), &["wall-height=height"]).unwrap())[0][2], 5.83);
}

#[test]
fn low_and_tight_passages_keep_their_sizes() {
    for (cells, expected) in
        [("20,3", [10.0, 10.0, 3.0]), ("0.1,0.2", [0.05, 0.05, 0.2]), ("0,0", [2.0, 2.0, 3.83])]
    {
        let lines = read(&drive("width,height", cells)).unwrap();
        assert_eq!(sizes(&lines)[0], expected);
        assert!(lines.laneways(|| "id".into())[0].validate().is_ok());
    }
}

#[test]
fn one_size_over_100_metres_is_asked_about() {
    use LargeSizes::*;
    let text = "x,y,z,width\n0,0,0,6\n200,0,0,150\n";
    assert_eq!(answers(read(text), "line 3: width \"150\""), [Blank, Keep].map(Answer::LargeSizes));
    let left = |choice| sizes(&read_with(text, |options| options.large_sizes = Some(choice)).unwrap())[1][0];
    assert_eq!([Blank, Keep].map(left), [2.0, 75.0]);
}

#[test]
fn passages_that_meet_share_a_floor_and_a_duct_stays_on_the_line() {
    let text = "line,x,y,z,up,down\nA,0,0,0,1,2\nA,9,0,0,1,2\nB,9,0,0,2,0.5\nB,9,9,0,2,0.5\n";
    let lines = read(text).unwrap();
    assert_eq!([paths(&lines)[0][1], paths(&lines)[1][0]], [[9.0, -2.0, 0.0]; 2]);
    assert_eq!(sizes(&lines)[2][2], 4.0);
    let mut duct = lines.ducts(0.5, || "id".into()).remove(0);
    assert_eq!(duct.shape.points_mut()[0].y, 0.0);

    let pit = read("x,y,z,up,down\n0,0,0,1,5\n0,0,-5,6,0\n").unwrap();
    assert!(pit.laneways(|| "id".into())[0].validate().is_ok());
}

#[test]
fn a_diameter_is_a_round_profile_or_the_size_of_a_duct() {
    let text =
        "name,x1,y1,z1,x2,y2,z2,width,height,diameter (mm)\nA,0,0,0,9,0,0,5,5,0\nA,9,0,0,9,0,50,,,2400\n";
    let lines = read(text).unwrap();
    let [drive, raise] = &laneways(&lines)[..] else { panic!("they were chained") };
    assert_eq!((drive.profile, raise.profile, raise.nodes[1].width()), (Profile::Arch, Profile::Round, 2.4));

    let tapering = read("x,y,z,diameter\n0,0,0,1.2\n9,0,0,\n19,0,0,0.8\n29,0,0,\n").unwrap();
    let radii = |given: Option<f64>| -> Vec<_> {
        tapering.ducts(given, || "id".into()).iter().map(|it| it.shape.as_duct().unwrap().radius).collect()
    };
    assert_eq!((radii(None), radii(Some(0.3))), (vec![0.6, 0.4], vec![0.3]));
}

#[test]
fn friction_and_resistance_are_kept() {
    let [laneway] = &laneways(&read(&drive("k (kg/m³),R (Ns²/m⁸)", "0.012,0.05")).unwrap())[..] else {
        panic!()
    };
    assert_eq!((laneway.friction, laneway.resistance), (Some(0.012), Some(0.05)));

    let text = "from,to,tape,compass,clino,k,resistance\n1,2,10,0,0,0.01,\n2,3,10,0,0,0.01,\n3,4,10,0,0,0.02,\n\
                4,5,10,0,0,,0.5\n5,6,10,0,0,,0.5\n";
    let kept: Vec<_> = laneways(&read(text).unwrap()).iter().map(|it| (it.friction, it.resistance)).collect();
    assert_eq!(kept, [(Some(0.01), None), (Some(0.02), None), (None, Some(0.5)), (None, Some(0.5))]);

    let parallel = "branch,x1,y1,z1,x2,y2,z2,resistance\nP,0,0,0,9,0,0,0.2\nQ,0,0,0,9,0,0,0.8\n";
    assert_eq!(names(&read(parallel).unwrap()), ["P", "Q"]);

    let duct = read(&drive("resistance", "3")).unwrap().ducts(0.5, || "id".into()).remove(0);
    let friction = duct.shape.as_duct().unwrap().friction.unwrap();
    assert_near([friction * 100.0 * TAU * 0.5 / (PI * 0.25).powi(3)], [3.0], 1e-9);
}

#[test]
fn sizes_and_factors_that_cannot_be_meant_so_are_asked_about() {
    for (headings, cells, cause, choice) in [
        ("width,height", "5000,5000", "is over 100 m", "width (mm)=width"),
        ("diameter", "600", "is over 100 m", "diameter (mm)=diameter"),
        ("k", "65", "too large for a friction factor", "ignore=k"),
        ("resistance (P.U.)", "65", "qualifier", "ignore=resistance (P.U.)"),
        ("r,g,b", "9,9,9", "alone could mean", "resistance=r"),
    ] {
        assert!(answers(read(&drive(headings, cells)), cause).contains(&column(choice)), "{headings}");
    }
    assert_refused(
        read("x,y,z,resistance\n0,0,0,1\n9,0,0,2\n"),
        "line 3: resistance \"2\" is not the one above",
    );
    assert_refused(read("x,y,width,height\n0,0,5,5\n9,0,5,5\n"), "there is no z");
}
