//! The state in a block's name: the `facing=east,half=top` of `brick_stairs[facing=east,half=top]`.

use std::collections::BTreeMap;

use super::{Corner, Shape};
use crate::{Error, Result};

/// Values by their keys.
pub(crate) type State = BTreeMap<String, String>;

/// A key that a shape reads.
struct Property {
    key: &'static str,
    values: &'static [&'static str],
    absent: Absent,
}

/// What it means that a name lacks a key.
#[derive(Clone, Copy, PartialEq)]
enum Absent {
    /// The first value, which Adit's own names leave out.
    First,
    /// The first value, which Adit's own names spell out.
    Spelled,
    /// Something other than any value.
    Other,
}

const fn property(key: &'static str, values: &'static [&'static str], absent: Absent) -> Property {
    Property { key, values, absent }
}

const COMPASS: &[&str] = &["north", "east", "south", "west"];
const AXIS: Property = property("axis", &["y", "x", "z"], Absent::First);
const CORNER: Property = property("shape", &Corner::NAMES, Absent::Other);
const DOOR_HALF: Property = property("half", &["lower", "upper"], Absent::First);
const FACE: Property = property("face", &["wall", "floor", "ceiling"], Absent::First);
const FACING: Property = property("facing", COMPASS, Absent::Spelled);
const HALF: Property = property("half", &["bottom", "top"], Absent::First);
const HANGING: Property = property("hanging", &["false", "true"], Absent::First);
const HINGE: Property = property("hinge", &["left", "right"], Absent::First);
const LAYERS: Property = property("layers", &["1", "2", "3", "4", "5", "6", "7", "8"], Absent::Other);
const ON_WALL: Property = property("facing", COMPASS, Absent::Other);
const OPEN: Property = property("open", &["false", "true"], Absent::First);
const ROTATION: Property = property("rotation", &["8", "12", "0", "4"], Absent::First);

fn properties(shape: Shape) -> &'static [Property] {
    match shape {
        Shape::Cube | Shape::Post | Shape::Rod => &[AXIS],
        Shape::Slab => &[HALF],
        Shape::Stairs => &[FACING, HALF, CORNER],
        Shape::Gate => &[FACING, OPEN],
        Shape::Ladder => &[FACING],
        Shape::Door => &[FACING, DOOR_HALF, HINGE, OPEN],
        Shape::Trapdoor => &[FACING, HALF, OPEN],
        Shape::Torch => &[ON_WALL],
        Shape::Lantern => &[HANGING],
        Shape::Carpet => &[LAYERS],
        Shape::Sign => &[ON_WALL, ROTATION],
        Shape::Button => &[FACE, FACING],
        _ => &[],
    }
}

/// The name before the brackets, and the text within them.
pub(crate) fn split(name: &str) -> (&str, &str) {
    let parts = name.strip_suffix(']').and_then(|name| name.split_once('['));
    parts.unwrap_or((name, ""))
}

pub(crate) fn pairs(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = split(name).1.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| (key.trim(), value.trim()))
}

pub(crate) fn value<'a>(name: &'a str, key: &str) -> Option<&'a str> {
    pairs(name).find(|pair| pair.0 == key).map(|pair| pair.1)
}

pub(crate) fn of(name: &str) -> State {
    pairs(name).map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}

/// As [`of`], for a name that someone has typed.
pub(crate) fn parse(name: &str) -> Result<State> {
    let state = of(name);
    if split(name).1.split(',').filter(|pair| !pair.trim().is_empty()).count() != state.len() {
        let example = "stone_stairs[facing=east,half=top]";
        return Err(Error::Invalid(format!("{name:?} must give each key one value, as {example} does")));
    }
    Ok(state)
}

pub(crate) fn join(base: &str, state: &State) -> String {
    if state.is_empty() {
        return base.to_owned();
    }
    let pairs: Vec<_> = state.iter().map(|(key, value)| format!("{key}={value}")).collect();
    format!("{base}[{}]", pairs.join(","))
}

/// Refuses a value that `shape` cannot take. Keys that it does not read are refused if `is_strict`.
pub(crate) fn check(base: &str, shape: Shape, state: &State, is_strict: bool) -> Result<()> {
    let known = properties(shape);
    for (key, value) in state {
        match known.iter().find(|property| property.key == key) {
            Some(property) if !property.values.contains(&value.as_str()) => {
                let values = property.values.join(", ");
                return Err(Error::Invalid(format!("the {key} of {base} is one of {values}, not {value:?}")));
            }
            None if is_strict => {
                let keys: Vec<_> = known.iter().map(|property| property.key).collect();
                let keys = if keys.is_empty() { "none".to_owned() } else { keys.join(", ") };
                return Err(Error::Invalid(format!("{base} has no state {key:?}; it has {keys}")));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds the values that go without saying.
pub(crate) fn complete(shape: Shape, state: &mut State) {
    for property in properties(shape).iter().filter(|property| property.absent != Absent::Other) {
        // A sign on a wall is turned by its facing alone.
        if property.key != ROTATION.key || !state.contains_key(ON_WALL.key) {
            state.entry(property.key.to_owned()).or_insert_with(|| property.values[0].to_owned());
        }
    }
}

/// Leaves the one spelling that Adit's own names have for a state.
pub(crate) fn normalize(shape: Shape, state: &mut State) {
    complete(shape, state);
    if state.contains_key(ON_WALL.key) {
        state.remove(ROTATION.key);
    }
    state.retain(|key, value| {
        let property = properties(shape).iter().find(|property| property.key == key);
        property.is_some_and(|property| property.absent != Absent::First || value != property.values[0])
    });
}
