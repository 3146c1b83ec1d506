use adit_mesher::structure::{Cylinder, StructureError, Surface};
use glam::{DVec3, Vec2, Vec3, dvec3};

use crate::support::*;

#[test]
fn any_orientation_gives_the_same_closed_solid() {
    for axis in [DVec3::X, DVec3::Y, DVec3::NEG_Z, dvec3(1.0, 1e-3, 0.0), dvec3(1.0, -2.0, 3.0)] {
        let built = build(Cylinder::new(DVec3::ZERO, axis.normalize() * 5.0, 1.0));
        let totals = totals(&built.meshes()[0]);
        assert_close(totals.volume, 15.450849719, 1e-6);
        assert_close(totals.area, 37.467232896, 1e-6);
        assert!(totals.is_closed && totals.euler_characteristic == 2);
        assert_normals_follow_winding(&built.meshes()[0]);
        assert_close(built.measures().length.unwrap(), 5.0, 1e-12);
    }
}

#[test]
fn caps_are_hard_and_the_three_parts_share_one_texture() {
    let built = build(Cylinder::new([0.0, 0.0, 0.0], [5.0, 0.0, 0.0], 1.0));
    let mesh = &built.meshes()[0];
    let [side, start, end] = &mesh.parts[..] else { panic!("not three parts") };
    assert_eq!([side.surface, start.surface], [Surface::CylinderSide, Surface::CylinderCap]);
    assert_eq!((mesh.triangle_count(), side.uvs.len() + start.uvs.len() + end.uvs.len()), (80, 84));
    assert!(start.normals.iter().all(|&normal| Vec3::from(normal) == Vec3::NEG_X));
    assert!(end.normals.iter().all(|&normal| Vec3::from(normal) == Vec3::X));
    assert!(side.normals.iter().all(|normal| normal[0] == 0.0));

    let lies_in = |uvs: &[[f32; 2]], low: [f32; 2], high: [f32; 2]| {
        uvs.iter().all(|&uv| Vec2::from(uv).clamp(low.into(), high.into()) == uv.into())
    };
    assert!(lies_in(&side.uvs, [0.0, 0.0], [1.0, 0.5]));
    assert!(lies_in(&start.uvs, [0.0, 0.505], [0.495, 1.0]) && lies_in(&end.uvs, [0.505, 0.505], [1.0, 1.0]));
}

#[test]
fn roll_turns_the_rim_and_the_wireframe_has_five_lines_a_side() {
    let mut cylinder = Cylinder::new([0.0, 0.0, 0.0], [0.0, 3.0, 0.0], 2.0);
    cylinder.sides = 7;
    let upright = cylinder.wireframe();
    assert_eq!(upright.len(), 35);
    cylinder.roll = 30.0;
    assert_close(upright[0][0].angle_between(cylinder.wireframe()[0][0]).to_degrees(), 30.0, 1e-9);
}

#[test]
fn impossible_cylinders_are_refused() {
    assert!(refusal(Cylinder::new(DVec3::ONE, DVec3::ONE, 1.0)).contains("`end`"));
    assert!(refusal(Cylinder::new(DVec3::ZERO, DVec3::ONE, 0.0)).contains("`radius`"));
    let with_sides = |sides| {
        let mut cylinder = Cylinder::new(DVec3::ZERO, DVec3::ONE, 1.0);
        cylinder.sides = sides;
        try_build(cylinder).map(drop)
    };
    assert!(matches!(with_sides(2), Err(StructureError::InvalidShape { .. })));
    assert_eq!((with_sides(3), with_sides(1024)), (Ok(()), Ok(())));
    assert!(matches!(with_sides(1025), Err(StructureError::TooLarge { .. })));
}
