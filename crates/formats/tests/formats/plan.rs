use adit_formats::plan::{self, Air, Paper, Passage, Plan};
use adit_mesher::structure::{
    Bounds, Built, Door, Fan, FanState, Laneway, LanewayNode, Opening, Scene, Structure, Wall,
};
use glam::{DVec2, dvec2, dvec3};
use proptest::prelude::*;

use crate::{assert_refused, seeded};

fn laneway(name: &str, points: &[[f64; 3]]) -> Structure {
    let nodes = points.iter().map(|&at| LanewayNode::new(at, 2.0, 2.0, 3.0));
    Structure::new(name, Laneway::new(nodes)).named(name)
}

fn svg(plan: &Plan) -> String {
    let mut file = Vec::new();
    plan.write(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}

/// The elements of one group.
fn group<'a>(svg: &'a str, id: &str) -> impl Iterator<Item = &'a str> {
    svg.split_once(&format!("<g id=\"{id}\">\n")).unwrap().1.lines().take_while(|&line| line != "</g>")
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

fn content(element: &str) -> Option<&str> {
    Some(element.strip_suffix("</text>")?.split_once('>')?.1)
}

fn texts<'a>(svg: &'a str, id: &str) -> Vec<&'a str> {
    let mut texts: Vec<_> = group(svg, id).filter_map(content).collect();
    texts.sort_unstable();
    texts
}

/// The corners of a path without arcs.
fn corners(element: &str) -> Vec<DVec2> {
    let points = attribute(element, "d").split(['M', 'L', 'Z']).filter_map(|point| point.split_once(' '));
    points.map(|(x, y)| dvec2(x.parse().unwrap(), y.parse().unwrap())).collect()
}

fn extent(points: &[DVec2]) -> [DVec2; 2] {
    [DVec2::min, DVec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap())
}

#[test]
fn it_is_to_scale_with_north_up_and_the_bar_agrees() {
    let (east, north) = (500_000.0, -7_000_000.0);
    let points = [[east, 0.0, north], [east + 100.0, 0.0, north], [east + 100.0, 0.0, north - 30.0]];
    let scene = Scene::from_structures([laneway("a", &points)]).unwrap();
    let svg = svg(&Plan::new(&scene, "Mine").at_scale(Some(500)));
    assert!(svg.contains("width=\"420mm\" height=\"297mm\" viewBox=\"0 0 420 297\""));

    let outline = corners(group(&svg, "workings").next().unwrap());
    let [min, max] = extent(&outline);
    assert!((max - min).abs_diff_eq(dvec2(204.0, 64.0), 0.02), "{}", max - min);
    assert!(
        outline.iter().filter(|at| at.x == min.x).all(|at| at.y > max.y - 8.1),
        "the west end is in the south"
    );

    let bar: Vec<_> =
        group(&svg, "scale").filter(|line| line.starts_with("<path")).flat_map(corners).collect();
    let [min, max] = extent(&bar);
    assert_eq!(
        ((max.x - min.x).round(), texts(&svg, "scale")),
        (40.0, vec!["0", "20 m", "Scale 1:500 on A3"])
    );
    assert!(["500040 E", "7000000 N"].iter().all(|line| texts(&svg, "grid").contains(line)));
    assert_refused(Plan::new(&scene, "").on(Paper::A4).at_scale(Some(100)).write(Vec::new()), "or 1:750");
}

#[test]
fn each_split_has_its_quantity_and_an_arrow_that_points_with_the_air() {
    let scene = Scene::from_structures([laneway("a", &[[0.0; 3], [90.0, 0.0, 0.0]])]).unwrap();
    let air = |_: &Built| Some(Air::new([(15.0, 20.0), (30.0, 20.0), (60.0, -0.5), (90.0, 0.0)]));
    let svg = svg(&Plan::new(&scene, "Mine").with_air(&air));
    assert_eq!(texts(&svg, "labels"), ["0.50 m³/s", "20.0 m³/s", "a"]);
    let arrows = group(&svg, "symbols").filter(|line| attribute(line, "fill") != "#fff").map(corners);
    assert_eq!(arrows.map(|arrow| arrow[3].x > arrow[0].x).collect::<Vec<_>>(), [true, false]);
}

