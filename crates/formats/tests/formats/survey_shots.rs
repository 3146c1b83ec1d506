//! The qualifiers and notations of shots, and declinations.

use adit_formats::survey::Loops;
use adit_formats::{Answer, Centrelines, Result};

use crate::survey::{column, read, read_as, read_with};
use crate::{answers, assert_near, assert_refused, paths};

fn shot(headings: &str, cells: &str) -> String {
    format!("from;to;{headings}\nA;B;{cells}\n")
}

/// Metres east, north and up to the last station.
#[track_caller]
fn end(lines: Result<Centrelines>) -> [f64; 3] {
    let [x, y, z] = *paths(&lines.unwrap())[0].last().unwrap();
    [x, -z, y]
}

#[test]
fn azimuths_are_read_in_the_usual_notations() {
    for (heading, cell, degrees) in [
        ("bearing", "45°30'00\"", 45.5_f64),
        ("bearing", "45º 30′ 36″", 45.51),
        ("bearing", "45d30m36s", 45.51),
        ("bearing", "45 30 36", 45.51),
        ("bearing", "045-30-36", 45.51),
        ("bearing", "45.30.36", 45.51),
        ("bearing", "45:30,6", 45.51),
        ("bearing", "45.5°", 45.5),
        ("bearing", "N45°30'E", 45.5),
        ("bearing", "S 45 30 00 E", 134.5),
        ("bearing", "s45.5w", 225.5),
        ("bearing", "N45-30-00W", 314.5),
        ("bearing", "SW", 225.0),
        ("bearing", "50 gon", 45.0),
        ("bearing (DDD.MMSS)", "45.3036", 45.51),
        ("Bearing dd.mmss", "45.3", 45.5),
        ("bearing (dms)", "S45.3036W", 225.51),
        ("True bearing (0-360)", "400", 40.0),
        ("azimuth [gon]", "350", 315.0),
    ] {
        let (east, north) = degrees.to_radians().sin_cos();
        let lines = read(&shot(&format!("tape;{heading};clino"), &format!("100;{cell};0")));
        assert_near(end(lines), [100.0 * east, 100.0 * north, 0.0], 1e-5);
    }
}

#[test]
fn inclinations_are_read_in_the_usual_notations() {
    let one_in_seven = -100.0 / 7.0;
    for (heading, cell, rise) in [
        ("clino", "-0°30'", -0.872_687),
        ("clino", "45/-44", 100.0),
        ("clino", "14%", 14.0),
        ("gradient", "-1:7", one_in_seven),
        ("gradient", "1:-7", one_in_seven),
        ("gradient", "-1/7", one_in_seven),
        ("grade", "1 in 7 down", one_in_seven),
        ("slope", "14,5 %", 14.5),
        ("slope", "0", 0.0),
        ("gradient", "level", 0.0),
        ("gradient (1 in)", "-7", one_in_seven),
        ("Gradient 1:x", "-7", one_in_seven),
        ("slope %", "14", 14.0),
        ("gradient (mm/m)", "20", 2.0),
        ("slope (°)", "45", 100.0),
        ("dip (positive down)", "45", -100.0),
        ("dip (down +ve)", "45", -100.0),
        ("dip (- down)", "-45", -100.0),
        ("dip (+up/-down)", "-45", -100.0),
        ("dip (down +, up -)", "45", -100.0),
        ("vertical angle", "-45", -100.0),
        ("vertical angle (zenith)", "45", 100.0),
        ("Zenith angle", "225", -100.0),
        ("zenith", "90°00'00\"", 0.0),
        ("height difference", "-12", -12.0),
    ] {
        let lines = read(&shot(&format!("Horizontal distance;compass;{heading}"), &format!("100;E;{cell}")));
        assert_near(end(lines), [100.0, 0.0, rise], 1e-5);
    }
}

#[test]
fn a_distance_is_along_the_slope_unless_it_says_otherwise() {
    for (heading, expected) in [
        ("distance", [86.603, 0.0, -50.0]),
        ("distance (slope, m)", [86.603, 0.0, -50.0]),
        ("distance (horizontal)", [100.0, 0.0, -57.735]),
        ("plan_length_m", [100.0, 0.0, -57.735]),
    ] {
        assert_near(
            end(read(&shot(&format!("{heading};azimuth;inclination"), "100;90;-30"))),
            expected,
            1e-3,
        );
    }
    assert_eq!(end(read(&shot("distance;azimuth;dz", "5;90;-3"))), [4.0, 0.0, -3.0]);
    let total_station =
        shot("slope distance;azimuth (gon);zenith (gon);instrument height;target height", "9;100;100;1.5;2");
    assert_eq!(end(read(&total_station)), [9.0, 0.0, -0.5]);
}

