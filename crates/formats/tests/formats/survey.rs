use adit_formats::structure::LanewayNode;
use adit_formats::survey::DecimalMark;
use adit_formats::{Answer, CentrelineOptions, Centrelines, Result, Units, survey};

use crate::{answers, assert_refused, assert_survives_damage, nodes, paths};

pub(crate) fn read(text: &str) -> Result<Centrelines> {
    read_as(text, &[])
}

/// With choices such as `line=level`.
pub(crate) fn read_as(text: &str, columns: &[&str]) -> Result<Centrelines> {
    read_with(text, |options| {
        options.columns = columns.iter().map(|choice| choice.parse().unwrap()).collect()
    })
}

pub(crate) fn read_with(text: &str, choose: impl FnOnce(&mut CentrelineOptions)) -> Result<Centrelines> {
    let mut options = CentrelineOptions::default();
    choose(&mut options);
    survey::read(text.as_bytes(), &options)
}

pub(crate) fn column(choice: &str) -> Answer {
    Answer::Column(choice.parse().unwrap())
}

/// The left and right widths and the height to the crown at each node, to the centimetre.
pub(crate) fn sizes(lines: &Centrelines) -> Vec<[f64; 3]> {
    let crown = |node: &LanewayNode| node.height + node.arch_rise();
    let sizes = nodes(lines).concat().into_iter().map(|node| [node.left, node.right, crown(&node)]);
    sizes.map(|sizes| sizes.map(|size| (size * 100.0).round() / 100.0)).collect()
}

pub(crate) fn names(lines: &Centrelines) -> Vec<String> {
    lines.laneways(|| "id".into()).into_iter().map(|laneway| laneway.name).collect()
}

