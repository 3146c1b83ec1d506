//! The tool that puts carts on rails, and cages in shafts.

use adit_mesher::structure::{Built, Kind, Order, Rail, RouteLeg, Scene, Structure};
use adit_sim::Command;
use adit_sim::command::{Add, Batch, SetCart};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::{Clicks, Next, Settings, Tool, metres_along};
use crate::editor::commit;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::ui::theme;

/// Pixels by which the cursor may miss a rail's line. Between its sleepers there is nothing to hit.
const REACH: f64 = 40.0;

pub(super) struct CartTool;

impl Tool for CartTool {
    fn name(&self) -> &'static str {
        "Cart"
    }

    fn about(&self) -> &'static str {
        "Puts a cart on a rail or in a laneway, or a cage in a shaft"
    }

    fn advice(&self) -> [&'static str; 2] {
        ["Click a rail, or a laneway to lay one in"; 2]
    }

    fn paint(&self, icon: &Icon) {
        let rust = Color32::from_rgb(170, 84, 44);
        icon.polygon(&[[1, 4], [15, 4], [13, 11], [3, 11]], rust, rust);
        icon.dot([5, 13], 2.0, theme::TEXT);
        icon.dot([11, 13], 2.0, theme::TEXT);
    }

    fn clicks(&self) -> Clicks {
        Clicks::OneStructure
    }

    fn on_structure(&self, sight: &Sight, pixel: DVec2, _: &Settings, _: Snap) -> Option<Next> {
        if let Some(near) = sight.path_near(pixel, REACH, Kind::Rail.into()) {
            return Some(put_on(near.built, near.point, None));
        }
        let (laneway, point) = sight.laneway(pixel)?;
        let runs_in_it = |rail: &&Built| rail.structure().shape.laneways().contains(&laneway.id());
        if let Some(rail) = sight.scene.in_box(laneway.bounds(), Kind::Rail).into_iter().find(runs_in_it) {
            return Some(put_on(rail, point, None));
        }
        let rail = rail_in(laneway, sight.scene)?;
        Some(put_on(&rail, point, Some(Add::all([rail.structure().clone()]))))
    }
}

/// A rail from the lower end of a laneway, as rock is hauled up. On the level it starts at the last node,
/// where a laneway's face is.
fn rail_in(laneway: &Built, scene: &Scene) -> Option<Built> {
    let (first, last) = (laneway.path().first()?, laneway.path().last()?);
    let order = if first.y < last.y { Order::Forward } else { Order::Reverse };
    let rail = Structure::new(Add::new_id(), Rail::routed([RouteLeg::new(laneway.id(), order)]));
    scene.preview(rail.named(format!("Rail in {}", commit::title(laneway.structure())))).ok()
}

fn put_on(rail: &Built, point: DVec3, laying: Option<Add>) -> Next {
    let cart = SetCart::new(&Add::new_id()).on(rail.id()).at(metres_along(rail, point));
    let commands = laying.map(Command::from).into_iter().chain([cart.into()]);
    let (at, subject) = (rail.nearest(point).point, Some(rail.id().clone()));
    Next::Command { command: Box::new(Batch::new(commands).into()), at, subject }
}
