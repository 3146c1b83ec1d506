//! Adit against the fastest peer on each scene.

use std::io::{Write, stdout};

use adit_benches::scenes::TYPICAL;
use adit_benches::timing::{geometric_mean, median, paired_ratio};
use adit_mesher::Backend;
use anyhow::{Result, ensure};
use serde::Serialize;

use crate::contenders::{Contender, Input, Mode};
use crate::race::race;

/// One scene, back end and mode: a line of `--json`.
#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    backend: &'static str,
    pub mode: Mode,
    adit_us: f64,
    peer: &'static str,
    peer_us: f64,
    pub ratio: f64,
    quads: u64,
    peer_quads: u64,
    faces: u64,
}

pub fn compare(inputs: &[Input], warm_up: &Input, rounds: u32) -> Result<Vec<Row>> {
    let mut contenders = Vec::from(Contender::peers());
    let peers = contenders.len();
    contenders.extend(
        Mode::ALL
            .into_iter()
            .flat_map(|mode| Backend::available().map(move |backend| Contender::adit(backend, mode))),
    );

    let mut tallies = Vec::new();
    for input in inputs {
        let (scene, faces) = (&input.scene.name, input.scene.faces());
        let found: Vec<_> = contenders.iter_mut().map(|contender| contender.tally(input)).collect();
        for (number, (contender, tally)) in contenders.iter().zip(&found).enumerate() {
            if tally.faces != faces {
                let fault = format!(
                    "{} ({}) covers {} faces of {scene}, not {faces}",
                    contender.name(),
                    contender.mode().name(),
                    tally.faces
                );
                ensure!(number < peers, fault);
                eprintln!("warning: {fault}");
            }
        }
        tallies.push(found);
    }

    let mut rows = Vec::new();
    for ((input, times), tallies) in
        inputs.iter().zip(race(&mut contenders, inputs, warm_up, rounds)).zip(tallies)
    {
        for (adit, contender) in contenders.iter().enumerate().skip(peers) {
            let rivals = (0..peers).filter(|&peer| contenders[peer].mode() == contender.mode());
            let peer = rivals
                .min_by(|&a, &b| median(&times[a]).total_cmp(&median(&times[b])))
                .expect("each mode has a peer");
            rows.push(Row {
                scene: input.scene.name.clone(),
                backend: contender.name(),
                mode: contender.mode(),
                adit_us: median(&times[adit]),
                peer: contenders[peer].name(),
                peer_us: median(&times[peer]),
                ratio: paired_ratio(&times[peer], &times[adit]),
                quads: tallies[adit].quads,
                peer_quads: tallies[peer].quads,
                faces: tallies[adit].faces,
            });
        }
    }
    Ok(rows)
}

/// Prints a Markdown table for each mode.
pub fn print(rows: &[Row]) -> Result<()> {
    for mode in Mode::ALL {
        let rows: Vec<_> = rows.iter().filter(|row| row.mode == mode).collect();
        let scenes: Vec<_> = rows.chunks(Backend::available().count()).collect();
        let columns = |cell: &dyn Fn(usize, Backend) -> String| -> String {
            Backend::available()
                .enumerate()
                .map(|(column, backend)| format!(" {:>15} |", cell(column, backend)))
                .collect()
        };
        writeln!(
            stdout(),
            "Mode {}: microseconds for 64^3 cells, and times faster than the fastest peer.\n",
            mode.name()
        )?;
        writeln!(
            stdout(),
            "| scene        | fastest peer          |    peer |{}   quads | peer's quads |",
            columns(&|_, backend| backend.to_string())
        )?;
        writeln!(
            stdout(),
            "|--------------|-----------------------|--------:|{}--------:|-------------:|",
            columns(&|_, _| "-".repeat(14) + ":")
        )?;
        for scene in &scenes {
            let Row { scene: name, peer, peer_us, quads, peer_quads, .. } = scene[0];
            let times =
                columns(&|column, _| format!("{:.0} ({:.1}x)", scene[column].adit_us, scene[column].ratio));
            writeln!(
                stdout(),
                "| {name:12} | {peer:21} | {peer_us:7.0} |{times} {quads:7} | {peer_quads:12} |"
            )?;
        }
        let typical: Vec<_> = scenes.iter().filter(|scene| TYPICAL.contains(&&*scene[0].scene)).collect();
        if typical.len() == TYPICAL.len() {
            let mean = |column: usize| {
                geometric_mean(&typical.iter().map(|scene| scene[column].ratio).collect::<Vec<_>>())
            };
            let means = columns(&|column, _| format!("{:.1}x", mean(column)));
            writeln!(
                stdout(),
                "| typical four | geometric mean        |         |{means}         |              |"
            )?;
        }
        writeln!(stdout())?;
    }
    Ok(())
}
