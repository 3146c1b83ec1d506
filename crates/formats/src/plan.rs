//! A ventilation plan for a report (SVG): laneways, dug passages, ducts and walls from above, to scale.
//!
//! ```
//! use adit_formats::plan::{Air, Paper, Plan};
//! use adit_formats::structure::{Laneway, LanewayNode, Scene, Structure};
//!
//! let nodes = [0.0, 80.0].map(|x| LanewayNode::new([x, -30.0, 0.0], 2.0, 2.0, 3.0));
//! let scene = Scene::from_structures([Structure::new("a", Laneway::new(nodes)).named("Main drive")])?;
//! let air = |_: &_| Some(Air::new([(80.0, 12.5)]));
//!
//! let mut file = Vec::new();
//! let drawn = Plan::new(&scene, "North mine").on(Paper::A4).with_air(&air).write(&mut file)?;
//! assert_eq!(drawn.scale, 500);
//! assert!(String::from_utf8(file)?.contains(">12.5 m³/s<"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod canvas;
mod frame;
mod labels;
mod levels;
mod linework;
mod mine;
mod passage;
mod room;
mod sheet;
mod symbols;

use std::fmt;
use std::io::Write;

use adit_mesher::structure::{Bounds, Built, Scene};
use glam::DVec3;

use self::canvas::Canvas;
pub use self::levels::{Level, levels};
use self::mine::{Mine, Way};
pub use self::passage::Passage;
use self::room::Room;
pub use self::sheet::Paper;
use self::sheet::Sheet;
use crate::{Error, Result};

/// The air in one laneway or duct. Flows are m³/s, positive towards its last node.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// For each of its stretches in order: the metres along it at which that ends, and its flow.
    pub stretches: Vec<(f64, f64)>,
    /// Its fan's duty point: the flow, and the pressure in Pa.
    pub fan: Option<(f64, f64)>,
}

impl Air {
    /// Without a fan.
    pub fn new(stretches: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { stretches: stretches.into_iter().collect(), fan: None }
    }
}

/// What to draw, and on which sheet. Hidden structures, cylinders and cables are left out.
#[derive(Clone)]
pub struct Plan<'a> {
    scene: &'a Scene,
    title: String,
    notes: Vec<String>,
    air: &'a dyn Fn(&Built) -> Option<Air>,
    passages: Vec<Passage>,
    within: Option<Bounds>,
    level: Option<f64>,
    paper: Paper,
    scale: Option<u32>,
}

/// What went onto a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn {
    /// It is drawn at 1 to this.
    pub scale: u32,
    /// How many laneways, ducts and walls it shows.
    pub structures: usize,
    /// How many labels had no room.
    pub labels_left_out: usize,
}

impl<'a> Plan<'a> {
    /// All of `scene` on A3, at the largest usual scale that fits.
    pub fn new(scene: &'a Scene, title: impl Into<String>) -> Self {
        Self {
            scene,
            title: title.into(),
            notes: Vec::new(),
            air: &|_| None,
            passages: Vec::new(),
            within: None,
            level: None,
            paper: Paper::default(),
            scale: None,
        }
    }

    /// Sets where flows come from. It is asked about each laneway and duct, and each wall with a fan.
    #[must_use]
    pub fn with_air(self, air: &'a dyn Fn(&Built) -> Option<Air>) -> Self {
        Self { air, ..self }
    }

    /// Adds the air that moves outside laneways. Pieces in a row that join and have one flow share a label.
    #[must_use]
    pub fn with_passages(mut self, passages: impl IntoIterator<Item = Passage>) -> Self {
        self.passages.extend(passages);
        self
    }

    /// Adds sentences under the legend, as far as there is room.
    #[must_use]
    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Cuts everything off at the faces of a box.
    #[must_use]
    pub fn within(self, bounds: Option<Bounds>) -> Self {
        Self { within: bounds, ..self }
    }

    /// Shows only the one of the [`levels`] that is at this height, with the start of what leaves it.
    #[must_use]
    pub fn of_level(self, height: Option<f64>) -> Self {
        Self { level: height, ..self }
    }

    /// Sets the sheet, which lies on its long side.
    #[must_use]
    pub fn on(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Draws at 1 to `scale`.
    #[must_use]
    pub fn at_scale(self, scale: Option<u32>) -> Self {
        Self { scale, ..self }
    }

    /// Writes it in millimetres, with all names and figures as text. The same scene gives the same bytes.
    ///
    /// # Errors
    /// If there is nothing to draw, it does not fit the sheet at the scale given, or `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<Drawn> {
        let all_levels = levels(self.scene);
        let level = self.level.map(|height| Level::at(height, &all_levels));
        let mine = Mine::new(self.scene, &self.passages, self.shown(level), &all_levels);
        if mine.bounds.is_empty() {
            return Err(nothing_to_draw(level, &all_levels));
        }
        let sheet = Sheet::fitting(mine.bounds, self.paper, self.scale)?;
        let mut canvas = Canvas::new(sheet.size, &self.title);
        let mut room = Room::new(sheet.map);
        frame::grid(&sheet, &mut canvas, &mut room);
        let mut legend = linework::draw(&mine, &sheet, &mut canvas, &mut room);
        let labels_left_out = annotate::draw(&mine, self.air, &sheet, &mut canvas, &mut room, &mut legend);

        if labels_left_out > 0 {
            let note = format!(
                "{labels_left_out} of the labels had no room at this scale, so an airway with no figure may carry air. \
                 A plan of one level, or on larger paper, shows more."
            );
            frame::footnote(&sheet, &note, &mut canvas);
        }
        let subject = match (level, self.within) {
            (Some(level), _) => level.to_string(),
            (None, Some(_)) => "Part of the mine".to_owned(),
            (None, None) => "All levels".to_owned(),
        };
        frame::panel(&sheet, &self.title, &subject, &legend, &self.notes, &mut canvas);
        out.write_all(canvas.finish().as_bytes())?;
        let structures = mine.ways.iter().filter_map(Way::built).count() + mine.walls.len();
        Ok(Drawn { scale: sheet.scale, structures, labels_left_out })
    }

    fn shown(&self, level: Option<Level>) -> [DVec3; 2] {
        // A box that holds a laneway's air may just miss its floor.
        let below = DVec3::Y * 2.0;
        let [mut min, mut max] =
            self.within.map_or([DVec3::MIN, DVec3::MAX], |bounds| [bounds.min() - below, bounds.max()]);
        if let Some(level) = level {
            min.y = min.y.max(level.shown[0]);
            max.y = max.y.min(level.shown[1]);
        }
        [min, max]
    }
}

fn nothing_to_draw(level: Option<Level>, levels: &[Level]) -> Error {
    let heights: Vec<_> = levels.iter().map(|level| level.height().to_string()).collect();
    Error::unusable(match level {
        Some(level) if !levels.is_empty() => {
            format!(
                "there is nothing to draw at {} m; the levels are at {}",
                level.height(),
                heights.join(", ")
            )
        }
        _ => "there is no laneway, duct or wall to draw".to_owned(),
    })
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("title", &self.title).field("paper", &self.paper).finish_non_exhaustive()
    }
}
