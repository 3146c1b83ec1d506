//! Printing a subcommand's result, as prose or as JSON.

use std::fmt::{self, Display};
use std::io::{ErrorKind, Write};
use std::path::Path;

use adit_sim::{Event, Sim};
use adit_world::WorldFile;
use anyhow::{Context, Result};
use indicatif::HumanBytes;
use serde::Serialize;

use crate::stderr::complain;

/// The `--json` flag.
#[derive(clap::Args)]
pub(super) struct Output {
    /// Print one JSON object instead of prose
    #[arg(long)]
    json: bool,
}

impl Output {
    pub fn print(&self, report: &(impl Serialize + Display)) -> Result<()> {
        if self.json { print_text(serde_json::to_string(report)?) } else { print_text(report) }
    }
}

/// A file that a subcommand has written.
#[derive(Serialize)]
pub(super) struct WrittenFile {
    file: String,
    bytes: u64,
}

impl WrittenFile {
    pub fn at(path: &Path) -> Result<Self> {
        Ok(Self { file: path.display().to_string(), bytes: path.metadata()?.len() })
    }
}

impl Display for WrittenFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {} ({})", self.file, HumanBytes(self.bytes))
    }
}

/// Unlike `println!`, it does not panic when the reader has gone, as `head` does.
pub(super) fn print_text(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub(super) fn warn(warning: impl Display) {
    complain(format_args!("warning: {warning}"));
}

pub(super) fn warn_of_stray_log(file: &WorldFile) {
    if let Some(log) = file.stray_log() {
        warn(format_args!(
            "the log beside {} was written for another file, so it was not applied; it is now {}",
            file.path().display(),
            log.display()
        ));
    }
}

/// Says on standard error which records of a world that was just opened could not be read.
pub(super) fn warn_of_damage(sim: &mut Sim) {
    if let Some(file) = sim.file() {
        warn_of_stray_log(file);
    }
    for event in sim.take_events() {
        if let Event::Damaged(fault) = event {
            warn(fault);
        }
    }
}
