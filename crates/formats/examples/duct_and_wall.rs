//! Builds a ventilation duct and a wall with a door, and saves them as glTF.
//!
//! `cargo run -p adit-formats --example duct_and_wall -- scene.glb`

use adit_formats::structure::{Color, Door, Duct, Opening, Scene, Structure, Wall};
use adit_formats::{Meshes, gltf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "duct_and_wall.glb".into());

    let mut duct = Duct::new([[6.5, 2.0, 8.0], [6.5, 2.0, -5.0], [15.0, 2.0, -5.0]], 0.5);
    duct.end_color = Color::rgb(0, 140, 255);

    let mut wall = Wall::new([0.0, 0.0, 0.0]);
    wall.openings =
        vec![Opening::new(1.0, 2.0, 0.0, 2.1).with_door(Door::Open), Opening::new(5.0, 8.0, 1.0, 3.0)];

    let scene = Scene::from_structures([
        Structure::new("duct", duct).named("Fresh air"),
        Structure::new("wall", wall).named("Stopping"),
    ])?;
    let meshes = Meshes::new().with_structures(scene.iter());
    adit_formats::save(&path, |file| gltf::write(&meshes, None, file))?;
    println!("wrote {path}");
    Ok(())
}
