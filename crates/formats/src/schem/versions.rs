//! Minecraft's `DataVersion`s, and the names that changed between them.
//!
//! Minecraft updates the names in a schematic from the version that the file states. An export therefore states the
//! version that its blocks came from. Where they came from several, it states the latest, and updates the others here.

use std::borrow::Cow;

use super::name::{self, Name};

pub(super) const V1_12: u32 = 1343;
pub(super) const V1_13_2: u32 = 1631;
const V1_14: u32 = 1952;
pub(super) const V1_16: u32 = 2566;
pub(super) const V1_16_5: u32 = 2586;
pub(super) const V1_17: u32 = 2724;
pub(super) const V1_18_2: u32 = 2975;
const V1_20_3: u32 = 3698;
const V1_21_9: u32 = 4554;

const RENAMED: [(u32, &str, &str); 6] = [
    (V1_14, "minecraft:sign", "minecraft:oak_sign"),
    (V1_14, "minecraft:wall_sign", "minecraft:oak_wall_sign"),
    (V1_14, "minecraft:stone_slab", "minecraft:smooth_stone_slab"),
    (V1_17, "minecraft:grass_path", "minecraft:dirt_path"),
    (V1_20_3, "minecraft:grass", "minecraft:short_grass"),
    (V1_21_9, "minecraft:chain", "minecraft:iron_chain"),
];

/// A name of version `from`, as version `to` has it.
pub(super) fn updated(whole: &str, from: Option<u32>, to: u32) -> Cow<'_, str> {
    let is_passed = |version| version <= to;
    let mut name = Name::of(whole);
    let renamed = RENAMED.iter().find(|(version, old, _)| *old == name.base && is_passed(*version));
    match (renamed, name.base) {
        // Another block has had this name since.
        (Some(_), "minecraft:stone_slab") if from.is_none_or(|from| from >= V1_14) => return whole.into(),
        (Some((.., new)), _) => name.base = new,
        (None, "minecraft:cauldron") if is_passed(V1_17) => match name.get("level") {
            None | Some("0") => name.state.clear(),
            Some(_) => name.base = "minecraft:water_cauldron",
        },
        (None, base) if base.ends_with("_wall") && is_passed(V1_16) => {
            for (key, value) in &mut name.state {
                if name::is_among(key, "north east south west") {
                    *value = match *value {
                        "true" => "low",
                        "false" => "none",
                        other => other,
                    };
                }
            }
        }
        _ => return whole.into(),
    }
    name::joined(name.base, name.state).into()
}