#[test]
fn a_table_as_people_save_it_reads_like_a_clean_one() {
    for text in [
        "x,y,z\n1000,0,-10\n1030,0,-10\n1030,12.5,-10\n",
        "\u{feff}Easting;Northing;Elevation\r\n1000;0;-10\r\n\r\n1030;0;-10\r\n;;\r\n1030;12,5;-10\r\n",
        "Level 3, \"east\nsurveyed 1.2.\n\n X , Y , Z ,\n1000, 0, -10,\n1030,0,-10\n1030,12.5,-10",
        "sep=;\rNorth (m);East [m];Height\r0;1.000,00;-10\r0;1.030,00;-10\r12,500;1.030;\u{2212}10\r",
        "Point\tX_m\tY_m\tRL\nA\t1 000\t0\t-10\nB\t1 030\t0\t-1e1\nC\t1'030\t12.5\t-10\n",
        "x,y,z,note\n\"1,000.0\",0,-10,portal, rusty\n# it's 5\" wide\n1030,0,-10,\"two\nlines\"\nX,Y,Z,note\n1030,12.5,-10\n",
        "x,y,z\n[km],m,(m)\n1,0,-10\n1.03,0,-10\n1.03,12.5,-10\n",
        "line,x,y,z\nMain drive,1000,0,-10\nmain\u{a0}drive,1030,0,-10\n,1030,12.5,-10\n",
        "P,N,E,Z,D,length,distance\n1,0,1000,-10,peg,0,0\n2,0,1030,-10,peg,30,30\n3,12.5,1030,-10,face,9,9\n",
        "# x   y   z\n1000  0  -10\n1030  0  -10\n 1030 12.5 -10\n",
        "name,x (mm),y in cm,z\nP1,1000000,0,-10\nP2,1030000,0,-10\nP3,1030000,1250,-10\n",
        "x,y,z\n1000,0,-10\n1030,0,-10\n1030,\"12,5\",-10\n",
        "fid,id,East,North,Up\n1,1,1000,0,-10\n2,2,1030,0,-10\n3,3,1030,12.5,-10\n",
        "X_UTM,UTM North,Floor elevation\n1000,0,-10\n1030,0,-10\n1030,12.5,-10\n",
        "X (North),Y (easting in m),Z\n0,1000,-10\n0,1030,-10\n12.5,1030,-10\n",
        "All coordinates in centimetres\nx,y,z\n100000,0,-1000\n103000,0,-1000\n103000,1250,-1000\n",
        "Easting (MGA94 zone 55),Northing (m; local grid),Height (m a.s.l.)\n1000,0,-10\n1030,0,-10\n1030,12.5,-10\n",
        "x,y,z (positive down)\n1000,0,10\n1030,0,10\n1030,12.5,10\n",
        "x,y,z,2019,2020,2021\n1000,0,-10\n1030,0,-10\n1030,12.5,-10\n",
        "seq,x,y,z\n3,1030,12.5,-10\n1,1000,0,-10\n2,1030,0,-10\n",
        "x1,y1,z1,x2,y2,z2\n1000,0,-10,1030,0,-10\n1030,0,-10,1030,12.5,-10\n",
        "x,y,z,x2,y2,z2\n1000,0,-10,1030,0,-10\n1030,0,-10,1030,12.5,-10\n",
        "name,x,y,z\nA,1000,0,-10\nB,1030,0,-10\nC,1030,12.5,-10\nTotal:,3060,12.5,-30\n",
        "line,x,y,z\nSüd 1,1000,0,-10\nSu\u{308}d 1.,1030,0,-10\nＳüｄ １,1030,12.5,-10\n",
        "x0,y0,z0,x1,y1,z1\n1000,0,-10,1030,0,-10\n1030,0,-10,1030,12.5,-10\n",
        "From,To,Start East,StartNorth,RL_from,to_x,Y end,End elevation (m)\na,b,1000,0,-10,1030,0,-10\nb,c,1030,0,-10,1030,12.5,-10\n",
        "Units: cm\nx,y,z\n100000,0,-1000\n103000,0,-1000\n103000,1250,-1000\n",
    ] {
        let lines = read(text).unwrap_or_else(|fault| panic!("{fault} in {text:?}"));
        assert_eq!(
            paths(&lines),
            [[[1000.0, -10.0, 0.0], [1030.0, -10.0, 0.0], [1030.0, -10.0, -12.5]]],
            "{text:?}"
        );
        assert_eq!((lines.segment_count(), lines.length()), (2, 42.5), "{text:?}");
        assert!(lines.warnings().iter().all(|it| it.contains("not used")), "{text:?}");
        assert_eq!(sizes(&lines), [[2.0, 2.0, 3.83]; 3]);
    }
    let utf_16: Vec<u8> =
        "\u{feff}x\ty\tz\n0\t0\t0\n3\t4\t0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(survey::read(&utf_16, &Default::default()).unwrap().length(), 5.0);
}

