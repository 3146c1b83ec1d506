//! `adit [WORLD]`.

use std::path::PathBuf;

use adit_sim::Sim;
use anyhow::{Result, ensure};
use glam::DVec3;

use super::arguments::{point, size, view_distance, world_path};
use super::report::{warn, warn_of_stray_log};
use crate::creation::Recipe;
use crate::game::{self, Opened, Profile, Start};
use crate::stderr::complain;
use crate::window::Launch;

#[derive(clap::Args)]
#[group(id = "play")]
pub(super) struct Args {
    /// The world to play, made if it is missing; its name ends in .adit [default: the last one played]
    #[arg(value_parser = world_path)]
    world: Option<PathBuf>,
    /// Start flying here
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// Start looking at this point
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// How far to see this time, in metres [default: the setting]
    #[arg(long, value_name = "M", value_parser = view_distance)]
    view_distance: Option<u32>,
    /// The window's size in pixels [default: as it was left; at first 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Only show this message. The game runs itself so, to report a failure without waiting for a click.
    #[cfg(target_os = "linux")]
    #[arg(long, hide = true)]
    message_box: Option<String>,
    #[command(flatten)]
    recipe: Recipe,
}

pub(super) fn run(args: Args) -> Result<()> {
    #[cfg(target_os = "linux")]
    if let Some(message) = &args.message_box {
        return Launch::show_message_box(message);
    }
    let launch = Launch::of_this_process();
    play(args).inspect_err(|error| launch.report(&format!("{error:#}")))
}

fn play(args: Args) -> Result<()> {
    let Args { world, eye, target, view_distance, size, recipe, .. } = args;
    ensure!(
        eye.is_none() || eye != target,
        "the eye and the target are the same point, so there is no way to look"
    );
    crate::window::check_display()?;
    let profile = Profile::of_user()?;
    let demo = Recipe { demo: true, ..Recipe::default() };
    let world = match (world, profile.last_world()) {
        (Some(path), _) => Ok(open_or_create(path, &recipe)?),
        (None, _) if recipe != Recipe::default() && recipe != demo => {
            Ok(open_or_create(profile.new_world_path("")?, &recipe)?)
        }
        // A world that nobody named may fail to open without ending the game: there are others to choose.
        (None, Some(path)) if recipe != demo => open_or_create(path, &recipe),
        (None, _) => {
            let path = profile.demo_path()?;
            let recipe = if path.exists() { Recipe::default() } else { demo };
            open_or_create(path, &recipe)
        }
    };
    game::play(profile, Start { world, eye, target, view_distance, size: size.map(Into::into) })
}

fn open_or_create(path: PathBuf, recipe: &Recipe) -> Result<Opened> {
    if !path.exists() {
        recipe.warning().iter().for_each(warn);
        return Ok((path.clone(), recipe.create(&path)?));
    }
    let sim = Sim::open(&path)?;
    if let Some(file) = sim.file() {
        warn_of_stray_log(file);
    }
    if *recipe != Recipe::default() {
        complain(format_args!(
            "{} exists already, so the flags for a new world are not used",
            path.display()
        ));
    }
    Ok((path, sim))
}
