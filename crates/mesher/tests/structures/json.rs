use adit_mesher::structure::{Structure, StructureFields};
use serde_json::{Value, from_value, json, to_value};

fn complete() -> [Value; 10] {
    let node = |x| json!({"at": [x, 0.0, 0.0], "left": 1.0, "right": 2.0, "height": 3.0, "left2": 2.5, "right2": 0.5, "use_second": true});
    let duct = json!({"kind": "duct", "radius": 0.1, "vertical_offset": 0.7, "corner": "bezier", "sides": 7, "bend_steps": 3,
        "caps": true, "start_color": "#102030", "end_color": "#40506070", "show_arrows": false, "arrow_speed": 2.5,
        "arrow_direction": -1, "fan": {"curve": [[1.0, 9.0], [2.0, 4.0]]}, "friction": 0.002, "leakage": 40.0,
        "side": 0.5, "extend": [1.0, -2.0], "ends": "straight", "fan_at": 3.0, "fan_state": "off", "shock": 1.5});
    let route = json!({"route": [{"laneway": "a", "order": "reverse"}], "vertical_offset": -0.7, "side": 0.5, "extend": [1.0, -2.0]});
    [
        with(duct.clone(), json!({"nodes": [[0.0, 0.0, 0.0], [0.1, 0.2, 0.30000000000000004]]})),
        with(duct, json!({"route": [{"laneway": "a", "order": "reverse"}]})),
        json!({"kind": "laneway", "nodes": [node(0.0), node(9.0)], "profile": "round", "lining": "concrete", "fan": {"flow": 3.0},
            "friction": 0.01, "resistance": 0.2, "portal": [true, false], "fan_at": 3.0, "fan_state": "reversed",
            "shock": 1.5, "lamps": 6.0, "carving": 1}),
        with(route.clone(), json!({"kind": "pipe", "radius": 0.1, "sides": 7, "color": "#aabbcc",
            "pump": {"flow": 0.5, "on": false}})),
        json!({"kind": "rail", "route": route["route"], "side": 0.5, "extend": [1.0, -2.0]}),
        with(route, json!({"kind": "cable", "radius": 0.1, "links": 8, "color": "#aabbcc"})),
        json!({"kind": "wall", "across": {"laneway": "a", "at": 4.0}, "thickness": 0.3, "material": "planks", "uv_scale": 2.0,
            "openings": [], "fan": {"flow": 3.0}, "fan_state": "off"}),
        json!({"kind": "cylinder", "start": [0.0, 0.0, 0.0], "end": [1.0, 2.0, 3.0], "radius": 0.5, "sides": 6, "roll": 15.0, "color": "#aabbcc"}),
        json!({"kind": "cable", "start": [0.0, 0.0, 0.0], "end": [1.0, 2.0, 3.0], "length": 9.0, "radius": 0.1, "links": 8, "color": "#aabbcc"}),
        json!({"kind": "wall", "origin": [1.0, 2.0, 3.0], "yaw": 30.0, "length": 5.0, "height": 3.0, "thickness": 0.0, "material": "planks",
            "fan": null, "fan_state": "on", "uv_scale": 2.0, "openings": [{"left": 1.0, "right": 2.0, "bottom": 0.0, "top": 2.0, "door": "open"}]}),
    ]
    .map(|shape| with(shape, json!({"id": "x", "name": "A \"name\"", "hidden": true, "highlight": true})))
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn complaint(structure: Value) -> String {
    from_value::<Structure>(structure).unwrap_err().to_string()
}

#[test]
fn every_field_of_every_kind_round_trips() {
    for given in complete() {
        let structure: Structure = from_value(given.clone()).unwrap();
        assert_eq!(structure.validate(), Ok(()));
        assert_eq!(to_value(structure).unwrap(), given);
    }
}

#[test]
fn defaults_are_filled_in() {
    let duct = json!({"id": "d", "kind": "duct", "radius": 1, "nodes": [[0, 0, 0], [1, 0, 0]]});
    let written = to_value(from_value::<Structure>(duct).unwrap()).unwrap();
    let defaults = json!({"corner": "arc", "sides": 10, "bend_steps": 10, "caps": false, "start_color": "#bfff00",
        "end_color": "#bfff00", "show_arrows": true, "arrow_speed": 1.0, "arrow_direction": 1, "hidden": false});
    assert_eq!(with(written.clone(), defaults), written);
}

#[test]
fn wrong_fields_are_named() {
    let [duct, _, laneway, .., wall] = complete();
    let changed = |structure: &Value, change| complaint(with(structure.clone(), change));
    assert!(changed(&duct, json!({"radios": 1})).contains("unknown field `radios`"));
    assert!(changed(&duct, json!({"yaw": 1})).contains("`yaw` is not a field of a duct"));
    assert!(changed(&duct, json!({"route": []})).contains("together with `nodes`"));
    assert!(changed(&duct, json!({"arrow_direction": 0})).contains("must be 1 or -1"));
    assert!(changed(&duct, json!({"start_color": "#+12345"})).contains("#rrggbb"));
    assert!(changed(&duct, json!({"sides": 4.5})).contains("whole number"));
    assert!(changed(&duct, json!({"nodes": [[1, 2, 3, 4]]})).contains("length"));
    assert!(changed(&laneway, json!({"nodes": [[0, 0, 0]]})).contains("`nodes[0]` must be an object"));
    assert!(
        changed(&laneway, json!({"nodes": [{"at": [0, 0, 0], "left": 1, "right": 1}]})).contains("`height`")
    );
    assert!(
        changed(&wall, json!({"openings": [{"left": 0, "right": 1, "bottom": 0, "top": 1, "x": 0}]}))
            .contains("`x`")
    );
    assert!(
        complaint(json!({"id": "c", "kind": "cylinder", "start": [0, 0, 0]})).contains("`end` is missing")
    );
}

#[test]
fn a_change_keeps_other_fields_and_null_clears_one() {
    let [duct, ..] = complete();
    let apply =
        |change| from_value::<StructureFields>(change).unwrap().apply_to(from_value(duct.clone()).unwrap());
    let change = json!({"radius": 2.0, "fan": null});
    assert_eq!(to_value(apply(change.clone()).unwrap()).unwrap(), with(duct.clone(), change));
    assert!(apply(json!({"kind": "wall"})).unwrap_err().to_string().contains("`kind` is fixed"));
}

#[test]
fn every_kind_has_triangles_and_is_read_back_from_its_json() {
    for kind in adit_mesher::structure::Kind::ALL {
        let built = crate::support::build(kind.example());
        assert!(built.meshes().iter().any(|mesh| mesh.triangle_count() > 0), "{kind}");
        let json = serde_json::to_string(built.structure()).unwrap();
        assert_eq!(&serde_json::from_str::<Structure>(&json).unwrap(), built.structure());
    }
}