#[test]
fn what_is_wrong_or_ambiguous_is_named_with_its_line() {
    for (text, cause) in [
        ("title\r\n\r\nx,y,z\r\n0,0,-10\r\n\r\n\r\n30,abc,-10\r\n", "line 7: y \"abc\" is not a number"),
        ("x,y,z\n0,0,0\n1,inf,0\n", "line 3: y \"inf\" is not a number"),
        ("x,y,z\n0,0,0\n1,1/2,0\n", "line 3: y \"1/2\" is not a number"),
        ("x,y,z\n0,0,0\n#REF!,1,0\n", "line 3: x \"#REF!\" is not a number"),
        ("x,y,z\n0,0,0\n1,1\n", "line 3: z is missing"),
        ("x,y,z\n0,0,0\n30,12,5,-10\n", "line 3: there are 4 cells"),
        ("x,y,z\n0,0,0\n\"1,234\",0,0\n", "line 3: x \"1,234\" could have decimals or thousands"),
        ("x;y;z\n0,5;0;0\n1.234;0;0\n", "line 3: x \"1.234\" could have decimals or thousands"),
        ("x,y,z,note\n0,0,0,\"open\n1,0,0,\n2,0,0,\n", "line 2: a quotation mark is never closed"),
        ("x,easting,y,z\n", "line 1: \"x\" and \"easting\" both mean x"),
        ("a title\nx,y,depth\n0,0,0\n", "line 2: the header has no column for z"),
        ("lat,lon,z\n0,0,0\n", "not latitude and longitude"),
        ("x (deg),y (deg),z\n7.1,46.1,0\n7.2,46.1,0\n", "line 1: the qualifier in the heading \"x (deg)\""),
        ("x,y,z\n7.1°,46.1°,0\n", "line 2: x \"7.1°\" is in degrees"),
        ("Units: chains\nx,y,z\n0,0,0\n9,0,0\n", "line 1: the units in \"Units: chains\" are not understood"),
        ("x,y,z\n0,0,0\n# units: feet\n9,0,0\n", "line 3: the units change here"),
        ("x,y,z,unit\n0,0,0,ft\n9,0,0,ft\n", "the column \"unit\" speaks of feet"),
        ("x,y,z\ndeg,deg,m\n7,46,0\n9,46,0\n", "the qualifier in the heading \"x (deg)\""),
        ("x,y,z,left\n0,0,0,-1\n9,0,0,1\n", "line 2: left \"-1\" is negative"),
        ("x,y,z\n0,0,0\n", "two points"),
        ("", "no header"),
        ("from,to,tape,compass,clino\na,b,5,0,120\n", "line 2: inclination \"120\" is not between"),
    ] {
        assert_refused(read(text), cause);
    }
}

#[test]
fn an_encoding_and_a_decimal_mark_can_be_given() {
    let file = b"line,x,y,z\nS\xfcd,0,0,0\nS\xfcd,9,0,0\n";
    let mut options = CentrelineOptions::default();
    assert_eq!(answers(survey::read(file, &options), "line 2: the name"), [Answer::Encoding]);
    options.encoding = Some("latin1".parse().unwrap());
    assert_eq!(names(&survey::read(file, &options).unwrap()), ["Süd"]);
    assert_refused("klingon".parse::<adit_formats::TextEncoding>(), "is no encoding");

    let text = "x,y,z\n0,0,0\n\"1,234\",0,0\n";
    assert_eq!(answers(read(text), "decimals or thousands").len(), 2);
    for (mark, length) in [(DecimalMark::Point, 1234.0), (DecimalMark::Comma, 1.234)] {
        assert_eq!(read_with(text, |options| options.decimal = Some(mark)).unwrap().length(), length);
    }
}

#[test]
fn columns_can_be_named_by_heading_or_by_number() {
    let text = "Stollen 3\nRechts (ft);Hoch (ft);Höhe NN (ft)\n0;0;0\n100;0;0\n";
    assert!(matches!(answers(read(text), "line 2")[..], [Answer::SomeColumn(_)]));
    assert_eq!(read_as(text, &["x=rechts", "y=Hoch (ft)", "z=3"]).unwrap().length(), 30.48);
    assert_refused(
        read_as(text, &["x=rechts", "y=hoch", "z=Tiefe"]),
        "no column \"Tiefe\" among \"Rechts (ft)\"",
    );

    let swapped = read_as("x,y,z\n0,0,0\n9,0,0\n", &["y=x", "x=y"]).unwrap();
    assert_eq!(paths(&swapped)[0][1], [0.0, 0.0, -9.0]);
    for bare in [
        "1,0,5,-10,peg\n2,30,5,-10,peg\n",
        "Job 7 of 12 May\n1,0,5,-10,peg\n2,30,5,-10,peg\n",
        "1 0 5 -10\n2 30 5 -10\n",
    ] {
        assert_refused(read(bare), "no header");
        assert_eq!(
            paths(&read_as(bare, &["y=2", "x=3", "z=4"]).unwrap()),
            [[[5.0, -10.0, 0.0], [5.0, -10.0, -30.0]]]
        );
    }
    assert_refused("colour=a".parse::<survey::ColumnChoice>(), "the meanings are x, y, z, line");
    for meaning in survey::Meaning::common() {
        assert_eq!(meaning.to_string().parse::<survey::Meaning>().unwrap(), meaning);
    }
}

