//! The challenges that come with the game, and the scripts of those that users write.

use std::path::Path;
use std::sync::LazyLock;

use adit_assets::CHALLENGES;
use adit_sim::command::{Batch, Challenge};
use adit_sim::{Command, Error, Sim};
use adit_world::Terrain;
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::script::parse_line;

const MAX_SCRIPT_BYTES: u64 = 64 << 20;

/// Each with its name, easiest first.
pub(crate) static BUILT_IN: LazyLock<Vec<(&str, Challenge)>> = LazyLock::new(|| {
    let read = |&(name, script): &(&'static str, &str)| match script.lines().last().map(Command::from_json) {
        Some(Ok(Command::Challenge(challenge))) => (name, challenge),
        _ => unreachable!("the script of {name} ends by starting its challenge"),
    };
    CHALLENGES.iter().map(read).collect()
});

/// The place of a challenge in [`BUILT_IN`].
pub(crate) fn number_of(challenge: &Challenge) -> Option<usize> {
    BUILT_IN.iter().position(|(_, own)| own == challenge)
}

/// Makes a world and starts a challenge in it: a built-in one, or else that of the script at the path `name`.
/// If that fails, no world is left. `terrain` is for a script; the default is flat.
pub(crate) fn create(path: &Path, name: &str, terrain: Option<Terrain>) -> Result<Sim> {
    let script = match CHALLENGES.iter().find(|(own, _)| *own == name) {
        Some(_) if terrain.is_some() => bail!("the challenge {name} has terrain of its own"),
        Some((_, script)) => script.as_bytes().to_vec(),
        None => read(Path::new(name))?,
    };
    let (mut lines, mut commands) = (Vec::new(), Vec::new());
    for (line, bytes) in (1..).zip(script.split(|&byte| byte == b'\n')) {
        if let Some(command) = parse_line(bytes, false).with_context(|| format!("{name}, line {line}"))? {
            lines.push(line);
            commands.push(command);
        }
    }
    let mut sim = Sim::create(path, terrain.unwrap_or(Terrain::flat(0)))?;
    let built = sim.apply(Batch::new(commands)).map_err(|error| match error {
        Error::InBatch { index, cause, .. } => anyhow!("{name}, line {}: {cause}", lines[index]),
        other => anyhow!("{name}: {other}"),
    });
    let has_started = sim.attempt().is_some();
    drop(sim);
    if built.is_err() || !has_started {
        std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        built?;
        bail!("{name} starts no challenge: it needs a line with \"op\":\"challenge\"");
    }
    // Opened afresh, so that undo takes back nothing of the script.
    Ok(Sim::open(path)?)
}

fn read(script: &Path) -> Result<Vec<u8>> {
    let names = || CHALLENGES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let name = script.display();
    ensure!(
        script.is_file(),
        "there is no challenge or script called {name}; the challenges are: {}",
        names()
    );
    ensure!(
        script.metadata()?.len() <= MAX_SCRIPT_BYTES,
        "{name} is over the limit of 64 MiB for a challenge"
    );
    std::fs::read(script).with_context(|| format!("cannot read {name}"))
}
