//! Gas, seen as smoke.

use serde_json::json;

use crate::{Set, fill, middle};

#[test]
fn smoke_hides_the_face_and_thins_as_the_air_takes_it() {
    let nodes = [0, 30].map(|x| json!({"at": [x, -20, 0], "left": 2, "right": 2, "height": 3}));
    let drive = json!({
        "op": "add", "kind": "laneway", "nodes": nodes, "lamps": 5, "portal": [true, true], "fan": {"flow": 14},
    });
    let Some(set) = Set::new("flat", &[drive, fill([22, -20, -1], [22, -18, 0], "#ff0000")]) else { return };
    let green = || middle(&set.picture([6.0, -18.5, 0.0], [22.0, -18.5, 0.0], &[]))[1];
    let clear = green();
    set.build(&[
        json!({"op": "release", "at": [14, -19, 0], "volume": 2}),
        json!({"op": "tick", "count": 120}),
    ]);
    let thick = green();
    set.build(&[json!({"op": "tick", "count": 1500})]);
    let thin = green();
    assert!(clear + 2.0 < thin && thin + 20.0 < thick, "{clear} {thin} {thick}");
}
