//! The challenges that come with the game.

macro_rules! scripts {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../challenges/", $name, ".jsonl")))),*] };
}

/// The name of each challenge, easiest first, and the script that builds and starts it on flat terrain.
pub const CHALLENGES: &[(&str, &str)] =
    scripts!["fumes", "short-circuit", "recirculation", "flood", "haul", "gold"];
