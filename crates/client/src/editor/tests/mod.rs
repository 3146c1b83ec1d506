//! The editor as a whole, by keys and mouse.

mod desk;
mod drawing;
mod inspector;
mod reshaping;
mod works;

use adit_mesher::structure::{Laneway, LanewayNode, Shape};
use glam::{DVec3, dvec3};

/// A view from above and a little to one side.
const EYE: DVec3 = dvec3(6.0, 26.0, 24.0);

fn laneway<const N: usize>(nodes: [[f64; 3]; N]) -> Shape {
    Laneway::new(nodes.map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0))).into()
}
