//! Turns the time that frames take into fixed ticks and into the time of day.

use adit_sim::TICK_SECONDS;
use serde::{Deserialize, Serialize};

/// After a longer frame the world falls behind instead of catching up, which would slow the next one.
const MOST_TICKS: f64 = 15.0;
const SECONDS_AN_HOUR: f64 = 90.0;
/// How much faster the dark hours pass.
const NIGHT_HASTE: f64 = 4.0;

#[derive(Default)]
pub(super) struct Ticker {
    /// The part of a tick that is not simulated yet.
    fraction: f64,
    ticks: u64,
}

impl Ticker {
    /// The ticks that are due after a frame of this many seconds.
    pub(super) fn advance(&mut self, seconds: f64) -> u32 {
        let due = self.fraction + (seconds / TICK_SECONDS).clamp(0.0, MOST_TICKS);
        self.fraction = due.fract();
        self.ticks += due as u64;
        due as u32
    }

    /// The time that the world has lived through. It falls behind the clock when frames are slow.
    pub(super) fn seconds(&self) -> f64 {
        self.ticks as f64 * TICK_SECONDS
    }

    pub(super) fn fraction(&self) -> f64 {
        self.fraction
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Day {
    /// From 0 up to 24.
    pub(super) hour: f64,
    pub(super) passes: bool,
}

impl Default for Day {
    fn default() -> Self {
        Self { hour: 9.5, passes: true }
    }
}

impl Day {
    pub(super) fn tick(&mut self) {
        if self.passes {
            let haste = if (5.0..19.0).contains(&self.hour) { 1.0 } else { NIGHT_HASTE };
            self.hour = (self.hour + haste * TICK_SECONDS / SECONDS_AN_HOUR).rem_euclid(24.0);
        }
    }
}

/// As `09:30`.
pub(super) fn time_of_day(hour: f64) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// As `2:05`.
pub(super) fn minutes_and_seconds(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_ticks_at_any_frame_rate() {
        for rate in [5, 24, 60, 144, 1000] {
            let mut ticker = Ticker::default();
            let ticks: u32 = (0..rate * 10).map(|_| ticker.advance(1.0 / f64::from(rate))).sum();
            assert!((f64::from(ticks) + ticker.fraction() - 600.0).abs() < 1e-6, "{rate}: {ticks}");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up_with() {
        assert_eq!(Ticker::default().advance(3600.0), 15);
    }

    #[test]
    fn the_day_wraps_at_midnight_and_can_be_stopped() {
        let mut day = Day { hour: 23.5, passes: true };
        (0..1350).for_each(|_| day.tick());
        assert_eq!(time_of_day(day.hour), "00:30");
        day.passes = false;
        (0..1350).for_each(|_| day.tick());
        assert_eq!(time_of_day(day.hour), "00:30");
    }
}
