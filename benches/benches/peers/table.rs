//! The results as Markdown tables.

use std::io::{Write, stdout};

use adit_benches::scenes::{EXTREME, TYPICAL};
use adit_benches::timing::geometric_mean;
use adit_mesher::Backend;
use anyhow::Result;

use crate::comparison::Row;
use crate::job::Mode;

/// The mean ratios of one mode over some landscapes, for each back end.
pub struct Summary {
    pub mode: Mode,
    pub voxels: &'static str,
    pub warm: Vec<f64>,
    pub cold: Vec<f64>,
}

pub fn summarise(rows: &[Row]) -> Vec<Summary> {
    let group = |row: &Row| match &*row.scene {
        "terrain" => Some("terrain"),
        name if TYPICAL.contains(&name) => Some("scenes"),
        name if EXTREME.contains(&name) => None,
        _ => Some("files"),
    };
    let mut summaries = Vec::new();
    for mode in Mode::ALL {
        for voxels in ["terrain", "scenes", "files"] {
            let rows: Vec<_> =
                rows.iter().filter(|row| row.mode == mode && group(row) == Some(voxels)).collect();
            let means = |ratio: fn(&Row) -> f64| {
                let mean = |backend: Backend| {
                    let own = rows.iter().filter(|row| row.backend == backend.name());
                    geometric_mean(&own.map(|row| ratio(row)).collect::<Vec<_>>())
                };
                Backend::available().map(mean).collect()
            };
            if !rows.is_empty() {
                let (warm, cold) = (means(|row| row.ratio), means(|row| row.cold_ratio));
                summaries.push(Summary { mode, voxels, warm, cold });
            }
        }
    }
    summaries
}

pub fn print(rows: &[Row]) -> Result<()> {
    let mut out = stdout().lock();
    let backends = columns(Backend::available().map(|backend| backend.to_string()));
    let rules = columns(Backend::available().map(|_| "-".repeat(16) + ":"));
    for of_mode in rows.chunk_by(|a, b| a.mode == b.mode) {
        let title = of_mode[0].mode.title();
        writeln!(out, "Microseconds for {title}, and times as fast as the fastest peer.\n")?;
        writeln!(
            out,
            "| voxels       | fastest peer          |    peer |{backends}   quads | peer's quads |"
        )?;
        writeln!(out, "|--------------|-----------------------|--------:|{rules}--------:|-------------:|")?;
        for of_job in of_mode.chunks(Backend::available().count()) {
            let Row { scene, peer, peer_us, quads, peer_quads, .. } = &of_job[0];
            let times = columns(of_job.iter().map(|row| format!("{:.1} ({:.1}x)", row.adit_us, row.ratio)));
            writeln!(out, "| {scene:12} | {peer:21} | {peer_us:7.1} |{times} {quads:7} | {peer_quads:12} |")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Times as fast as the fastest peer, and in brackets with cold caches.\n")?;
    writeln!(out, "| job                            | voxels  |{backends}")?;
    writeln!(out, "|--------------------------------|---------|{rules}")?;
    for Summary { mode, voxels, warm, cold } in summarise(rows) {
        let ratios = columns(warm.iter().zip(cold).map(|(warm, cold)| format!("{warm:.1} ({cold:.1})")));
        writeln!(out, "| {:30} | {voxels:7} |{ratios}", mode.title())?;
    }
    Ok(writeln!(out)?)
}

fn columns(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| format!(" {cell:>17} |")).collect()
}
