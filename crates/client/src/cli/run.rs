//! `adit run`: a command a line in, a reply a line out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use adit_sim::{Command, ErrorCode, Reply, Sim};
use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::report::warn_of_damage;
use crate::script::parse_line;

/// Run a script of JSON commands, one a line, without a window
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"op":"sphere","centre":[0,8,0],"radius":5,"block":"glass"}' | adit run site.adit -

Each command gets a line of JSON in reply. Once that says "ok":true, the change is saved."#)]
pub(super) struct Args {
    /// The world to change
    world: PathBuf,
    /// The script, or - for standard input
    script: PathBuf,
    /// Go on after a command fails; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

#[derive(Serialize)]
struct Line {
    ok: bool,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Reply(Reply),
    Failure { error: ErrorCode, message: String, line: u64 },
}

pub(super) fn run(args: Args) -> Result<()> {
    let unreadable = || format!("cannot read the script {}", args.script.display());
    let mut script: Box<dyn BufRead> = if args.script == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(&args.script).with_context(unreadable)?))
    };
    let mut sim = Sim::open(&args.world)?;
    warn_of_damage(&mut sim);

    let (mut failures, mut first_failure) = (0u64, None);
    let mut bytes = Vec::new();
    for line in 1.. {
        // Room for the line end and a byte-order mark; anything longer is refused without being held.
        let limit = Command::MAX_JSON_BYTES as u64 + 8;
        bytes.clear();
        let length =
            script.by_ref().take(limit).read_until(b'\n', &mut bytes).with_context(unreadable)? as u64;
        if length == 0 {
            break;
        }
        let is_cut = length == limit && !bytes.ends_with(b"\n");
        let Some(command) = parse_line(&bytes, is_cut).transpose() else { continue };
        let outcome = match command.and_then(|command| sim.apply(command)) {
            Ok(reply) => Outcome::Reply(reply),
            Err(error) => {
                let message = format!("line {line}: {error}");
                first_failure.get_or_insert_with(|| message.clone());
                failures += 1;
                Outcome::Failure { error: error.code(), message, line }
            }
        };
        let reply =
            serde_json::to_string(&Line { ok: matches!(outcome, Outcome::Reply(_)), outcome })? + "\n";
        io::stdout().write_all(reply.as_bytes()).context("cannot write a reply")?;
        if let Some(failure) = first_failure.as_ref().filter(|_| !args.keep_going) {
            bail!("{failure}\nThe script stopped there, and the lines before it are saved.");
        }
        if is_cut {
            script.skip_until(b'\n').with_context(unreadable)?;
        }
    }
    if let Some(first) = first_failure {
        bail!("{failures} of the commands failed, the first on {first}");
    }
    // The file may have gone since the last command.
    Ok(sim.flush()?)
}