#[test]
fn unused_columns_are_named_and_all_can_be_previewed() {
    let text = "x,y,z,depth,crew,\n0,0,0,1,A,\n9,0,0,2,B,\n";
    assert_eq!(read(text).unwrap().warnings(), ["columns that are not used: \"depth\", \"crew\""]);
    assert!(read_as(text, &["ignore=depth", "ignore=crew"]).unwrap().warnings().is_empty());

    let columns = survey::columns(b"Level 3\nx,Hoch,z (ft)\n1,2,3\n4,5,6\n", &Default::default());
    let meanings: Vec<_> = columns.iter().map(|column| column.meaning.map(|it| it.to_string())).collect();
    assert_eq!(meanings, [Some("x".into()), None, Some("z (feet)".into())]);
    assert_eq!(
        (&*columns[1].heading, &columns[1].cells[..]),
        ("Hoch", &["2".to_owned(), "5".to_owned()][..])
    );
}

#[test]
fn a_table_past_the_row_limit_is_refused_before_its_cells_are_read() {
    // The fault in its first row would be found first by a reader that counted as it went.
    let text = "x,y,z\n1,2,3,4\n".to_owned() + &"1\n".repeat(1 << 22);
    assert_refused(read(&text), "too many rows");
}

#[test]
fn names_in_runs_are_lines_and_widths_are_kept() {
    let lines =
        read("name,x,y,z,width,height\nMain,0,0,0,5,4\nMain,9,0,0,,\nSide,9,0,0,3,2\n,9,9,0,3,2\n").unwrap();
    assert_eq!((names(&lines), lines.segment_count()), (vec!["Main".into(), "Side".into()], 2));
    assert_eq!(sizes(&lines), [[2.5, 2.5, 4.0], [2.0, 2.0, 3.83], [1.5, 1.5, 2.0], [1.5, 1.5, 2.0]]);
    assert_eq!(read("id,x,y,z\n1,0,0,0\n1,0,10,0\n2,50,0,0\n2,50,10,0\n").unwrap().length(), 20.0);
}

#[test]
fn shots_come_in_any_order_with_back_sights_and_wall_shots() {
    let text = "# units: tape meter compass clino degree\n# from to tape compass clino\n\
                a,b,10,90/270,0/-1\nb,-,1.2,5,5\nc,d,3,,down\nc,b,5,180,0\n";
    let lines = read(text).unwrap();
    assert_eq!((lines.segment_count(), lines.length(), lines.warnings().len()), (3, 18.0, 0));
    assert_eq!(paths(&lines), [[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, -5.0], [10.0, -3.0, -5.0]]]);
}

#[test]
fn sizes_of_shots_follow_the_direction_of_travel_and_dates_are_no_sizes() {
    let text = "from,name,distance,azimuth,inclination,left,right,up,down\n\
                1,2,10,0,0,1,3,2,0.5/7\n3,2,10,180,0,,,,\n4,3,10,180,0,1,43102,0,0\n";
    let lines = read(text).unwrap();
    assert_eq!(sizes(&lines), [[1.0, 3.0, 2.5], [1.0, 3.0, 2.5], [2.0, 1.0, 3.62], [2.0, 1.0, 3.62]]);
    assert!(lines.warnings()[0].starts_with("line 4: a size that a spreadsheet has made a date"));
}

