//! Timing in pairs, so that a busy or throttled machine slows both sides of a ratio alike.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Instant;

use cpu_time::ThreadTime;

/// How long `work` takes, in microseconds. Dropping its result is not counted.
pub fn microseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

/// How much processor time this thread spends on `work`, in microseconds. Neither reading the clock, which
/// is a call into the system, nor dropping the result is counted.
pub fn thread_microseconds<T>(work: impl FnOnce() -> T) -> f64 {
    static READING: LazyLock<f64> = LazyLock::new(|| {
        median(&(0..101).map(|_| ThreadTime::now().elapsed().as_secs_f64()).collect::<Vec<_>>())
    });
    let start = ThreadTime::now();
    let _result = black_box(work());
    (start.elapsed().as_secs_f64() - *READING).max(1e-9) * 1e6
}

/// The middle value. There must be at least one.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

/// The median of `over[i] / under[i]`, for samples that were taken in the same rounds.
pub fn paired_ratio(over: &[f64], under: &[f64]) -> f64 {
    median(&over.iter().zip(under).map(|(over, under)| over / under).collect::<Vec<_>>())
}

/// The mean that suits ratios.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
