//! Brushes that shape the land, plant it, and fill its hollows with water.

use std::f64::consts::TAU;

use adit_sim::command::{Flood, Lower, Naturalize, Plant, Raise, Smooth};
use adit_sim::{Command, Ticket};
use adit_world::{Block, CellBox, Species, World};
use egui::{Color32, Painter, Rect, Ui};
use glam::{DVec3, IVec3, dvec3, ivec3};

use super::aim;
use super::brush::resized;
use super::message::{Caption, Report, sizing_keys};
use super::options::widths;
use super::scene::Scene;
use super::stroke::Beat;
use crate::editor::Icon;
use crate::game::hotbar::LandTool;
use crate::input::{Action, Bindings};
use crate::render::{Depth, Pen};
use crate::ui::{theme, widgets};

const GROUND_WIDTHS: &[u8] = &[5, 9, 13, 17, 25, 33, 47, 63, 95];
const WOOD_WIDTHS: &[u8] = &[1, 13, 25, 47, 95];
const MOST_EXTRA_DEPTH: i32 = 63;
const SPECIES: &[(Option<Species>, &str)] = &[
    (Some(Species::Oak), "Oak"),
    (Some(Species::OldOak), "Old oak"),
    (Some(Species::Birch), "Birch"),
    (Some(Species::Pine), "Pine"),
    (Some(Species::Maple), "Maple"),
    (Some(Species::Bush), "Bush"),
    (Some(Species::Boulder), "Boulder"),
    (None, "Mixed"),
];

impl LandTool {
    fn why_unchanged(self) -> &'static str {
        match self {
            Self::Trees => "Trees need open soil, with nothing built on it",
            _ => "There is nothing to change here: this works on open ground, and not on what is built",
        }
    }

    pub(in crate::game) fn paint_icon(self, painter: &Painter, rect: Rect) {
        const TURF: Color32 = Color32::from_rgb(106, 170, 70);
        const SOIL: Color32 = Color32::from_rgb(140, 100, 66);
        const WATER: Color32 = Color32::from_rgb(80, 150, 230);
        let icon = Icon::new(painter, rect);
        match self {
            Self::Height => {
                icon.polygon(&[[1, 14], [4, 9], [8, 7], [12, 9], [15, 14]], SOIL, TURF);
                icon.line(&[[5, 4], [8, 1], [11, 4]], 1.4, theme::TEXT);
            }
            Self::Smooth => {
                icon.polygon(&[[1, 14], [1, 12], [6, 10], [15, 9], [15, 14]], SOIL, TURF);
                icon.line(
                    &[[1, 7], [4, 7], [4, 3], [8, 3], [8, 6], [11, 6], [11, 2], [15, 2]],
                    1.0,
                    theme::MUTED,
                );
            }
            Self::Surface => {
                icon.block([1, 10], [15, 15], SOIL);
                icon.block([1, 9], [15, 11], TURF);
                for (x, y, color) in [(4, 5, theme::DANGER), (8, 3, theme::ACCENT), (12, 6, WATER)] {
                    icon.line(&[[x, 9], [x, y]], 0.9, TURF);
                    icon.dot([x, y], 1.5, color);
                }
            }
            Self::Water => {
                icon.polygon(&[[2, 7], [14, 7], [11, 13], [5, 13]], WATER, WATER);
                icon.line(&[[0, 4], [1, 4], [4, 14], [12, 14], [15, 4], [16, 4]], 1.6, SOIL);
            }
            Self::Trees => {
                icon.block([7, 9], [9, 15], SOIL);
                for (centre, radius) in [([8, 4], 3.6), ([5, 7], 3.2), ([11, 7], 3.2)] {
                    icon.dot(centre, radius, TURF);
                }
            }
        }
    }
}

pub(super) struct Land {
    ground_width: u8,
    wood_width: u8,
    /// An index into [`SPECIES`].
    species: usize,
    /// Layers of water over the one that is aimed at.
    extra_depth: i32,
    /// The world as it was when the stroke began. Aiming at its own work would grow a hill towards the eye.
    before_stroke: Option<World>,
}

impl Default for Land {
    fn default() -> Self {
        Self { ground_width: 17, wood_width: 1, species: 0, extra_depth: 0, before_stroke: None }
    }
}