#[test]
fn units_come_from_the_user_or_the_header_and_must_agree() {
    let mut feet = CentrelineOptions::default();
    feet.units = Some(Units::Feet);
    let in_feet = |text: &str| survey::read(text.as_bytes(), &feet);
    assert_eq!(in_feet("x,y,z\n0,0,0\n100,0,0").unwrap().length(), 30.48);
    assert_eq!(read("x (ft),y,z\n0,0,0\n0,100,0").unwrap().length(), 30.48);
    assert_refused(in_feet("x (m),y,z\n0,0,0\n100,0,0"), "line 1: the table names its own units");
    assert_refused(in_feet("units: mm\nx,y,z\n0,0,0\n100,0,0"), "line 2: the table names its own units");
    assert_eq!(read("x (in),y,z\n0,0,0\n100,0,0").unwrap().length(), 2.54);
    for unit in ["US ft", "U.S. survey feet", "ftUS"] {
        let lines = read(&format!("x ({unit}),y,z\n0,0,0\n0,3937,0")).unwrap();
        assert!((lines.length() - 1200.0).abs() < 1e-9, "{unit}");
    }
    for (heading, east) in [("azimuth (mils)", 1600), ("bearing (M)", 90)] {
        let lines = read(&format!("from,to,tape,{heading},clino\n1,2,10,{east},0")).unwrap();
        assert_eq!(paths(&lines)[0][1], [10.0, 0.0, 0.0]);
    }
    let grads =
        read("# units: tape feet compass clino grad\n# from, to, tape, compass, clino\n1,2,100,100,0")
            .unwrap();
    assert_eq!(paths(&grads)[0][1], [30.48, 0.0, 0.0]);
}

#[test]
fn parts_without_a_common_station_are_asked_about() {
    use survey::LooseParts::*;
    let text = "from,to,tape,compass,clino\np,q,5,270,0\na,b,10,90,0\n";
    assert_eq!(answers(read(text), "from \"p\" to \"a\""), [Skip, Apart].map(Answer::Loose));
    let longest = read_with(text, |options| options.loose = Some(Skip)).unwrap();
    assert_eq!((paths(&longest), longest.length()), (vec![vec![[0.0; 3], [10.0, 0.0, 0.0]]], 10.0));
    let apart = read_with(text, |options| options.loose = Some(Apart)).unwrap();
    assert_eq!(paths(&apart)[1], [[20.0, 0.0, 0.0], [30.0, 0.0, 0.0]]);
}

#[test]
fn a_line_of_one_point_is_asked_about_unless_it_is_on_another() {
    let text = "line,x,y,z\nA,0,0,0\nA,9,0,0\nFace,20,0,0\n";
    let skip = survey::LooseParts::Skip;
    assert_eq!(answers(read(text), "line 4"), [Answer::Loose(skip), column("ignore=line")]);
    assert_eq!(read_with(text, |options| options.loose = Some(skip)).unwrap().length(), 9.0);
    assert!(read(&text.replace("20", "9")).unwrap().warnings().is_empty());
}

#[test]
fn the_straightest_way_runs_through_a_junction() {
    let lines = read("from,to,tape,compass,clino\na,b,10,90,0\nb,side,5,0,0\nb,c,10,90,0\n").unwrap();
    assert_eq!(paths(&lines)[0], [[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    assert_eq!(paths(&lines).len(), 2);
}

#[test]
fn damaged_tables_never_panic() {
    let text = "t\nfrom;to;tape (ft);compass;clino;left\n1;2;1.000,5;193/13;-4;\"2\"\n2;-;3;4;5;\n";
    assert_survives_damage(text.as_bytes(), |file| survey::read(file, &Default::default()));
}

#[test]
fn a_duct_is_cut_only_where_a_bend_is_too_tight() {
    let lines = read("x,y,z\n0,0,0\n10,0,0\n10,10,0\n20,10,0\n10,10.2,0\n10,20,0\n").unwrap();
    let ducts = lines.ducts(0.5, || "id".into());
    assert_eq!(ducts.len(), 2);
    assert!(ducts.iter().all(|duct| duct.validate().is_ok()));
}

#[test]
fn a_ring_that_closes_at_a_sharp_point_gives_valid_ducts() {
    let lines = read("x,y,z\n0,0,0\n2,0.1,0\n20,9,0\n40,0,0\n20,-9,0\n2,-0.1,0\n0,0,0\n").unwrap();
    assert!(lines.ducts(0.5, || "id".into()).iter().all(|duct| duct.validate().is_ok()));
}
