//! The tool that puts carts on rails, and cages in shafts.

use adit_mesher::structure::{Built, Kind, Order, Rail, RouteLeg, Structure};
use adit_sim::command::{Add, Batch, SetCart};
use adit_sim::{CartStatus, Command};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::{Clicks, Next, Settings, Tool, metres_along};
use crate::editor::commit;
use crate::editor::icon::Icon;
use crate::editor::sight::Sight;
use crate::editor::snap::Snap;
use crate::machines::{Ball, first_met, switch_cart};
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
        ["Click a rail or a laneway; or a cart, to send it hauling or stop it"; 2]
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
        let carts = sight.sim.carts();
        let (origin, direction) = sight.camera.ray(pixel);
        if let Some((cart, _)) = first_met(&carts, origin, direction, f64::INFINITY)
            && sight.sees(cart.centre())
        {
            return Some(switch(cart));
        }
        if let Some(near) = sight.path_near(pixel, REACH, Kind::Rail.into()) {
            return Some(use_rail(near.built, near.point, &carts));
        }
        let (laneway, point) = sight.laneway(pixel)?;
        let runs_in_it = |rail: &&Built| rail.structure().shape.laneways().contains(&laneway.id());
        if let Some(rail) = sight.scene.in_box(laneway.bounds(), Kind::Rail).into_iter().find(runs_in_it) {
            return Some(use_rail(rail, point, &carts));
        }
        let rail = rail_in(laneway, sight)?;
        Some(put_on(&rail, point, Some(Add::all([rail.structure().clone()]))))
    }
}

fn switch(cart: &CartStatus) -> Next {
    let command = Box::new(switch_cart(cart).into());
    Next::Command { command, at: cart.position, subject: Some(cart.rail.as_str().into()) }
}

/// Where a cart leaves no room for another, the click is for that one.
fn use_rail(rail: &Built, point: DVec3, carts: &[CartStatus]) -> Next {
    let metres = metres_along(rail, point);
    let is_in_the_way = |cart: &&CartStatus| {
        cart.rail.as_str() == rail.id().as_str() && (cart.at - metres).abs() < CartStatus::SPACING
    };
    carts.iter().find(is_in_the_way).map_or_else(|| put_on(rail, point, None), switch)
}

/// A rail from the lower end of a laneway, as rock is hauled up. On the level it starts at the last node,
/// where a laneway's face is. It runs on over level ground, so that the heap does not block the portal.
fn rail_in(laneway: &Built, sight: &Sight) -> Option<Built> {
    const RUN_ON: f64 = 8.0;
    let (first, last) = (laneway.path().first()?, laneway.path().last()?);
    let order = if first.y < last.y { Order::Forward } else { Order::Reverse };
    let build = |run_on| {
        let mut rail = Rail::routed([RouteLeg::new(laneway.id(), order)]);
        rail.hanging.extend[1] = run_on;
        let name = format!("Rail in {}", commit::title(laneway.structure()));
        sight.scene.preview(Structure::new(Add::new_id(), rail).named(name)).ok()
    };
    let has_room = |rail: &Built| {
        let Some(track) = rail.track() else { return false };
        let [portal, end] = [RUN_ON, 0.0].map(|back| track.point(track.length() - back) + DVec3::Y * 0.75);
        sight.is_clear(portal, end) && sight.ground_below(end, 1.0).is_some()
    };
    build(RUN_ON).filter(has_room).or_else(|| build(0.0))
}

fn put_on(rail: &Built, point: DVec3, laying: Option<Add>) -> Next {
    let cart = SetCart::new(&Add::new_id()).on(rail.id()).at(metres_along(rail, point));
    let commands = laying.map(Command::from).into_iter().chain([cart.into()]);
    let (at, subject) = (rail.nearest(point).point, Some(rail.id().clone()));
    Next::Command { command: Box::new(Batch::new(commands).into()), at, subject }
}
