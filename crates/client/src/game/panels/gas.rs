//! The gas meter: the reading where the player is, the worst round about, and the time to re-entry.

use adit_sim::{Gas, Sim, Task};
use egui::{Align2, Context, Rect, RichText, Vec2, vec2};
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
    /// Its card's, when it was last shown.
    size: Vec2,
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
    /// `now` is in the game's seconds. It keeps clear of the card of `keys`.
    pub(in crate::game) fn show(
        &mut self,
        ctx: &Context,
        sim: &Sim,
        now: f64,
        is_wanted: bool,
        keys: Option<Rect>,
    ) {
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
        let offset = offset(ctx.available_rect(), self.size, keys);
        let card = widgets::floating(ctx, "gas meter", Align2::LEFT_BOTTOM, offset, |ui| {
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
        self.size = card.size();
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

/// From the bottom left corner of the `free` screen to that of a meter of this `size`.
fn offset(free: Rect, size: Vec2, keys: Option<Rect>) -> Vec2 {
    const GAP: f32 = 4.0;
    // Above the hotbar and the held tool's keys, which a narrow window has no room beside.
    let usual = vec2(MARGIN, -10.0 * MARGIN);
    let card = Align2::LEFT_BOTTOM.anchor_size(free.left_bottom() + usual, size);
    let Some(keys) = keys.filter(|keys| keys.intersects(card)) else { return usual };
    let under_keys = keys.bottom() + GAP + size.y - free.bottom();
    if under_keys <= -MARGIN {
        vec2(usual.x, under_keys)
    } else {
        vec2(keys.right() + GAP - free.left(), usual.y)
    }
}

#[cfg(test)]
mod tests {
    use egui::{Pos2, pos2};

    use super::*;

    #[test]
    fn the_meter_is_on_the_screen_and_clear_of_the_keys() {
        let keys = Rect::from_min_size(pos2(MARGIN, MARGIN), vec2(270.0, 327.0));
        let size = vec2(138.0, 84.0);
        for window in [vec2(640.0, 400.0), vec2(960.0, 516.0), vec2(960.0, 540.0), vec2(1280.0, 720.0)] {
            let free = Rect::from_min_size(Pos2::ZERO, window);
            let corner = free.left_bottom() + offset(free, size, Some(keys));
            let card = Align2::LEFT_BOTTOM.anchor_size(corner, size);
            assert!(free.contains_rect(card) && !card.intersects(keys), "{window:?}");
        }
    }
}
