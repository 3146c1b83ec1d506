//! Tables whose rows could be joined into tunnels that do not exist.

use adit_formats::survey::Rows;
use adit_formats::{Answer, Units};

use crate::survey::{column, names, read, read_as, read_with};
use crate::{answers, assert_refused, paths};

/// Two lines of 100 m, with these cells in one more column.
fn two_lines(heading: &str, cells: [&str; 4]) -> String {
    let rows = cells.iter().zip(["0,0,-20", "100,0,-20", "0,0,-45", "100,0,-45"]);
    rows.fold(format!("{heading},x,y,z\n"), |text, (cell, place)| format!("{text}{cell},{place}\n"))
}

#[test]
fn an_unknown_column_in_runs_must_be_explained() {
    for (heading, cells) in [
        ("level", ["L1", "L1", "L2", "L2"]),
        ("layer", ["upper", "", "lower", ""]),
        ("ORIG_FID", ["1", "1", "2", "2"]),
        ("comment", ["wet", "wet", "dry", "dry"]),
    ] {
        let (text, [line, ignore]) =
            (two_lines(heading, cells), ["line", "ignore"].map(|it| format!("{it}={heading}")));
        let cause = format!("line 4: the column {heading:?} changes");
        assert_eq!(answers(read(&text), &cause), [column(&line), column(&ignore)]);
        assert_eq!(read_as(&text, &[&line]).unwrap().length(), 200.0);
        assert_eq!(read_as(&text, &[&ignore]).unwrap().segment_count(), 3);
        assert_eq!(read_with(&text, |options| options.rows = Some(Rows::Join)).unwrap().segment_count(), 3);
    }
}

#[test]
fn columns_that_part_no_rows_raise_no_question() {
    for (heading, cells) in [
        ("crew", ["A", "A", "A", "A"]),
        ("time", ["9:01", "9:07", "9:15", "9:20"]),
        ("temperature", ["12", "13", "12", "14"]),
        ("note", ["portal", "", "fault", ""]),
        ("chainage", ["0+000", "0+100", "0+203", "0+303"]),
    ] {
        assert_eq!(read(&two_lines(heading, cells)).unwrap().segment_count(), 3, "{heading}");
    }
    let parted_anyway = "drive,level,x,y,z\nA,1,0,0,0\nA,1,9,0,0\nB,2,0,0,-9\nB,2,9,0,-9\n";
    assert_eq!(names(&read(parted_anyway).unwrap()), ["A", "B"]);
}

#[test]
fn several_columns_can_make_one_name() {
    let text = "level,drive,x,y,z\n1,XC,0,0,0\n1,XC,9,0,0\n2,XC,0,0,-9\n2,XC,9,0,-9\n";
    assert_refused(read(text), "\"level\" changes");
    assert_eq!(names(&read_as(text, &["line=level"]).unwrap()), ["1 XC", "2 XC"]);
}

#[test]
fn a_count_that_starts_again_parts_the_lines() {
    assert_eq!(read(&two_lines("vertex_index", ["0", "1", "0", "1"])).unwrap().length(), 200.0);
    for (heading, cells) in [
        ("vertex_ind", ["0", "1", "0", "1"]),
        ("distance", ["0", "100", "0", "100"]),
        ("name", ["P5", "P6", "P5", "P6"]),
    ] {
        let found = answers(read(&two_lines(heading, cells)), "line 4");
        assert_eq!(found[0], column(&format!("vertex={heading}")));
        assert_eq!(
            read_as(&two_lines(heading, cells), &[&format!("vertex={heading}")]).unwrap().length(),
            200.0
        );
    }
    assert_refused(read(&two_lines("vertex", ["1", "1", "2", "2"])), "out of order");
}

#[test]
fn a_name_that_comes_back_must_be_explained() {
    let text =
        "drive,x,y,z\nXC,0,0,-20\nXC,0,30,-20\nMain,0,0,-20\nMain,100,0,-20\nXC,100,0,-20\nXC,100,30,-20\n";
    assert_eq!(answers(read(text), "line 6: \"XC\" comes back"), [Rows::Split, Rows::Join].map(Answer::Rows));
    let with = |rows| read_with(text, |options| options.rows = Some(rows)).unwrap();
    assert_eq!((with(Rows::Split).length(), with(Rows::Join).segment_count()), (160.0, 4));

    let interleaved = "line,x,y,z\nA,0,0,0\nB,0,9,0\nA,5,0,0\nB,5,9,0\n";
    let resumed = "line,x,y,z\nA,0,0,0\nA,2,0,0\nB,0,9,0\nB,5,9,0\nA,2,0,0\nA,5,0,0\n";
    for text in [interleaved, resumed] {
        assert_eq!(
            (names(&read(text).unwrap()), read(text).unwrap().length()),
            (vec!["A".into(), "B".into()], 10.0)
        );
    }
}

