//! Adit's mesher against the other greedy meshers on crates.io. docs/performance.md has the method.

mod chart;
mod comparison;
mod contenders;
mod race;
mod scaling;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use adit_benches::scenes::{EXTREME, Scene, TYPICAL};
use adit_mesher::{Backend, BlockTable};
use anyhow::{Context, Result};
use clap::Parser;

use crate::contenders::Input;

/// Times Adit's mesher against its peers.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench peers --")]
struct Args {
    /// Scenes to use instead of the project's: gzipped 64^3 little-endian u16, in a shell of air.
    #[arg(value_name = "FILE.u16.gz")]
    files: Vec<PathBuf>,
    /// Print only a line of JSON for each scene, back end and mode.
    #[arg(long)]
    json: bool,
    /// Also draw the ratios into this file.
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// How many times to time each mesher on each scene.
    #[arg(long, default_value_t = 61, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// Passed by `cargo bench`. Without it, as under `cargo test`, there is one round.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("peers: {error:#}");
    ExitCode::FAILURE
}

fn run(args: Args) -> Result<()> {
    Backend::env_cap().context("ADIT_SIMD")?;
    let rounds = if args.bench { args.rounds } else { 1 };
    let scenes: Result<Vec<_>> = if args.files.is_empty() {
        TYPICAL.into_iter().chain(EXTREME).map(Scene::built_in).collect()
    } else {
        args.files.iter().map(|path| Scene::read(&as_typed(path))).collect()
    };
    let opaque = |scene| Input::new(scene, BlockTable::default());
    let inputs: Vec<_> = scenes?.into_iter().map(opaque).collect();

    let rows = comparison::compare(&inputs, &opaque(Scene::forest()?), rounds)?;
    if args.json {
        for row in &rows {
            writeln!(stdout(), "{}", serde_json::to_string(row)?)?;
        }
    } else {
        comparison::print(&rows)?;
        if args.files.is_empty() {
            scaling::see_through(rounds)?;
            scaling::two_threads(rounds)?;
        }
    }
    if let Some(path) = args.chart {
        std::fs::write(as_typed(&path), chart::svg(&rows))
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
