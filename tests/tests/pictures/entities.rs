//! Entities that a program or a script has inserted.

use serde_json::json;

use crate::{Set, middle};

#[test]
fn an_entity_with_a_cuboid_is_drawn_in_its_colour_until_it_is_despawned() {
    let cuboid = json!({"size": [2, 2, 2], "paint": {"color": [220, 30, 30]}});
    let components = json!({"transform": {"position": [0, 1, 0]}, "cuboid": cuboid});
    let insert = json!({"op": "insert", "id": "crate", "components": components});
    let Some(set) = Set::new("flat", &[insert]) else { return };
    let is_red = || {
        let [red, green, _] = middle(&set.picture([3.0, 3.0, 3.0], [0.0, 1.0, 0.0], &[]));
        red > 2.0 * green
    };
    assert!(is_red());
    set.build(&[json!({"op": "despawn", "id": "crate"})]);
    assert!(!is_red());
}