fn two_levels() -> Scene {
    let mut shaft = laneway("Shaft", &[[0.0, -60.0, 0.0], [0.0, 0.0, 0.0]]);
    if let adit_mesher::structure::Shape::Laneway(shaft) = &mut shaft.shape {
        shaft.fan = Some(Fan::Pressure(900.0));
    }
    let wall = |name: &str, at: [f64; 3], openings: &[Opening]| {
        let mut wall = Wall::new(at);
        (wall.yaw, wall.length, wall.openings) = (90.0, 4.0, openings.to_vec());
        Structure::new(name, wall).named(name)
    };
    let gap = Opening::new(1.0, 2.0, 0.0, 2.0);
    let mut hidden = laneway("Hidden", &[[0.0, -90.0, 0.0], [80.0, -90.0, 0.0]]);
    hidden.hidden = true;
    Scene::from_structures([
        shaft,
        hidden,
        laneway("Upper", &[[0.0, -30.0, 0.0], [80.0, -30.4, 0.0]]),
        laneway("Lower", &[[0.0, -60.0, 0.0], [80.0, -60.0, 0.0]]),
        wall("Door", [20.0, -30.0, 2.0], &[gap.with_door(Door::Closed)]),
        wall("Seal", [20.0, -60.0, 2.0], &[]),
        wall("Louvre", [60.0, -60.0, 2.0], &[gap]),
        wall("Shed", [60.0, 0.0, 30.0], &[]),
    ])
    .unwrap()
}

#[test]
fn stacked_levels_are_all_named_and_each_can_be_drawn_alone() {
    let scene = two_levels();
    assert_eq!(plan::levels(&scene).iter().map(|level| level.height()).collect::<Vec<_>>(), [-30.0, -60.0]);
    let air = |built: &Built| {
        let mut air = Air::new([(30.0, 40.0), (60.0, -8.0)]);
        air.fan = Some((40.0, 900.0));
        (built.id().as_str() == "Shaft").then_some(air)
    };
    let plan = Plan::new(&scene, "Mine").with_air(&air);
    let whole = svg(&plan);
    let figures = ["40.0 m³/s at 900 Pa", "40.0 m³/s up, -60 to -30 m", "8.0 m³/s down, 0 to -30 m"];
    let names = ["Door", "Fan: Shaft", "Louvre", "Lower", "Seal", "Shaft", "Upper"];
    assert_eq!(texts(&whole, "labels"), [&figures[..], &names].concat());
    for meaning in ["Level -30 m", "Level -60 m", "Door, closed", "Regulator", "Stopping", "Wall"] {
        assert!(texts(&whole, "legend").contains(&meaning), "{meaning}");
    }

    let upper = Bounds::new(dvec3(-9.0, -29.0, -9.0), dvec3(99.0, -25.0, 9.0));
    for part in [plan.clone().of_level(Some(-30.0)), plan.clone().within(Some(upper))] {
        let svg = svg(&part);
        let shown = texts(&svg, "labels").into_iter().filter(|text| names.contains(text));
        assert!(texts(&svg, "labels").contains(&figures[2]));
        assert_eq!(shown.collect::<Vec<_>>(), ["Door", "Shaft", "Upper"]);
    }
    assert_refused(plan.of_level(Some(-200.0)).write(Vec::new()), "the levels are at -30, -60");
    assert_refused(Plan::new(&Scene::new(), "").write(Vec::new()), "no laneway, duct or wall");
}

#[test]
fn a_stopping_and_a_fan_are_drawn_where_they_are_along_their_laneway() {
    let nodes = [100.0, 200.0].map(|x| LanewayNode::new([x, 0.0, 0.0], 2.0, 2.0, 3.0));
    let mut drive = Laneway::new(nodes);
    (drive.fan, drive.fan_at, drive.fan_state) = (Some(Fan::Pressure(9.0)), 80.0, FanState::Off);
    let scene = Scene::from_structures([
        Structure::new("a", drive),
        Structure::new("seal", Wall::stopping("a", 30.0)),
    ]);
    let svg = svg(&Plan::new(&scene.unwrap(), "Mine").at_scale(Some(1000)));
    assert_eq!(texts(&svg, "labels"), ["Fan: a", "a", "off", "seal"]);
    let bars: Vec<_> = group(&svg, "symbols").take(2).flat_map(corners).collect();
    let [min, max] = extent(&bars);
    let fan: f64 = attribute(group(&svg, "symbols").nth(2).unwrap(), "cx").parse().unwrap();
    assert!((fan - min.midpoint(max).x - 50.0).abs() < 0.5, "{fan} and {min}");
}

