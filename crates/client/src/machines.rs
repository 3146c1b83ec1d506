//! What the hand and the editor both do with machines: aim at them, switch a cart, and say why it stands.

use adit_mesher::structure::Scene;
use adit_sim::command::SetCart;
use adit_sim::{CartStatus, Drive, PumpStatus};
use glam::DVec3;

/// A machine is aimed at as a ball.
pub(crate) trait Ball {
    /// In metres.
    const RADIUS: f64;

    fn centre(&self) -> DVec3;
}

impl Ball for CartStatus {
    const RADIUS: f64 = 1.0;

    fn centre(&self) -> DVec3 {
        self.position + DVec3::Y * 0.8
    }
}

impl Ball for PumpStatus {
    const RADIUS: f64 = 0.55;

    fn centre(&self) -> DVec3 {
        self.at
    }
}

/// The first that a ray meets within `reach` metres, hidden or not, and how far along the ray it is.
pub(crate) fn first_met<T: Ball>(
    all: &[T],
    origin: DVec3,
    direction: DVec3,
    reach: f64,
) -> Option<(&T, f64)> {
    let met = all.iter().filter_map(|each| {
        let ahead = (each.centre() - origin).dot(direction);
        let is_met =
            (0.0..reach).contains(&ahead) && each.centre().distance(origin + direction * ahead) < T::RADIUS;
        is_met.then_some((each, ahead))
    });
    met.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Sends a standing cart hauling, and stops any other.
pub(crate) fn switch_cart(cart: &CartStatus) -> SetCart {
    let drive = if cart.drive == Drive::Brake { Drive::Haul } else { Drive::Brake };
    SetCart::new(cart.id.clone()).drive(drive)
}

/// Why a cart that has somewhere to go stands idle. `carts` has at least all those of its rail.
pub(crate) fn cart_delay(cart: &CartStatus, carts: &[CartStatus], scene: &Scene) -> Option<&'static str> {
    let track = scene.get(cart.rail.as_str())?.track()?;
    let end = match cart.drive {
        _ if cart.speed != 0.0 || cart.is_shovelling => return None,
        Drive::Haul | Drive::Back => 0.0,
        Drive::Deliver | Drive::Forward => track.length(),
        _ => return None,
    };
    let to_go = |cart: &CartStatus| (end - cart.at).abs();
    let is_ahead = |other: &&CartStatus| other.rail == cart.rail && to_go(other) <= to_go(cart);
    if to_go(cart) > CartStatus::SPACING * carts.iter().filter(is_ahead).count() as f64 {
        return Some("Something is in its way");
    }
    (cart.drive == Drive::Haul).then_some("No loose rock in reach")
}
