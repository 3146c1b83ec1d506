//! What the renderer has measured of itself.

use std::collections::VecDeque;
use std::time::Duration;

/// Counts of the last frame, and times of the last few hundred events.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    /// Quads of blocks and plants sent to the GPU for the camera; shadows are not counted.
    pub quads: usize,
    pub draw_calls: usize,
    /// Chunks at full detail that have faces, in view or not.
    pub chunks: usize,
    /// Chunks that wait for a mesh or for light.
    pub pending_chunks: usize,
    /// The size of the vertex buffers of those chunks.
    pub mesh_bytes: usize,
    /// From stored chunks to vertices, for a chunk that has faces.
    pub remesh_p50_us: f64,
    pub remesh_p99_us: f64,
    /// One call of `Renderer::update`.
    pub update_p99_ms: f64,
}

/// The latest durations of something.
#[derive(Default)]
pub(super) struct Timings(VecDeque<Duration>);

impl Timings {
    const KEPT: usize = 512;

    pub fn record(&mut self, duration: Duration) {
        if self.0.len() == Self::KEPT {
            self.0.pop_front();
        }
        self.0.push_back(duration);
    }

    /// As the function [`percentile`].
    pub fn percentile(&self, percent: usize) -> f64 {
        percentile(&mut Vec::from(self.0.clone()), percent)
    }
}

/// The seconds that `percent` of the durations stay within; 0 if there are none. It reorders them.
pub fn percentile(durations: &mut [Duration], percent: usize) -> f64 {
    match (durations.len() * percent).div_ceil(100) {
        0 => 0.0,
        rank => durations.select_nth_unstable(rank - 1).1.as_secs_f64(),
    }
}
