//! `adit import`.

use std::fmt;
use std::path::PathBuf;

use adit_mesher::structure::StructureId;
use adit_sim::command::Batch;
use adit_sim::{Command, Reply, Sim};
use anyhow::{Context, Result, ensure};
use glam::IVec3;
use serde::Serialize;

use super::arguments;
use super::report::{Output, warn, warn_of_damage};
use crate::exchange::{
    Import, ImportChoices, LineFile, LineKind, Surveyed, extension, is_pack, renew_old_imports, with_flags,
};
use crate::first_view;

/// Put a model, a survey or structures into a world, all or nothing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit import site.adit castle.vox --at -20,0,35
  adit import site.adit my_pack/
  adit import site.adit cave.csv --units ft --at 0,-40,0
  adit import site.adit drives.csv --column line=level --encoding windows-1252
  adit import site.adit level3.dxf --layer CENTRELINE --as laneway")]
pub(super) struct Args {
    /// The world to change
    world: PathBuf,
    /// A .blueprint, .vox, .schem, .litematic, .schematic, .dxf, .csv or .json file
    file: PathBuf,
    /// Where the lowest corner of a model's filled cells goes; how far lines and structures are moved
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0", allow_hyphen_values = true, value_parser = arguments::cell)]
    at: IVec3,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    choices: ImportChoices,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    import: &'a Import,
    /// The cells at the corners of the tight box around the voxels, or around the structures' nodes.
    from: [i32; 3],
    to: [i32; 3],
    cells: u64,
    #[serde(flatten)]
    surveyed: Option<Surveyed>,
    ids: Vec<&'a StructureId>,
    warnings: &'a [String],
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut sim = Sim::open(&args.world)?;
    warn_of_damage(&mut sim);
    if is_pack(&args.file) {
        let is_bare = args.at == IVec3::ZERO && args.choices == ImportChoices::default();
        ensure!(is_bare, "a pack places nothing, so it takes no flag but --json");
        return super::pack::import(&mut sim, &args.file, &args.output);
    }
    let mut import = Import::read(&args.file, &args.choices).map_err(with_flags)?;
    let refused = || format!("nothing of {} was imported", args.file.display());
    let settled = import.settle_duplicates(sim.structures(), args.at, args.choices.duplicates);
    settled.with_context(refused).map_err(with_flags)?;
    let mut warnings = unused_flags(&args);
    warnings.extend_from_slice(import.warnings());
    let is_for_lines = ImportChoices { new_ids: false, ..args.choices.clone() } != ImportChoices::default();
    ensure!(
        !is_for_lines || import.surveyed().is_some(),
        "--as, --units and the other flags for centrelines are only for .dxf and .csv files"
    );
    if import.model().is_some() {
        renew_old_imports(&mut sim)?;
    }
    let bounds = import.bounds(args.at);
    let visit = first_view::before(&sim, bounds).map(Command::from);
    let reply = sim
        .apply(Batch::new([import.command(args.at, 0)].into_iter().chain(visit)))
        .map_err(|error| match error {
            adit_sim::Error::InBatch { cause, .. } => *cause,
            other => other,
        })
        .with_context(refused)?;
    warnings.iter().for_each(warn);

    let mut ids: Vec<_> = import.structures().iter().map(|structure| &structure.id).collect();
    if let Reply::Batch { replies, .. } = &reply
        && let Some(Reply::Carried { ids: pasted, .. }) = replies.first()
    {
        ids.extend(pasted);
    }
    let last_cell = if import.model().is_some() { bounds.max() - 1.0 } else { bounds.max() };
    args.output.print(&Report {
        import: &import,
        from: bounds.min().floor().as_ivec3().into(),
        to: last_cell.floor().as_ivec3().into(),
        cells: import.cells(),
        surveyed: import.surveyed(),
        ids,
        warnings: &warnings,
    })
}

/// A warning for each flag that does no harm, but not what its user expects either.
fn unused_flags(Args { file, choices, .. }: &Args) -> Vec<String> {
    let is_table = LineFile::of(file) == Some(LineFile::Table);
    let flags = [
        (choices.radius.is_some() && choices.kind != Some(LineKind::Duct), "--radius", "--as duct"),
        (!choices.layers.is_empty() && is_table, "--layer", "a .dxf file"),
        (!choices.columns.is_empty() && !is_table, "--column", "a .csv file"),
        (choices.rows.is_some() && !is_table, "--rows", "a .csv file"),
        (choices.decimal.is_some() && !is_table, "--decimal", "a .csv file"),
        (choices.declination.is_some() && !is_table, "--declination", "a .csv file"),
        (choices.large_sizes.is_some() && !is_table, "--large-sizes", "a .csv file"),
        (choices.loose.is_some() && !is_table, "--loose", "a .csv file"),
        (choices.loops.is_some() && !is_table, "--loops", "a .csv file"),
        (choices.new_ids && extension(file) != "json", "--new-ids", "a .json file"),
    ];
    let unused = flags.into_iter().filter(|(is_unused, ..)| *is_unused);
    unused.map(|(_, flag, needs)| format!("{flag} is not used without {needs}")).collect()
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}, from {:?} to {:?}.", self.import, self.from, self.to)
    }
}
