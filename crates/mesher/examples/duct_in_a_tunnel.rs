//! Hangs a duct in a tunnel, moves the tunnel, and asks what a ray meets. No window or world is needed.
//!
//! `cargo run -p adit-mesher --features structures --example duct_in_a_tunnel`

use adit_mesher::glam::{DVec3, dvec3};
use adit_mesher::structure::{
    Duct, KindMask, Laneway, LanewayNode, Order, RouteLeg, Scene, SceneError, Structure,
};

fn drive(length: f64) -> Structure {
    let floor_line = [[0.0, 0.0, 0.0], [30.0, 0.0, 0.0], [30.0, -3.0, length]];
    Structure::new("drive", Laneway::new(floor_line.map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0))))
}

fn main() -> Result<(), SceneError> {
    let duct = Duct::routed([RouteLeg::new("drive", Order::Forward)], 0.4);
    let mut scene = Scene::from_structures([drive(20.0), Structure::new("vent", duct)])?;
    scene.insert(drive(45.0))?;

    for built in scene.iter() {
        let triangles: usize = built.meshes().iter().map(|mesh| mesh.triangle_count()).sum();
        println!("{}: {:.1} m³ in {triangles} triangles", built.id(), built.measures().volume);
    }
    if let Some(hit) = scene.raycast(dvec3(10.0, 1.6, 0.0), DVec3::Y, 10.0, KindMask::ALL) {
        println!("{:.2} m overhead: {}", hit.distance, hit.id);
    }
    Ok(())
}
