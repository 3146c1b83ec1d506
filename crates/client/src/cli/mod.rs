//! The command line: one module a subcommand.

mod arguments;
mod bench;
mod copy;
mod export;
mod import;
mod info;
mod new;
mod pack;
mod play;
mod render;
mod report;
mod run;

use std::process::ExitCode;

use adit_mesher::Backend;
use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::interrupt;
use crate::stderr::complain;

const EXAMPLES: &str = "\
Examples:
  adit                                   play the last world, or at first the demo mine
  adit hills.adit --seed 7               play a world, making it if it is missing
  adit new site.adit --terrain flat      make a world without playing it
  adit import site.adit castle.vox       put a MagicaVoxel model into it
  adit run site.adit build.jsonl         run a script of commands
  adit export site.adit site.glb         write it for Blender
  adit render site.adit site.png         take a picture
  adit copy site.adit backup.adit        save a copy, even while it is being played

The exit status is 0 on success, 1 on failure and 2 on wrong usage.";

/// A voxel sandbox in which tunnels, ducts, walls, pipes and cables stay editable.
#[derive(Parser)]
#[command(name = "adit", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Run(run::Args),
    Import(import::Args),
    Export(export::Args),
    Render(render::Args),
    Copy(copy::Args),
    Info(info::Args),
    Bench(bench::Args),
    /// Print a script that completes this command line in your shell
    #[command(after_help = "Example:\n  source <(adit completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub(crate) fn main() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    Backend::env_cap().context("ADIT_SIMD")?;
    interrupt::listen()?;
    match cli.command {
        None => play::run(cli.play),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Copy(args)) => copy::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "adit", &mut script);
            report::print_text(String::from_utf8_lossy(&script))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }
}
