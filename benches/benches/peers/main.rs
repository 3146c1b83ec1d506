//! Adit's mesher against the other greedy meshers on crates.io. docs/performance.md has the method.

mod chart;
mod comparison;
mod contenders;
mod job;
mod landscape;
mod library;
mod race;
mod rivals;
mod scaling;
mod table;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use adit_benches::output::complain;
use adit_benches::scenes::{EXTREME, Scene, TYPICAL};
use adit_mesher::Backend;
use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::job::{Job, Mode};
use crate::landscape::Landscape;

/// Times Adit's mesher against its peers.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench peers --")]
struct Args {
    /// Voxels to use instead of the project's: .vox, .schem, or .u16.gz (64^3 little-endian u16 in a
    /// shell of air).
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Race only in these modes.
    #[arg(long, value_delimiter = ',')]
    mode: Vec<Mode>,
    /// Print only a line of JSON for each scene, back end and mode.
    #[arg(long)]
    json: bool,
    /// Also draw the ratios into this file.
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// How many times to time each mesher on each scene.
    #[arg(long, default_value_t = 41, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// Passed by `cargo bench`. Without it, as under `cargo test`, there is one round.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(Args::parse()) else { return ExitCode::SUCCESS };
    complain(format_args!("peers: {error:#}"));
    ExitCode::FAILURE
}

fn run(args: Args) -> Result<()> {
    Backend::env_cap().context("ADIT_SIMD")?;
    let rounds = if args.bench { args.rounds } else { 1 };
    let mut landscapes = Vec::new();
    if args.files.is_empty() {
        landscapes.push(Landscape::terrain());
        for name in TYPICAL.into_iter().chain(EXTREME) {
            landscapes.push(Landscape::of_scene(Scene::built_in(name)?));
        }
    }
    for path in &args.files {
        landscapes.push(Landscape::read(&as_typed(path))?);
    }

    let mut forest = Landscape::of_scene(Scene::forest()?);
    let (mut jobs, mut warm_ups) = (Vec::new(), Vec::new());
    for mode in Mode::ALL.into_iter().filter(|mode| args.mode.is_empty() || args.mode.contains(mode)) {
        warm_ups.extend(Job::new(&mut forest, mode));
        for landscape in &mut landscapes {
            // These take a hundred times as long as the others, so two modes must do.
            if matches!(mode, Mode::Plain | Mode::Game) || !EXTREME.contains(&&*landscape.name) {
                jobs.extend(Job::new(landscape, mode));
            }
        }
    }
    ensure!(!jobs.is_empty(), "there is nothing to measure: no block has a face, or the mode needs a scene");

    let rows = comparison::compare(&jobs, &warm_ups, rounds)?;
    if args.json {
        for row in &rows {
            writeln!(stdout(), "{}", serde_json::to_string(row)?)?;
        }
    } else {
        table::print(&rows)?;
        library::print(&jobs, rounds)?;
        if args.files.is_empty() && args.mode.is_empty() {
            scaling::see_through(rounds)?;
            scaling::two_threads(rounds)?;
        }
    }
    if let Some(path) = args.chart {
        std::fs::write(as_typed(&path), chart::svg(&table::summarise(&rows)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Cargo runs a benchmark in its package's folder, but a relative path was typed where the shell is,
/// or else at the root of the workspace.
fn as_typed(path: &Path) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let shell = std::env::var_os("PWD").map_or(root.clone(), PathBuf::from);
    [shell.join(path), root.join(path)].into_iter().find(|path| path.exists()).unwrap_or(shell.join(path))
}
