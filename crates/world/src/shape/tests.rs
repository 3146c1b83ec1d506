use std::collections::BTreeSet;

use glam::{IVec3, ivec3};

use super::*;
use crate::{Block, CellBox, Registry, blocks};

fn block(name: &str) -> Block {
    Registry::new().describe(name).unwrap()
}

/// Every shape in all of its states.
fn every_block() -> Vec<Block> {
    let choices: [(&str, &[&str]); 10] = [
        ("facing", &["east", "south", "west", "north"]),
        ("half", &["top", "upper"]),
        ("open", &["true"]),
        ("hinge", &["right"]),
        ("shape", &Corner::NAMES[1..]),
        ("axis", &["x", "z"]),
        ("hanging", &["true"]),
        ("layers", &["3", "8"]),
        ("face", &["floor", "ceiling"]),
        ("rotation", &["0", "4", "12"]),
    ];
    let registry = Registry::new();
    let mut all: Vec<_> =
        Shape::FORMED.iter().map(|shape| block(&format!("brick_{}", shape.name()))).collect();
    for (key, values) in choices {
        for (earlier, value) in all.clone().iter().flat_map(|it| values.iter().map(move |value| (it, value)))
        {
            let mut state = state::of(earlier.name());
            state.insert(key.into(), (*value).into());
            let changed = registry.describe(&state::join(earlier.base_name(), &state));
            all.extend(changed.ok().filter(|changed| !all.contains(changed)));
        }
    }
    assert!(all.len() > 120, "{}", all.len());
    all
}

/// The sixteenths that the boxes fill, each as twice its centre's offset from that of the cell.
fn filled(boxes: &[ShapeBox]) -> Vec<IVec3> {
    let cells = |it: &ShapeBox| CellBox::new(it.min.as_ivec3(), it.max.as_ivec3() - 1).cells();
    boxes.iter().flat_map(cells).map(|at| 2 * at - 15).collect()
}

fn as_set(points: impl IntoIterator<Item = IVec3>) -> BTreeSet<[i32; 3]> {
    points.into_iter().map(|point| point.to_array()).collect()
}

#[test]
fn boxes_lie_apart_within_the_outline_which_covers_just_the_faces_that_close() {
    for block in every_block() {
        let form = block.lone_form();
        let (drawn, outline) = (filled(&form.boxes()), as_set(filled(&form.outline())));
        assert_eq!(as_set(drawn.clone()).len(), drawn.len(), "{}", block.name());
        assert!(as_set(drawn).is_subset(&outline), "{}", block.name());
        for normal in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let covered = outline.iter().filter(|&&at| IVec3::from(at).dot(normal) == 15).count();
            let is_full = covered == 256 && block.shape() != Shape::Ladder;
            assert_eq!(form.closes(normal), is_full, "{} {normal}", block.name());
        }
    }
}

#[test]
fn rewriting_a_name_moves_the_boxes_as_it_moves_cells() {
    let registry = Registry::new();
    for block in every_block() {
        for (mirror, turns) in [(None, 1), (None, 2), (Some(Mirror::X), 0), (Some(Mirror::Z), 1)] {
            let orientation = Orientation::new(mirror, turns);
            let oriented = block.oriented(orientation);
            let moved = filled(&block.lone_form().boxes()).into_iter().map(|at| orientation.apply(at));
            assert!(as_set(moved) == as_set(filled(&oriented.lone_form().boxes())), "{}", block.name());
            assert_eq!(registry.describe(oriented.name()).as_ref(), Ok(&oriented));
            assert_eq!(oriented.oriented(orientation.inverse()), block);
        }
    }
}

