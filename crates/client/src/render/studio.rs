//! Drives the renderer without a player: for one picture, or for a measured flight.

use std::fmt;
use std::time::{Duration, Instant};

use adit_sim::{Sim, TICK_SECONDS};
use adit_world::ChunkPos;
use anyhow::Result;
use glam::DVec3;
use serde::Serialize;

use super::camera::Camera;
use super::fallback;
use super::figures::percentile;
use super::overlay::Overlay;
use super::quality::Quality;
use super::renderer::Renderer;
use super::scenery::Scenery;
use super::view::View;
use crate::stderr::complain;

/// Metres a second.
const FLIGHT_SPEED: f64 = 50.0;
/// Metres above the highest ground of the chunks below.
const FLIGHT_HEIGHT: f64 = 12.0;
/// A flight draws one frame in this many, which a software renderer can keep up with.
const FRAMES_A_DRAWING: u32 = 60;
const MEMORY_SAMPLES: u32 = 10;

/// A live sim with a view of it. It lives inside the window.
pub struct Studio {
    pub sim: Sim,
    pub renderer: Renderer,
    pub quality: Quality,
    camera: Camera,
    scenery: Scenery,
}

/// What a flight measured.
#[derive(Serialize)]
pub struct Flight {
    metres: f64,
    /// The frame thread's work, drawing aside: polling, one tick and the renderer's update.
    frame_p50_ms: f64,
    frame_p99_ms: f64,
    frame_worst_ms: f64,
    /// The most chunks that waited for a mesh at once.
    most_pending_chunks: usize,
    /// The resident memory after each tenth of the way, where the system tells it.
    memory_mib: Vec<f64>,
}

impl Studio {
    /// With the quality that suits the driver.
    pub fn new(sim: Sim, camera: Camera, scenery: Scenery) -> Result<Self> {
        let renderer = Renderer::new(sim.world())?;
        Ok(Self { quality: renderer.suggested_quality(), sim, renderer, camera, scenery })
    }

    /// Streams until the view is complete. It draws as soon as a block is in sight and at the end, and
    /// gives the moments at which those two frames were done.
    pub fn complete_view(&mut self) -> Result<(Instant, Instant)> {
        let mut first_frame = None;
        loop {
            self.update();
            if self.renderer.is_complete() && !self.sim.is_solving_airflow() {
                let done = self.draw()?;
                return Ok((first_frame.unwrap_or(done), done));
            } else if first_frame.is_none() && self.renderer.shows_blocks(&self.view()) {
                first_frame = Some(self.draw()?);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Flies straight ahead at 60 frames a second, and completes the view at the end.
    pub fn fly(&mut self, metres: f64) -> Result<Flight> {
        let frames = ((metres / FLIGHT_SPEED / TICK_SECONDS).ceil() as u32).next_multiple_of(MEMORY_SAMPLES);
        let step = self.camera.right().cross(DVec3::NEG_Y) * metres / f64::from(frames);
        let (mut times, mut memory_mib, mut most_pending_chunks) = (Vec::new(), Vec::new(), 0);
        for frame in 1..=frames {
            let below = ChunkPos::containing((self.camera.eye + step * 60.0).floor().as_ivec3());
            let ground = self.sim.world().terrain().height_range(below.x, below.z);
            let climb = ground.map_or(0.0, |(_, high)| f64::from(high) + FLIGHT_HEIGHT - self.camera.eye.y);
            self.camera.eye += step + DVec3::Y * climb * 0.05;
            self.scenery.seconds += TICK_SECONDS;

            let started = Instant::now();
            self.sim.tick();
            self.update();
            times.push(started.elapsed());

            most_pending_chunks = most_pending_chunks.max(self.renderer.figures().pending_chunks);
            if frame % FRAMES_A_DRAWING == 0 {
                self.draw()?;
            }
            if frame % (frames / MEMORY_SAMPLES) == 0 {
                memory_mib.extend(status_mib("VmRSS:"));
            }
            std::thread::sleep(Duration::from_secs_f64(TICK_SECONDS).saturating_sub(started.elapsed()));
        }
        self.complete_view()?;
        let [frame_p50_ms, frame_p99_ms, frame_worst_ms] =
            [50, 99, 100].map(|percent| percentile(&mut times, percent) * 1e3);
        Ok(Flight { metres, frame_p50_ms, frame_p99_ms, frame_worst_ms, most_pending_chunks, memory_mib })
    }

    fn view(&self) -> View<'_> {
        View { camera: &self.camera, scenery: &self.scenery, quality: &self.quality }
    }

    fn update(&mut self) {
        self.sim.poll();
        let changes = self.sim.take_changes();
        let view = View { camera: &self.camera, scenery: &self.scenery, quality: &self.quality };
        self.renderer.update(&mut self.sim, &changes, &view);
    }

    /// Draws a frame and waits for it. If the driver fails, it tries without the costly effects.
    fn draw(&mut self) -> Result<Instant> {
        if let Err(fault) = self.draw_once() {
            let Quality { view_distance, detail_distance, .. } = self.quality;
            let lowered = Quality { view_distance, detail_distance, ..self.quality.lowered() };
            if std::mem::replace(&mut self.quality, lowered) == lowered {
                return Err(fault);
            }
            self.draw_once()?;
            complain(fallback::report(&fault));
        }
        super::gl::finish();
        Ok(Instant::now())
    }

    fn draw_once(&mut self) -> Result<()> {
        let view = View { camera: &self.camera, scenery: &self.scenery, quality: &self.quality };
        self.renderer.draw(&self.sim, &view, &Overlay::default());
        self.renderer.check()
    }
}

/// The most memory that this process has held, where the system tells it.
pub fn peak_memory_mib() -> Option<f64> {
    status_mib("VmHWM:")
}

/// A figure in Linux's account of this process.
fn status_mib(label: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?;
    Some((kibibytes.parse::<f64>().ok()? / 1024.0).round())
}

impl fmt::Display for Flight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { metres, frame_p50_ms: p50, frame_p99_ms: p99, frame_worst_ms: worst, memory_mib, .. } =
            self;
        writeln!(
            f,
            "Over {metres} m a frame's work took {p50:.2} ms at p50, {p99:.2} ms at p99 and {worst:.2} ms at worst."
        )?;
        write!(f, "Memory on the way, in MiB: {memory_mib:?}")
    }
}