impl Land {
    /// Returns the command that it submitted, if the player is to be told of it.
    pub(super) fn update(
        &mut self,
        scene: &mut Scene<'_>,
        tool: LandTool,
        beat: Option<Beat>,
    ) -> Option<(Ticket, Report)> {
        if tool == LandTool::Water {
            self.extra_depth = (self.extra_depth + scene.size_steps()).clamp(0, MOST_EXTRA_DEPTH);
            return pour(scene, self.extra_depth);
        }
        let (width, choices) = self.width(tool);
        *width = resized(*width, choices, scene.size_steps());
        let radius = f64::from(*width) / 2.0;
        if tool == LandTool::Trees && scene.input.pressed(Action::Turn) {
            self.species = (self.species + 1) % SPECIES.len();
        }
        let before = self.before_stroke.take().filter(|_| beat.is_some_and(|beat| !beat.is_first));
        let world = before.unwrap_or_else(|| scene.sim.world().clone());
        let hit = aim::ground(&world, scene.camera);
        self.before_stroke = beat.map(|_| world);

        let centre = hit?.cell.as_dvec3() + dvec3(0.5, 1.0, 0.5);
        draw_rim(scene, centre, radius);
        let beat = beat.filter(|beat| beat.is_due)?;
        // At most what a player who stands there is lifted out of.
        let metres = ((radius / 6.0).ceil() as u32).min(4);
        let command: Command = match tool {
            LandTool::Height if beat.button == Action::Place => Raise::new(centre, radius, metres).into(),
            LandTool::Height => Lower::new(centre, radius, metres).into(),
            LandTool::Smooth => Smooth::new(centre, radius).into(),
            LandTool::Surface => Naturalize::new(centre, radius).into(),
            LandTool::Trees | LandTool::Water => {
                Plant::new(centre, radius).species(SPECIES[self.species].0).into()
            }
        };
        let ticket = scene.sim.submit(command);
        beat.is_first.then_some((ticket, Report::IfUnchanged(tool.why_unchanged())))
    }

    pub(super) fn options(&mut self, ui: &mut Ui, tool: LandTool) {
        if tool != LandTool::Water {
            let (width, choices) = self.width(tool);
            widths(ui, width, choices);
        }
        if tool == LandTool::Trees {
            widgets::section(ui, "Kind");
            ui.horizontal_wrapped(|ui| {
                for (index, (_, name)) in SPECIES.iter().enumerate() {
                    ui.selectable_value(&mut self.species, index, *name);
                }
            });
        }
    }

    pub(super) fn caption(&self, tool: LandTool, keys: &Bindings) -> Caption {
        let key = |action, effect| (keys.name(action), effect);
        let (size, (_, species)) = ((sizing_keys(keys), "size"), SPECIES[self.species]);
        let title = match tool {
            LandTool::Water => format!("{} · {} m deep where you aim", tool.name(), self.extra_depth + 1),
            LandTool::Trees if self.wood_width == 1 => format!("One tree · {species}"),
            LandTool::Trees => format!("A wood · {} m · {species}", self.wood_width),
            _ => format!("{} · {} m", tool.name(), self.ground_width),
        };
        let keys = match tool {
            LandTool::Height => vec![key(Action::Break, "lower"), key(Action::Place, "raise"), size],
            LandTool::Smooth => vec![key(Action::Break, "smooth"), size],
            LandTool::Surface => vec![key(Action::Break, "cover"), size],
            LandTool::Water => {
                vec![key(Action::Break, "fill up to the blue square"), (sizing_keys(keys), "lower, raise")]
            }
            LandTool::Trees => vec![key(Action::Break, "plant"), key(Action::Turn, "next kind"), size],
        };
        Caption { title, keys }
    }

    fn width(&mut self, tool: LandTool) -> (&mut u8, &'static [u8]) {
        match tool {
            LandTool::Trees => (&mut self.wood_width, WOOD_WIDTHS),
            _ => (&mut self.ground_width, GROUND_WIDTHS),
        }
    }
}

/// Fills from the cell in front of the face that is aimed at.
fn pour(scene: &mut Scene<'_>, extra_depth: i32) -> Option<(Ticket, Report)> {
    let hit = aim::ground(scene.sim.world(), scene.camera)?;
    let cell = hit.cell + hit.normal?;
    let top = cell + IVec3::Y * extra_depth;
    let (min, max) = aim::corners(CellBox::new(top - ivec3(5, 0, 5), top + ivec3(5, 0, 5)));
    let (min, max) = (min.with_y(max.y - 0.12), max.with_y(max.y - 0.1));
    scene.overlay.solid_box(min, max, Pen::new([70, 150, 255, 90]));
    scene.overlay.wire_box(min, max, Pen::new([120, 190, 255, 255]).depth(Depth::Faded));
    scene.is_clicked().then(|| (scene.sim.submit(Flood::new(cell).level(top.y)), Report::BlocksChanged))
}

/// A ring that lies on the ground.
fn draw_rim(scene: &mut Scene<'_>, centre: DVec3, radius: f64) {
    const SIDES: u32 = 48;
    let on_ground = |side: u32| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(SIDES)).sin_cos();
        let above = centre + dvec3(cos, 1.0, sin) * radius;
        let hit =
            scene.sim.world().raycast(above, DVec3::NEG_Y, 2.0 * radius, Block::is_opaque).ok().flatten();
        let top =
            hit.filter(|hit| hit.normal == Some(IVec3::Y)).map_or(centre.y, |hit| above.y - hit.distance);
        above.with_y(top + 0.1)
    };
    let ring: Vec<_> = (0..=SIDES).map(on_ground).collect();
    scene.overlay.path(&ring, Pen::new(theme::TEXT.to_array()).depth(Depth::Faded));
}
