//! The colours of air speeds.

use adit_sim::Sim;
use glam::Vec3;

/// The speeds that have the colours, as shares of the highest.
const STOPS: [f64; 6] = [0.0, 0.05, 0.1, 0.2, 0.4, 1.0];
const COLORS: [[u8; 3]; 6] =
    [[70, 72, 110], [50, 110, 220], [40, 190, 200], [90, 205, 80], [245, 210, 50], [235, 70, 45]];
/// The highest speeds to choose from, in m/s. Below the first, air is slow in any mine.
const TOPS: [f64; 5] = [5.0, 10.0, 20.0, 50.0, 100.0];

/// A scale that reaches the fastest air in any laneway. Ducts and holes are faster, and would leave all else blue.
#[derive(Clone, Copy, Debug)]
pub struct SpeedScale {
    top: f64,
}

impl SpeedScale {
    pub fn of(sim: &Sim) -> Self {
        Self::reaching(sim.airflow().map_or(0.0, |airflow| airflow.top_speed()))
    }

    fn reaching(speed: f64) -> Self {
        Self { top: TOPS.into_iter().find(|&top| top >= speed).unwrap_or(TOPS[TOPS.len() - 1]) }
    }

    /// The speeds, in m/s, that have its colours, the slowest first.
    pub fn legend(self) -> [f64; 6] {
        STOPS.map(|stop| stop * self.top)
    }

    /// The sRGB colour of air that moves at `speed` m/s, either way.
    pub fn color(self, speed: f64) -> [u8; 3] {
        let share = speed.abs() / self.top;
        let above = STOPS.partition_point(|&stop| stop < share).clamp(1, COLORS.len() - 1);
        let (low, high) = (STOPS[above - 1], STOPS[above]);
        let [from, to] = [above - 1, above].map(|stop| Vec3::from(COLORS[stop].map(f32::from)));
        let color = from.lerp(to, ((share - low) / (high - low)).min(1.0) as f32);
        color.to_array().map(|channel| channel.round() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_air_keeps_its_colours_apart() {
        let scale = SpeedScale::reaching(14.0);
        assert_eq!(scale.legend(), [0.0, 1.0, 2.0, 4.0, 8.0, 20.0]);
        assert_ne!(scale.color(7.0), scale.color(-14.0));
    }
}
