use adit_mesher::structure::{Color, Cylinder, Duct, Fan, Kind, Wall};
use glam::{DVec3, vec2};

use super::desk::Desk;
use super::{EYE, laneway};
use crate::editor::gizmo::handles;
use crate::editor::handle::Grip;
use crate::editor::kinds::{self, DrawTool};
use crate::input::KeyCode::Escape;

fn pipe() -> Desk {
    let mut desk = Desk::new(
        EYE,
        [("pipe", Cylinder::new([0.123_456_7, 1.0, 0.0], [5.0, 1.0, 0.0], 0.312_345_6).into())],
    );
    desk.press("pipe");
    desk
}

#[test]
fn typed_values_are_one_step_each_and_leave_the_rest_exact() {
    let mut desk = pipe();
    let before = desk.shape("pipe").as_cylinder().unwrap().clone();
    desk.fill("Radius", "0.312");
    for typed in ["4.5", "4,5"] {
        desk.in_one_step(|desk| {
            desk.fill("Radius", typed);
            assert_eq!(*desk.shape("pipe"), Cylinder::new(before.start, before.end, 4.5).into());
        });
    }
    assert_eq!(desk.shape("pipe").as_cylinder(), Some(&before));
    desk.fill("Colour", "FF8800");
    desk.fill("Name", "Rising main, \"Süd\"");
    assert_eq!(desk.shape("Rising main, \"Süd\"").as_cylinder().unwrap().color, Color::rgb(255, 136, 0));
}

#[test]
fn a_bad_entry_names_its_cause_and_changes_nothing() {
    let mut desk = pipe();
    let before = desk.sim.hash().unwrap();
    let entries = [
        ("Radius", "wide", "\"wide\" is not a number"),
        ("Radius", "1,000", "could be 1 or 1000"),
        ("Radius", "-1", "Radius must be at least"),
        ("Sides", "1e12", "Too many sides"),
        ("Colour", "red", "not a colour"),
    ];
    for (label, typed, reason) in entries {
        desk.fill(label, typed);
        assert!(desk.shows(reason), "{reason}");
    }
    assert_eq!(desk.sim.hash().unwrap(), before);
}

#[test]
fn dragging_a_number_is_one_step_and_esc_takes_it_back() {
    let mut desk = pipe();
    let scrub = |desk: &mut Desk| {
        desk.point_at_text("Radius", 120.0);
        desk.button(true);
        (0..4).for_each(|_| desk.move_by(vec2(15.0, 0.0)));
    };
    desk.in_one_step(|desk| {
        scrub(desk);
        desk.button(false);
    });
    let before = desk.sim.hash().unwrap();
    scrub(&mut desk);
    desk.key(Escape);
    desk.move_by(vec2(15.0, 0.0));
    desk.button(false);
    assert_eq!((desk.sim.hash().unwrap(), desk.selected()), (before, vec!["pipe"]));
}

#[test]
fn a_fan_is_fitted_and_its_airflow_is_shown() {
    let mut desk = Desk::new(EYE, [("vent", Duct::new([[0.0, 2.0, 0.0], [50.0, 2.0, 0.0]], 0.5).into())]);
    desk.press("vent");
    desk.press("None");
    desk.press("Fixed flow");
    desk.fill("Fan flow", "7,85");
    assert_eq!(desk.shape("vent").as_duct().unwrap().fan, Some(Fan::Flow(7.85)));
    desk.sim.go_live();
    while {
        desk.sim.poll();
        desk.sim.is_solving_airflow()
    } {
        std::thread::yield_now();
    }
    // Q / A, and k L perimeter Q^2 / A^3 with 1.5 velocity pressures.
    assert!(desk.shows("9.99 m/s") && desk.shows("163.83 Pa"));
}

#[test]
fn the_list_is_searched_and_hides_structures() {
    let mut desk = Desk::new(EYE, ["north wall", "south wall"].map(|id| (id, Wall::new([0.0; 3]).into())));
    desk.fill_at("Search", 0.0, "SOUTH");
    assert!(desk.shows("south wall") && !desk.shows("north wall"));
    desk.in_one_step(|desk| {
        desk.point_at_text("south wall", -75.0);
        desk.click();
        assert!(desk.built("south wall").structure().hidden);
    });
}

#[test]
fn every_kind_is_drawn_by_a_tool_and_has_fields_and_handles() {
    for &kind in Kind::ALL {
        let entry = kinds::entry(kind);
        let drawn = entry.tool.behaviour().through(&[DVec3::ZERO, DVec3::X * 9.0], &Default::default());
        assert!(DrawTool::ALL.contains(&entry.tool) && drawn[0].kind() == kind, "{kind}");

        let mut desk = Desk::new(EYE, [("it", kind.example())]);
        desk.press("it");
        assert!(desk.shows(&entry.name.to_uppercase()), "{kind}");
        assert!(["Start", "Origin", "Node"].into_iter().any(|label| desk.shows(label)), "{kind}");
        let selection = ["it".into()].into_iter().collect();
        let handles = handles(desk.sim.structures(), &selection, &desk.camera, 1.0);
        assert!(handles.iter().any(|handle| matches!(handle.grip, Grip::On(..))), "{kind}");
    }
}

#[test]
fn a_laneway_is_made_round_and_given_a_diameter() {
    let mut desk = Desk::new(EYE, [("raise", laneway([[0.0, -20.0, 0.0], [0.0, 0.0, 0.0]]))]);
    desk.press("raise");
    desk.press("Arch");
    desk.press("Round");
    assert!(!desk.shows("Wall height"));
    desk.fill("Diameter", "2,4");
    let area = desk.built("raise").measures().section_area.unwrap();
    assert!((area - 4.523_893).abs() < 1e-6, "{area}");
}