#[test]
fn blank_rows_part_lines_only_where_the_points_leap_across_them() {
    let text = "x,y,z\n0,0,0\n100,0,0\n\n0,50,0\n100,50,0\n";
    assert_eq!(answers(read(text), "line 5: the gap"), [Rows::Split, Rows::Join].map(Answer::Rows));
    assert_eq!(read_with(text, |options| options.rows = Some(Rows::Split)).unwrap().length(), 200.0);
    assert_eq!(read("x,y,z\n0,0,0\n100,0,0\n\n100,50,0\n0,50,0\n").unwrap().length(), 250.0);
}

#[test]
fn a_station_that_is_spelled_in_two_ways_does_not_cut_the_survey() {
    let text = "from,to,tape,compass,clino\nA1,A2,10,0,0\na2,A3,10,0,0\n";
    assert_refused(read(text), "no shots lead to \"a2\", but there is a station \"A2\"");
    assert_eq!(read(&format!("{text}A2,a2,5,0,0\n")).unwrap().length(), 25.0);
}

#[test]
fn a_list_of_stations_is_no_line() {
    // A passage of ten stations, and then the tips of its side passages from the first to the last.
    let passage = (0..10).map(|station| (10 * station, 0));
    let cave: Vec<_> = passage.chain([(10, 8), (50, -8), (90, 8)]).collect();
    let listed = |heading: &str| {
        let rows = cave.iter().zip(1..).map(|((x, y), number)| format!("{number},{x},{y},0\n"));
        format!("{heading},x,y,z\n") + &rows.collect::<String>()
    };
    for text in [
        listed("Station Name"),
        listed("point"),
        "station,x,y,z\n1,0,0,0\n2,50,0,0\n3,0,10,0\n".into(),
        two_lines("name", ["main.1", "main.2", "side.7", "side.8"]),
        "from,to,x,y,z\n0,1,0,0,0\n1,2,9,0,0\n1,3,19,9,0\n".into(),
    ] {
        assert_eq!(answers(read(&text), "list of stations"), [Answer::Rows(Rows::Join)], "{text}");
        assert_eq!(paths(&read_with(&text, |options| options.rows = Some(Rows::Join)).unwrap()).len(), 1);
    }
}

#[test]
fn a_traverse_that_winds_is_one_line() {
    let zigzag = |turn: i32| [f64::from(turn % 2) * 100.0, 0.0, f64::from(turn) * -14.0];
    let spiral =
        |step: i32| [f64::from(step).cos() * 20.0, f64::from(step).sin() * 20.0, f64::from(step) * -3.0];
    for places in [(0..12).map(zigzag).collect::<Vec<_>>(), (0..30).map(spiral).collect()] {
        let rows = places.iter().zip(1..).map(|([x, y, z], number)| format!("S{number},{x},{y},{z}\n"));
        let lines = read(&("station,x,y,z\n".to_owned() + &rows.collect::<String>())).unwrap();
        assert_eq!(lines.segment_count(), places.len() - 1);
    }
}

#[test]
fn degrees_under_plain_headings_are_refused() {
    for text in [
        "X,Y,Z\n11.4000,47.2600,600\n11.4010,47.2600,590\n11.4010,47.2610,580\n",
        "north,east,z\n-33.8512,151.2153,0\n-33.9473,151.1794,0\n",
        "x1,y1,z1,x2,y2,z2\n-105.5,39.7,0,-105.499,39.7,0\n",
    ] {
        assert_eq!(answers(read(text), "degrees"), [Answer::Units(Units::Metres)]);
    }
    let leaning_raise = "x,y,z\n11.4,47.26,-90\n11.41,47.26,0\n";
    assert!(read_with(leaning_raise, |options| options.units = Some(Units::Metres)).is_ok());
    for raise in [
        "x,y,z\n11.4,47.26,-90\n11.4,47.26,0\n",
        "x,y,z\n10,20,-90\n10.3,20.2,0\n",
        "x,y,z\n0,0,-90\n0.01,0,0\n",
    ] {
        assert_eq!(read(raise).unwrap().segment_count(), 1);
    }
}

#[test]
fn surveys_that_number_their_stations_afresh_are_not_tied_together() {
    let text =
        "survey,from,to,tape,compass,clino\nA,1,2,10,0,0\nA,2,3,10,0,0\nB,1,2,10,90,0\nB,2,3,10,90,0\n";
    assert_eq!(answers(read(text), "numbered afresh"), [column("ignore=survey")]);
    assert_eq!(read(&text.replace("B,1,2", "B,3,4").replace("B,2,3", "B,4,5")).unwrap().length(), 40.0);
}
