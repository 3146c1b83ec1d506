//! The tool that puts carts on rails, and cages in shafts.

use adit_mesher::structure::{Built, Kind, Order, Rail, RouteLeg, Structure};
use adit_sim::command::{Add, Batch, SetCart};
use adit_sim::{CartStatus, Command, Drive, Sim};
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
        if let Some(cart) = cart_at(sight, pixel) {
            return Some(switch(cart));
        }
        if let Some(near) = sight.path_near(pixel, REACH, Kind::Rail.into()) {
            return Some(use_rail(near.built, near.point, sight));
        }
        let (laneway, point) = sight.laneway(pixel)?;
        let runs_in_it = |rail: &&Built| rail.structure().shape.laneways().contains(&laneway.id());
        if let Some(rail) = sight.scene.in_box(laneway.bounds(), Kind::Rail).into_iter().find(runs_in_it) {
            return Some(use_rail(rail, point, sight));
        }
        let rail = rail_in(laneway, sight)?;
        Some(put_on(&rail, point, Some(Add::all([rail.structure().clone()]))))
    }
}

/// The nearest cart that shows at `pixel`.
fn cart_at(sight: &Sight, pixel: DVec2) -> Option<CartStatus> {
    let (origin, direction) = sight.camera.ray(pixel);
    let offset = |cart: &CartStatus| cart.position + DVec3::Y * 0.8 - origin;
    let mut carts = sight.sim.carts();
    carts.retain(|cart| {
        offset(cart).dot(direction) > 0.0 && offset(cart).reject_from_normalized(direction).length() < 1.0
    });
    let nearest = carts.into_iter().min_by(|a, b| offset(a).length().total_cmp(&offset(b).length()));
    nearest.filter(|cart| sight.sees(origin + offset(cart)))
}

/// Sends a cart hauling, or stops it.
fn switch(cart: CartStatus) -> Next {
    let drive = if cart.drive == Drive::Brake { Drive::Haul } else { Drive::Brake };
    let command = Box::new(SetCart::new(cart.id).drive(drive).into());
    Next::Command { command, at: cart.position, subject: Some(cart.rail.as_str().into()) }
}

/// Where a cart leaves no room for another, the click is for that one.
fn use_rail(rail: &Built, point: DVec3, sight: &Sight) -> Next {
    let metres = metres_along(rail, point);
    let is_in_the_way = |cart: &CartStatus| {
        cart.rail.as_str() == rail.id().as_str() && (cart.at - metres).abs() < CartStatus::SPACING
    };
    sight.sim.carts().into_iter().find(is_in_the_way).map_or_else(|| put_on(rail, point, None), switch)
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

/// Why a cart that has somewhere to go stands idle.
pub(crate) fn cart_delay(cart: &CartStatus, sim: &Sim) -> Option<&'static str> {
    let track = sim.structures().get(cart.rail.as_str())?.track()?;
    let end = match cart.drive {
        _ if cart.speed != 0.0 || cart.is_shovelling => return None,
        Drive::Haul | Drive::Back => 0.0,
        Drive::Deliver | Drive::Forward => track.length(),
        _ => return None,
    };
    let to_go = |cart: &CartStatus| (end - cart.at).abs();
    let is_ahead = |other: &&CartStatus| other.rail == cart.rail && to_go(other) <= to_go(cart);
    if to_go(cart) > CartStatus::SPACING * sim.carts().iter().filter(is_ahead).count() as f64 {
        return Some("Something is in its way");
    }
    (cart.drive == Drive::Haul).then_some("No loose rock in reach")
}
