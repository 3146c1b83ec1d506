use adit_formats::json;
use adit_mesher::structure::{Duct, Structure};

use crate::{assert_every_truncation_fails, assert_refused};

const WALL: &str = r#"{"id": "w", "kind": "wall", "origin": [0, 0, 0]}"#;

#[test]
fn names_and_survey_coordinates_come_back_exactly() {
    let mut duct = Duct::new([[500_000.125, 0.1, 4_400_000.3], [500_010.1, 0.2, 4_400_000.7]], 0.5);
    duct.arrow_speed = 2.5;
    let structures = [Structure::new("d", duct).named("=风筒 \"A\"\n")];
    let mut file = Vec::new();
    json::write(&structures, &mut file).unwrap();
    assert_eq!(json::read(&file).unwrap(), structures);
    assert_every_truncation_fails(file.trim_ascii_end(), json::read);
}

#[test]
fn a_bare_list_with_a_byte_order_mark_is_read() {
    assert_eq!(json::read(format!("\u{feff}\r\n[{WALL}]").as_bytes()).unwrap()[0].id.as_str(), "w");
}

#[test]
fn faults_are_named() {
    assert_refused(json::read(format!("[{WALL}, {WALL}]").as_bytes()), "two structures have the id \"w\"");
    assert_refused(json::read(br#"{"version": 2, "things": []}"#), "needs a newer Adit");
    assert_refused(json::read(b"[\n{\"id\": \"w\", \"knid\": 1}]"), "line 2");
    assert_refused(json::read(&b"[".repeat(100_000)), "not a valid");
}