#[test]
fn names_stay_text() {
    let mut structure = laneway("a", &[[0.0; 3], [90.0, 0.0, 0.0]]);
    structure.name = "<b>风 & \u{1}]]>".into();
    let svg = svg(&Plan::new(&Scene::from_structures([structure]).unwrap(), "</title>"));
    assert_eq!(texts(&svg, "labels"), ["&lt;b&gt;风 &amp;  ]]&gt;"]);
    assert!(svg.contains("<title>&lt;/title&gt;</title>"));
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn labels_never_collide_or_leave_the_map_and_any_left_out_are_counted(
        lines in prop::collection::vec((0..200, 0..150, 0..4, -60..60, 5..60), 1..120),
    ) {
        let structures = lines.iter().enumerate().map(|(n, &(x, z, level, east, south))| {
            let ends = [[x, -20 * level, z], [x + east, -20 * level, z + south]];
            laneway(&format!("Drive {n}"), &ends.map(|at| at.map(f64::from)))
        });
        let scene = Scene::from_structures(structures).unwrap();
        let air = |_: &Built| Some(Air::new([(99.0, 12.3)]));
        let mut file = Vec::new();
        let drawn = Plan::new(&scene, "Mine").on(Paper::A4).with_air(&air).write(&mut file).unwrap();

        let svg = String::from_utf8(file).unwrap();
        let boxes: Vec<_> = group(&svg, "labels").filter_map(|element| {
            let letters = content(element)?.chars().count() as f64;
            let [x, y, size] = ["x", "y", "font-size"].map(|name| attribute(element, name).parse::<f64>().unwrap());
            let width = letters * size * 0.56;
            let left = x - width * match attribute(element, "text-anchor") { "start" => 0.0, "middle" => 0.5, _ => 1.0 };
            Some([dvec2(left, y - 0.8 * size), dvec2(left + width, y + 0.2 * size)])
        }).collect();
        prop_assert_eq!(boxes.len() + drawn.labels_left_out, 2 * lines.len());
        prop_assert!(boxes.len() >= (2 * lines.len()).min(30));
        for (n, [min, max]) in boxes.iter().enumerate() {
            prop_assert!(min.min_element() > 10.0 && max.cmplt(dvec2(219.0, 200.0)).all());
            prop_assert!(boxes[..n].iter().all(|[low, high]| min.max(*low).cmpge(max.min(*high)).any()));
        }
    }
}

#[test]
fn a_dug_passage_is_drawn_with_one_figure_for_its_flow() {
    let scene = Scene::from_structures([laneway("a", &[[0.0; 3], [40.0, 0.0, 0.0]])]).unwrap();
    // The solver may give the pieces from the far end back.
    let pieces = [60.0, 40.0].map(|x| Passage::new(dvec3(x, 1.5, 0.0), dvec3(x + 20.0, 1.5, 0.0), 9.0, 7.5));
    let plan = Plan::new(&scene, "Mine").with_passages(pieces).at_scale(Some(500));
    assert_eq!(plan.write(Vec::new()).unwrap().structures, 1);
    let svg = svg(&plan);
    assert_eq!(texts(&svg, "labels"), ["7.5 m³/s", "a"]);
    assert!(texts(&svg, "legend").contains(&"Dug passage that carries air"));
    let [min, max] = extent(&group(&svg, "workings").flat_map(corners).collect::<Vec<_>>());
    assert!((max.x - min.x - 160.0).abs() < 0.02, "{}", max.x - min.x);
}

#[test]
fn short_dug_ways_side_by_side_have_only_the_greatest_flow_written() {
    let scene = Scene::from_structures([laneway("a", &[[0.0; 3], [40.0, 0.0, 0.0]])]).unwrap();
    let pieces = [(20.0, 1.5), (21.0, 7.5), (22.0, 2.5)]
        .map(|(x, flow)| Passage::new(dvec3(x, 1.5, 2.0), dvec3(x, 1.5, 4.0), 1.0, flow));
    let svg = svg(&Plan::new(&scene, "Mine").with_passages(pieces).at_scale(Some(500)));
    let mut labels = texts(&svg, "labels");
    labels.retain(|label| label.contains("m³/s"));
    assert_eq!(labels, ["7.5 m³/s"]);
}
