//! Timing contenders in turn, in the processor time of this thread.

use std::hint::black_box;

use adit_benches::timing::thread_microseconds;

use crate::contenders::Contender;
use crate::job::{Job, Sample};

/// Samples are timed in batches, since a small one takes little longer than reading the clock. A batch
/// has at most this many cells, so that it fits the level 2 cache.
const BATCH_CELLS: usize = 3 * 34 * 34 * 34;
/// More than any processor's last level of cache holds for one core.
const SWEPT_BYTES: usize = 128 << 20;

/// A job with its contenders.
pub struct Heat<'a> {
    pub job: &'a Job,
    /// Other voxels in the same mode.
    pub warm_up: &'a Job,
    pub contenders: Vec<Contender>,
}

/// Microseconds, as `[heat][contender][round]`.
pub type Times = Vec<Vec<Vec<f64>>>;

/// Times each sample just after it was read.
///
/// A processor learns the branches of a sample that it meets twice running, which flatters branchy
/// code. So each round takes the heats and contenders in a new order, and a contender warms up on
/// other voxels just before it is timed.
pub fn warm(heats: &mut [Heat], rounds: u32) -> Times {
    let mut random = fastrand::Rng::with_seed(1);
    let mut times = no_times(heats);
    for _ in 0..rounds {
        for number in shuffled(&mut random, heats.len()) {
            let Heat { job, warm_up, contenders } = &mut heats[number];
            let batch = (BATCH_CELLS / job.mode.side().pow(3)).max(1);
            for lane in shuffled(&mut random, contenders.len()) {
                let contender = &mut contenders[lane];
                for sample in warm_up.samples.iter().take(2 * batch) {
                    contender.mesh(warm_up, sample, None);
                }
                let mut total = 0.0;
                for samples in job.samples.chunks(batch) {
                    for sample in samples {
                        contender.touch(job, sample);
                    }
                    total += time(contender, job, samples);
                }
                times[number][lane].push(total);
            }
        }
    }
    times
}

/// Times each sample as it comes from main memory.
pub fn cold(heats: &mut [Heat], rounds: u32) -> Times {
    let mut random = fastrand::Rng::with_seed(1);
    let mut times = no_times(heats);
    let lanes = heats.iter().map(|heat| heat.contenders.len()).max().unwrap_or(0);
    let swept = vec![1u8; SWEPT_BYTES];
    let mut modes = Vec::from_iter(heats.iter().map(|heat| heat.job.mode));
    modes.dedup();
    for _ in 0..rounds {
        for lane in shuffled(&mut random, lanes) {
            // One sweep serves a mode, since its heats share no voxels.
            for &mode in &modes {
                black_box(black_box(&swept).iter().step_by(64).fold(0, |all, byte| all | byte));
                for number in shuffled(&mut random, heats.len()) {
                    let Heat { job, contenders, .. } = &mut heats[number];
                    if let Some(contender) = contenders.get_mut(lane).filter(|_| job.mode == mode) {
                        times[number][lane].push(time(contender, job, &job.samples));
                    }
                }
            }
        }
    }
    times
}

fn time(contender: &mut Contender, job: &Job, samples: &[Sample]) -> f64 {
    let time = thread_microseconds(|| {
        for sample in samples {
            contender.mesh(job, sample, None);
        }
    });
    if job.is_scene { time } else { time / job.samples.len() as f64 }
}

fn no_times(heats: &[Heat]) -> Times {
    heats.iter().map(|heat| vec![Vec::new(); heat.contenders.len()]).collect()
}

pub fn shuffled(random: &mut fastrand::Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    random.shuffle(&mut order);
    order
}
