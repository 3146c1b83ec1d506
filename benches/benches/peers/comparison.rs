//! Adit against the fastest peer on each job.

use adit_benches::output::complain;
use adit_benches::timing::{median, paired_ratio};
use adit_mesher::{Backend, BlockTable};
use anyhow::{Result, ensure};
use serde::Serialize;

use crate::contenders::Contender;
use crate::job::{Job, Mode};
use crate::race::{self, Heat};

/// One scene, back end and mode: a line of `--json`.
#[derive(Serialize)]
pub struct Row {
    pub scene: String,
    pub backend: &'static str,
    pub mode: Mode,
    pub adit_us: f64,
    pub peer: &'static str,
    pub peer_us: f64,
    pub ratio: f64,
    pub quads: u64,
    pub peer_quads: u64,
    faces: u64,
    samples: usize,
    cold_adit_us: f64,
    cold_peer_us: f64,
    pub cold_ratio: f64,
}

/// A peer that takes this many times as long as another in the first rounds is left out of the rest.
const HOPELESS: f64 = 2.0;

/// `warm_ups` has a job in each mode.
pub fn compare(jobs: &[Job], warm_ups: &[Job], rounds: u32) -> Result<Vec<Row>> {
    let mut heats = Vec::new();
    for job in jobs {
        let warm_up = warm_ups.iter().find(|other| other.mode == job.mode).expect("one in each mode");
        heats.push(Heat { job, warm_up, contenders: right_peers(job)? });
    }
    let trials = race::warm(&mut heats, rounds.min(3));
    for (heat, times) in heats.iter_mut().zip(trials) {
        let best = median(&times[fastest(&times)]);
        let mut times = times.iter();
        heat.contenders.retain(|_| times.next().is_some_and(|times| median(times) <= HOPELESS * best));
        for backend in Backend::available() {
            let mut adit = Contender::adit(backend, heat.job.mode, BlockTable::default());
            check_area(&mut adit, heat.job)?;
            heat.contenders.push(adit);
        }
    }

    let warm = race::warm(&mut heats, rounds);
    let cold = race::cold(&mut heats, rounds.div_ceil(6));
    let mut rows = Vec::new();
    for ((Heat { job, mut contenders, .. }, warm), cold) in heats.into_iter().zip(warm).zip(cold) {
        let peers = contenders.len() - Backend::available().count();
        let (peer, cold_peer) = (fastest(&warm[..peers]), fastest(&cold[..peers]));
        let peer_quads = contenders[peer].tally(job).quads;
        for adit in peers..contenders.len() {
            let tally = contenders[adit].tally(job);
            rows.push(Row {
                scene: job.name.clone(),
                backend: contenders[adit].name(),
                mode: job.mode,
                adit_us: median(&warm[adit]),
                peer: contenders[peer].name(),
                peer_us: median(&warm[peer]),
                ratio: paired_ratio(&warm[peer], &warm[adit]),
                quads: tally.quads,
                peer_quads,
                faces: tally.faces,
                samples: job.samples.len(),
                cold_adit_us: median(&cold[adit]),
                cold_peer_us: median(&cold[cold_peer]),
                cold_ratio: paired_ratio(&cold[cold_peer], &cold[adit]),
            });
        }
    }
    Ok(rows)
}

/// The peers that cover as many faces as there are.
fn right_peers(job: &Job) -> Result<Vec<Contender>> {
    let mut peers = Vec::new();
    for mut peer in Contender::peers(job) {
        match check_area(&mut peer, job) {
            Ok(()) => peers.push(peer),
            Err(fault) => complain(format_args!("warning: {fault}, so it is left out")),
        }
    }
    ensure!(!peers.is_empty(), "no peer meshes {} as {} rightly", job.name, job.mode.title());
    Ok(peers)
}

fn check_area(contender: &mut Contender, job: &Job) -> Result<()> {
    // Twice, since anything that it leaves in its buffers shows the second time.
    for _ in 0..2 {
        let (found, faces) = (contender.tally(job).faces, job.faces());
        let (name, mode) = (contender.name(), job.mode.title());
        ensure!(found == faces, "{name} covers {found} faces of {} as {mode}, not {faces}", job.name);
    }
    Ok(())
}

fn fastest(times: &[Vec<f64>]) -> usize {
    (0..times.len()).min_by(|&a, &b| median(&times[a]).total_cmp(&median(&times[b]))).expect("a peer")
}