#[test]
fn what_could_be_meant_in_two_ways_is_asked_and_the_answer_is_taken() {
    for (headings, cells, choice, expected) in [
        ("tape;compass;gradient", "5;90;75", "inclination (%)=gradient", [4.0, 0.0, 3.0]),
        ("tape;compass;vertical angle", "5;90;90", "inclination (zenith)=vertical angle", [5.0, 0.0, 0.0]),
        ("tape;compass;clino", "5;90;180", "inclination (zenith)=clino", [0.0, 0.0, -5.0]),
        ("tape;compass;clino", "5;400;0", "azimuth (gon)=compass", [0.0, 5.0, 0.0]),
        ("tape;compass (gon);zenith", "5;100;100", "inclination (gon, zenith)=zenith", [5.0, 0.0, 0.0]),
        ("tape (Disto);compass;clino", "5;90;0", "distance=tape (Disto)", [5.0, 0.0, 0.0]),
    ] {
        let text = shot(headings, cells);
        assert!(answers(read(&text), "line").contains(&column(choice)), "{text}");
        assert_near(end(read_as(&text, &[choice])), expected, 1e-6);
    }
}

#[test]
fn qualifiers_and_angles_that_are_not_understood_are_refused() {
    for (headings, cells, cause) in [
        ("tape (chains);compass;clino", "5;0;0", "qualifier"),
        ("tape;compass (from south);clino", "5;0;0", "qualifier"),
        ("tape;compass (back);clino", "5;0;0", "qualifier"),
        ("tape;compass;clino (from vertical)", "5;0;0", "qualifier"),
        ("tape;compass (DDD.MMSS);clino", "5;45.75;0", "60 or more minutes"),
        ("tape;compass;clino", "5;N95E;0", "more than 90 degrees"),
        ("tape;compass;gradient", "5;0;7:1", "rise to run"),
        ("tape;compass;gradient", "5;0;01:07:00", "could be in per cent"),
        ("tape;compass;clino", "5;#N/A;0", "is not an angle"),
        ("tape;compass;clino", "5;;0", "azimuth is missing"),
        ("horizontal length;compass;clino", "5;0;down", "is vertical"),
    ] {
        assert_refused(read(&shot(headings, cells)), cause);
    }
}

#[test]
fn a_stated_declination_is_applied() {
    let north = shot("tape;compass;clino", "100;0;0");
    for (remark, east) in [
        ("# declination: 30.0", 50.0),
        ("Declination;-30,0;;", -50.0),
        ("Dry Cave, magnetic declination 30°00' W", -50.0),
        ("# Declination (deg) = 30 E", 50.0),
        ("# declination: undefined", 0.0),
        ("Mag. decl. 30E", 50.0),
        ("Decl. 3", 0.0),
    ] {
        assert_near([end(read(&format!("{remark}\n{north}")))[0]], [east], 1e-5);
    }
    let stated = format!("# declination: 30\n{north}");
    assert_eq!(end(read_with(&stated, |options| options.declination = Some(0.0))), [0.0, 100.0, 0.0]);
    assert_eq!(end(read(&stated.replace("compass", "compass (true)"))), [0.0, 100.0, 0.0]);
    assert_eq!(end(read(&format!("{stated}# declination: -30\nB;C;100;0;0\n")))[0], 0.0);
    assert_eq!(end(read(&shot("tape;compass;clino;declination", "100;80;0;10E"))), [100.0, 0.0, 0.0]);
    for unclear in ["# declination: auto", "# declination: 3 (applied)"] {
        assert_eq!(answers(read(&format!("{unclear}\n{north}")), "line 1"), [Answer::Declination]);
    }
}

#[test]
fn loops_are_closed_by_least_squares_and_a_blunder_is_asked_about() {
    let easts = |lines: Result<Centrelines>| {
        let mut easts: Vec<_> = paths(&lines.unwrap()).concat().iter().map(|at| at[0]).collect();
        easts.sort_by(f64::total_cmp);
        easts.dedup();
        easts
    };
    // With weights of 1 / length, three ways from a to c of 40, 44 and 38.5 m have their harmonic mean.
    let text =
        "from,to,tape,compass,clino\na,b,10,90,0\nb,c,30,90,0\nc,a,44,270,0\na,c,38.5,90,0\nc,d,5,90,0\n";
    let c = 3.0 / (1.0 / 40.0 + 1.0 / 44.0 + 1.0 / 38.5);
    assert_near(easts(read(text)).try_into().unwrap(), [0.0, c / 4.0, c, c + 5.0], 1e-5);

    let blunder = "from,to,tape,compass,clino\na,b,10,90,0\nb,a,30,270,0\n";
    assert_eq!(
        answers(read(blunder), "line 3: a loop misses"),
        [Loops::Open, Loops::Adjust].map(Answer::Loops)
    );
    assert_eq!(easts(read_with(blunder, |options| options.loops = Some(Loops::Open))), [-20.0, 0.0, 10.0]);
    assert_eq!(easts(read_with(blunder, |options| options.loops = Some(Loops::Adjust))), [0.0, 15.0]);
}
