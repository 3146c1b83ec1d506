//! `adit render`.

use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use adit_sim::Sim;
use adit_world::{CellBox, ChunkPos, Terrain};
use anyhow::{Context, Result, ensure};
use glam::{DVec3, UVec2};
use serde::Serialize;

use super::arguments::{point, size, view_distance};
use super::report::{Output, warn_of_damage};
use crate::exchange::target;
use crate::interrupt;
use crate::render::{Camera, Flight, Quality, Scenery, Studio, peak_memory_mib};
use crate::window::{self, WindowOptions};

/// Take one picture with the game's renderer, once the view is complete
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit render site.adit site.png --eye -20,15,30 --target 0,0,0 --hour 17.5 --quality high
  xvfb-run adit render site.adit site.png --view-distance 256 --json")]
pub(super) struct Args {
    /// The world to look at; it may be open in the game
    world: PathBuf,
    /// The PNG file to write
    #[arg(value_parser = png_path)]
    file: PathBuf,
    /// Where to look from [default: the player's eyes]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// What to look at [default: the way that the player looks]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: [u32; 2],
    /// How far to see, in metres [default: by the quality]
    #[arg(long, value_name = "M", value_parser = view_distance)]
    view_distance: Option<u32>,
    /// The time of day, from 0 to 24
    #[arg(long, value_name = "H", value_parser = hour, default_value_t = 12.0, allow_hyphen_values = true)]
    hour: f64,
    /// Which effects to use [default: high, or low on a software renderer]
    #[arg(long, value_enum)]
    quality: Option<Preset>,
    /// Light the view with the headlamp
    #[arg(long)]
    headlamp: bool,
    /// Show structures through rock
    #[arg(long)]
    x_ray: bool,
    /// Leave out the blocks from this height up
    #[arg(long, value_name = "Y", allow_hyphen_values = true)]
    cutaway: Option<i32>,
    /// Draw the edges of cylinders
    #[arg(long)]
    wireframe: bool,
    /// Colour laneways by the speed of their air
    #[arg(long)]
    air_speeds: bool,
    /// First fly this many metres ahead, over the ground at 50 m/s, and report time and memory on the way
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    flight: Option<u32>,
    /// Replace a file that is read-only
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    Low,
    High,
}

#[derive(Serialize)]
struct Report {
    /// Without any block in view, it is the time of the full view.
    first_frame_s: f64,
    full_view_s: f64,
    quads: usize,
    draw_calls: usize,
    chunks: usize,
    renderer: String,
    peak_memory_mib: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flight: Option<Flight>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let started = Instant::now();
    let mut sim = Sim::open_read_only(&args.world)?;
    warn_of_damage(&mut sim);
    target::check(&args.file, args.force).with_context(|| args.file.display().to_string())?;
    sim.go_live();
    let player = sim.player();
    let eye = args.eye.unwrap_or(player.eye(1.0));
    let limit = CellBox::WORLD.min().x.unsigned_abs();
    ensure!(
        eye.abs().max_element() <= limit.into(),
        "the eye is outside the world: no coordinate may pass ±{limit}"
    );
    let target = args.target.unwrap_or(eye + player.facing());
    ensure!(eye != target, "the eye and the target are the same point, so there is no way to look");
    let camera = Camera::looking_at(eye, target, UVec2::from(args.size));
    let Args { hour, headlamp, x_ray, cutaway, wireframe, air_speeds, .. } = args;
    let focus = cutaway.and_then(|cut| cutaway_focus(sim.world().terrain(), eye, target, cut));
    let scenery =
        Scenery { hour, headlamp, x_ray, cutaway, focus, wireframe, air_speeds, ..Scenery::default() };

    // The picture is drawn off the screen, so the window can be small.
    let window =
        WindowOptions { title: "Adit: taking a picture".into(), size: UVec2::splat(64), vsync: false };
    window::run(window, async move {
        let mut studio = Studio::new(sim, camera, scenery)?;
        match args.quality {
            Some(Preset::Low) => studio.quality = Quality::LOW,
            Some(Preset::High) => studio.quality = Quality::HIGH,
            None => {}
        }
        studio.quality.view_distance = args.view_distance.unwrap_or(studio.quality.view_distance);
        if let Some(focus) = focus {
            // A cutaway has no far view, so the detail must reach the picture's corners.
            let wanted = (focus.distance(eye) * 2.0) as u32;
            studio.quality.detail_distance = studio.quality.detail_distance.max(wanted);
        }
        let (first_frame, full_view) = studio.complete_view()?;
        let flight = args.flight.map(|metres| studio.fly(metres.into())).transpose()?;
        // A signal must not leave half a picture.
        interrupt::defer();
        studio.renderer.screenshot(&args.file)?;
        warn_of_damage(&mut studio.sim);
        let figures = studio.renderer.figures();
        args.output.print(&Report {
            first_frame_s: (first_frame - started).as_secs_f64(),
            full_view_s: (full_view - started).as_secs_f64(),
            quads: figures.quads,
            draw_calls: figures.draw_calls,
            chunks: figures.chunks,
            renderer: studio.renderer.gl_name().into(),
            peak_memory_mib: peak_memory_mib(),
            flight,
        })
    })
}

/// Where an eye that is above the cut, and looks down, sees the ground. The world is drawn round
/// that point, as it would be out of reach round a high eye.
fn cutaway_focus(terrain: &Terrain, eye: DVec3, target: DVec3, cut: i32) -> Option<DVec3> {
    let direction = (target - eye).normalize();
    let meeting = |height: i32| {
        let drop = eye.y - f64::from(height);
        // Near the horizon, the view meets the ground far beyond what it is aimed at.
        let distance = (drop / -direction.y).min(eye.distance(target).max(2.0 * drop));
        (drop > 0.0 && direction.y < 0.0).then(|| (eye + direction * distance).with_y(height.into()))
    };
    let column = ChunkPos::containing(meeting(cut)?.as_ivec3());
    let ground = terrain.height_range(column.x, column.z).map_or(cut, |(_, highest)| highest);
    meeting(cut.min(ground))
}

fn png_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or_else(|| "the picture is a PNG file, so its name ends in .png".into())
}

fn hour(text: &str) -> Result<f64, String> {
    let hour = text.parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
    hour.ok_or_else(|| "expected an hour from 0 to 24, such as 17.5".into())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first_frame_s, full_view_s, quads, draw_calls, renderer, .. } = self;
        match quads {
            0 => writeln!(f, "No block is in view.")?,
            _ => writeln!(f, "Ground showed after {first_frame_s:.2} s, and all after {full_view_s:.2} s.")?,
        }
        write!(f, "Drew {quads} quads in {draw_calls} calls on {renderer}.")?;
        self.flight.iter().try_for_each(|flight| write!(f, "\n{flight}"))
    }
}
