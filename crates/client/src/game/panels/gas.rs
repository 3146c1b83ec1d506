//! The gas meter: the reading where the player is, the worst round about, and the time to re-entry.

use adit_sim::{Gas, Sim, Task};
use egui::{Align2, Context, RichText, vec2};
use glam::DVec3;

use crate::game::clock::minutes_and_seconds;
use crate::ui::theme;
use crate::ui::widgets::{self, MARGIN, grouped};

/// It shows unasked from this reading on, in ppm.
const ALARM: f64 = 5.0;
/// It watches the airways that come within this many metres, however far those lead.
const REACH: f64 = 150.0;
/// The seconds between two looks at all of those.
const SURVEY_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(in crate::game) struct GasMeter {
    latest: Option<Survey>,
    next: Task<Survey>,
    /// It stays up until then, in the game's seconds.
    shown_until: f64,
}

struct Survey {
    /// What was surveyed, from where, and when.
    gas: Gas,
    from: DVec3,
    time: f64,
    /// The highest reading.
    peak: f64,
    /// In the game's seconds. `None` is never.
    clears_at: Option<f64>,
}

impl GasMeter {
    /// `now` is in the game's seconds.
    pub(in crate::game) fn show(&mut self, ctx: &Context, sim: &Sim, now: f64, is_wanted: bool) {
        let (gas, eye) = (sim.gas(), sim.player().eye(1.0));
        let ppm = if gas.is_empty() { 0.0 } else { gas.ppm(eye) };
        if ppm >= ALARM {
            self.shown_until = now + 10.0;
        }
        if !is_wanted && now >= self.shown_until {
            *self = Self::default();
            return;
        }
        self.follow(gas, eye, now);
        let tint = |ppm: f64| if ppm < Gas::LIMIT { theme::GOOD } else { theme::DANGER };
        // Above the hotbar and the held tool's keys, which a narrow window has no room beside.
        widgets::floating(ctx, "gas meter", Align2::LEFT_BOTTOM, vec2(MARGIN, -10.0 * MARGIN), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.set_min_width(130.0);
            ui.label(widgets::muted("Gas here").small());
            ui.label(RichText::new(format!("{} ppm", grouped(ppm as u64))).size(22.0).color(tint(ppm)));
            let Some(Survey { peak, clears_at, .. }) = self.latest else { return };
            ui.label(widgets::muted(format!("Worst: {} ppm", grouped(peak as u64))).small());
            ui.label(match clears_at {
                _ if peak < Gas::LIMIT => RichText::new("Safe to go in").color(theme::GOOD),
                Some(time) => {
                    RichText::new(format!("Re-entry in {}", minutes_and_seconds((time - now).ceil())))
                }
                None => RichText::new("It will not clear").color(theme::DANGER),
            });
        });
    }

    fn follow(&mut self, gas: &Gas, eye: DVec3, now: f64) {
        self.latest = self.next.poll().or(self.latest.take());
        if self.next.is_running() || self.latest.as_ref().is_some_and(|old| now < old.time + SURVEY_SECONDS) {
            return;
        }
        // A forecast holds until the air changes, and only counts down.
        let holds = |old: &&Survey| {
            gas.continues(&old.gas)
                && old.from.distance(eye) < REACH / 4.0
                && old.clears_at.is_none_or(|time| time > now)
        };
        let known = self.latest.as_ref().filter(holds).map(|old| (old.from, old.clears_at));
        let gas = gas.clone();
        self.next = Task::spawn(move || {
            let from = known.map_or(eye, |(from, _)| from);
            let near = gas.around(from, REACH);
            let forecast = || near.reentry(Gas::LIMIT).map(|seconds| now + seconds);
            let clears_at = known.map_or_else(forecast, |(_, clears_at)| clears_at);
            Survey { gas, from, time: now, peak: near.peak().map_or(0.0, |(ppm, _)| ppm), clears_at }
        });
    }
}
