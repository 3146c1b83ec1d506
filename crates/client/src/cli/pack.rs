//! `adit import` of a pack.

use std::fmt;
use std::path::Path;

use adit_sim::Sim;
use anyhow::{Context, Result};
use serde::Serialize;

use super::report::Output;
use crate::exchange::Pack;

#[derive(Serialize)]
struct Report {
    #[serde(skip)]
    pack: Pack,
    defined: Vec<String>,
    restyled: Vec<String>,
}

pub(super) fn import(sim: &mut Sim, path: &Path, output: &Output) -> Result<()> {
    let pack = Pack::read(path)?;
    sim.apply(pack.command()).with_context(|| format!("nothing of {} was imported", path.display()))?;
    let (defined, restyled) = pack.names();
    output.print(&Report { pack, defined, restyled })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}.", self.pack)
    }
}