#[test]
fn imported_states_turn_with_their_other_keys_kept() {
    let turn = |name: &str, mirror, turns| {
        Block::named(name, [0; 3]).oriented(Orientation::new(mirror, turns)).name().to_owned()
    };
    assert_eq!(turn("m:a[facing=east,lit=true]", None, 1), "m:a[facing=north,lit=true]");
    assert_eq!(turn("m:a[east=low,north=none,up=true]", None, 1), "m:a[north=low,up=true,west=none]");
    assert_eq!(turn("m:rail[shape=north_east]", None, 1), "m:rail[shape=north_west]");
    assert_eq!(turn("m:rail[shape=north_south]", None, 1), "m:rail[shape=east_west]");
    assert_eq!(turn("m:sign[rotation=1]", Some(Mirror::X), 1), "m:sign[rotation=11]");
    assert_eq!(turn("m:a[z=1,facing=up]", Some(Mirror::Z), 3), "m:a[z=1,facing=up]");
    let stairs = Block::named("m:stairs", [0; 3]).with_shape(Shape::Stairs);
    assert_eq!(stairs.oriented(Orientation::new(None, 1)).name(), "m:stairs[facing=west]");
}

#[test]
fn stairs_turn_corners_unless_they_are_part_of_a_flight() {
    let [north, west] = ["north", "west"].map(|facing| block(&format!("brick_stairs[facing={facing}]")));
    let registry = Registry::new();
    let corner = |placed: &[(IVec3, &Block)]| {
        let at = |step| placed.iter().find(|it| it.0 == step).map_or(registry.block(blocks::AIR), |it| it.1);
        north.form(at).corner()
    };
    assert_eq!(corner(&[(ivec3(0, 0, -1), &west)]), Corner::OuterLeft);
    assert_eq!(corner(&[(ivec3(0, 0, 1), &west)]), Corner::InnerLeft);
    assert_eq!(corner(&[(ivec3(0, 0, -1), &west), (IVec3::X, &north)]), Corner::Straight);
    assert_eq!(corner(&[(ivec3(0, 0, -1), &west.with_property("half", "top"))]), Corner::Straight);
}

#[test]
fn a_state_has_one_name_and_a_wrong_one_is_explained() {
    let mut registry = Registry::new();
    let mut name = |typed: &str| match registry.resolve(typed) {
        Ok(id) => registry.block(id).name().to_owned(),
        Err(error) => error.to_string(),
    };
    assert_eq!(name("Stone_Slab[half=bottom]"), "stone_slab");
    assert_eq!(name("stone_slab[type=top]"), "stone_slab[half=top]");
    assert_eq!(name("stone_slab[type=double]"), "stone");
    assert_eq!(name("brick_stairs"), "brick_stairs[facing=north]");
    assert_eq!(name("brick_stairs[ half=top, facing=east ]"), "brick_stairs[facing=east,half=top]");
    assert_eq!([name("log[axis=y]"), name("log[axis=x]")], ["log", "log[axis=x]"]);
    assert_eq!([name("#FF0000_carpet"), name("planks_torch")], ["#ff0000_carpet", "torch"]);
    assert!(name("brick_stairs[facing=up]").contains("one of north, east, south, west"));
    assert!(name("stone_slab[facing=east]").ends_with("it has half"));
    assert!(name("stone_slab[top]").contains("each key one value"));
    assert!(name("brik_stairs[facing=east]").ends_with(r#"did you mean "brick_stairs"?"#));
    assert!(name("brick_stair").ends_with(r#"did you mean "brick_stairs"?"#));
    assert!(name("water_slab").starts_with("there is no block"));
}

#[test]
fn shapes_follow_a_material_that_is_redefined() {
    let mut registry = Registry::new();
    registry.register(Block::named("mine:marble", [1; 3])).unwrap();
    let slab = registry.resolve("mine:marble_slab[half=top]").unwrap();
    let before = registry.clone();
    registry.redefine(Block::named("mine:marble", [2; 3])).unwrap();
    let slab = registry.block(slab);
    assert_eq!((slab.color(), slab.pose().is_top), ([2; 3], true));
    assert_eq!(registry.changed_since(&before).count(), 2);
    assert!(registry.redefine(Block::named("stone", [0; 3])).is_err());
}
