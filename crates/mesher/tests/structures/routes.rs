use std::sync::Arc;

use adit_mesher::structure::{
    Color, Duct, Laneway, LanewayNode, Order, RouteLeg, Scene, Structure, StructureError, StructureId,
};
use glam::DVec3;

use crate::support::*;

const CROWN: f64 = 3.828427125;

fn duct(legs: &[(&str, Order)], offset: f64) -> Structure {
    let mut duct = Duct::routed(legs.iter().map(|&(id, order)| RouteLeg::new(id, order)), 0.4);
    duct.vertical_offset = Some(offset);
    Structure::new("d", duct)
}

/// Laneway a runs east to a corner, where b comes in from the south; the duct d goes through both.
fn corner() -> Scene {
    let a = laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    let b = laneway([[20.0, 0.0, 15.0], [20.0, 0.0, 0.0]]);
    let d = duct(&[("a", Order::Forward), ("b", Order::Reverse)], -0.6);
    Scene::from_structures([d, Structure::new("a", a), Structure::new("b", b)]).unwrap()
}

fn path_in(laneway: Laneway, order: Order, offset: f64) -> Vec<DVec3> {
    let scene =
        Scene::from_structures([Structure::new("a", laneway), duct(&[("a", order)], offset)]).unwrap();
    scene.get("d").unwrap().path().to_vec()
}

#[track_caller]
fn assert_path(found: &[DVec3], expected: &[[f64; 3]]) {
    let same = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, &b)| a.abs_diff_eq(b.into(), 1e-6));
    assert!(same, "{found:?}");
}

#[test]
fn a_duct_hangs_under_the_crown_and_follows_its_laneways() {
    let mut scene = corner();
    let hung = CROWN - 0.6;
    let expected =
        [[0.0, CROWN, 0.0], [0.0, hung, 0.0], [20.0, hung, 0.0], [20.0, hung, 15.0], [20.0, CROWN, 15.0]];
    assert_path(scene.get("d").unwrap().path(), &expected);
    assert_close(scene.get("d").unwrap().measures().centreline_length.unwrap(), 35.478937829, 1e-8);

    scene.insert(Structure::new("b", laneway([[20.0, 0.0, 25.0], [20.0, 0.0, 0.0]]))).unwrap();
    assert_close(scene.get("d").unwrap().measures().polyline_length.unwrap(), 46.2, 1e-9);
}

#[test]
fn each_node_uses_its_own_crown() {
    let sizes = [(0.0, 2.0, 3.0), (20.0, 1.5, 2.0), (40.0, 3.0, 4.0)];
    let uneven =
        Laneway::new(sizes.map(|(x, half, height)| LanewayNode::new([x, 0.0, 0.0], half, half, height)));
    let heights: Vec<_> =
        path_in(uneven, Order::Forward, -1.0).iter().map(|node| (node.y * 100.0).round()).collect();
    assert_eq!(heights, [383.0, 283.0, 162.0, 424.0, 524.0]);
}

#[test]
fn the_offset_is_signed_and_zero_has_no_risers() {
    let straight = || laneway([[0.0, 0.0, 0.0], [20.0, 0.0, 0.0]]);
    assert_path(&path_in(straight(), Order::Forward, 0.0), &[[0.0, CROWN, 0.0], [20.0, CROWN, 0.0]]);
    assert_close(path_in(straight(), Order::Forward, 1.0)[1].y, CROWN + 1.0, 1e-9);
    assert_close(Duct::routed([], 0.4).offset(), -0.6, 1e-12);
}

#[test]
fn unequal_widths_move_the_duct_to_the_true_crown_either_way() {
    let lopsided = || Laneway::new([0.0, 20.0].map(|x| LanewayNode::new([x, 0.0, 0.0], 1.0, 3.0, 3.0)));
    assert_path(&path_in(lopsided(), Order::Forward, 0.0), &[[0.0, CROWN, 1.0], [20.0, CROWN, 1.0]]);
    assert_path(&path_in(lopsided(), Order::Reverse, 0.0), &[[20.0, CROWN, 1.0], [0.0, CROWN, 1.0]]);
}

#[test]
fn in_a_shaft_the_duct_is_lifted_sideways() {
    let path = path_in(laneway([[0.0, -5.0, 0.0], [0.0, -60.0, 0.0]]), Order::Forward, -0.6);
    let hung = CROWN - 0.6;
    assert_path(&path, &[[CROWN, -5.0, 0.0], [hung, -5.0, 0.0], [hung, -60.0, 0.0], [CROWN, -60.0, 0.0]]);
}

#[test]
fn broken_routes_are_refused_and_change_nothing() {
    let mut scene = corner();
    let before = scene.get("b").unwrap().structure().clone();
    let mut refused = |structure| scene.insert(structure).unwrap_err();
    assert_eq!(
        refused(duct(&[("x", Order::Forward)], -0.6)).cause,
        StructureError::UnknownLaneway("x".into())
    );
    assert!(
        refused(duct(&[("a", Order::Forward), ("b", Order::Forward)], -0.6))
            .to_string()
            .contains("do not meet")
    );
    assert!(refused(duct(&[], -0.6)).to_string().contains("`route`"));
    let parted = refused(Structure::new("b", laneway([[30.0, 0.0, 15.0], [30.0, 0.0, 0.0]])));
    assert_eq!(parted.id.as_str(), "d");
    let doubled_back = refused(Structure::new("b", laneway([[0.0, 0.0, 0.1], [20.0, 0.0, 0.0]])));
    assert!(matches!(doubled_back.cause, StructureError::TightBend { .. }));
    assert_eq!(refused(Structure::new("b", laneway([DVec3::ZERO]))).id.as_str(), "b");
    assert_eq!(scene.get("b").unwrap().structure(), &before);
}

#[test]
fn a_laneway_goes_only_with_or_after_its_ducts() {
    let mut scene = corner();
    assert!(matches!(scene.remove("a").unwrap_err().cause, StructureError::InUse { .. }));
    scene.clone().edit([], ["a".into(), "d".into()]).unwrap();
    scene.remove("d").unwrap();
    scene.remove("a").unwrap();
    assert_eq!(scene.len(), 1);
}

#[test]
fn appearance_changes_rebuild_nothing() {
    let mut scene = corner();
    let mesh = scene.get("d").unwrap().meshes()[0].clone();
    let mut painted = scene.get("d").unwrap().structure().shape.as_duct().unwrap().clone();
    (painted.start_color, painted.show_arrows) = (Color::rgb(1, 2, 3), false);
    let renamed = scene.get("a").unwrap().structure().clone().named("Main drive");
    let revisions = scene.edit([Structure::new("d", painted), renamed].map(Arc::new), []).unwrap();
    assert!(revisions.iter().all(|revision| !revision.changes_geometry()));
    assert!(Arc::ptr_eq(&mesh, &scene.get("d").unwrap().meshes()[0]));
}

#[test]
fn picked_laneways_are_put_in_order() {
    let mut scene = corner();
    scene.insert(Structure::new("c", laneway([[20.0, 0.0, 15.0], [50.0, 0.0, 15.0]]))).unwrap();
    let route = |picked: &[&str]| {
        let route = scene.route_through(&picked.iter().map(|&id| StructureId::from(id)).collect::<Vec<_>>());
        let leg = |leg: &RouteLeg| {
            format!("{}{}", if leg.order == Order::Forward { '+' } else { '-' }, leg.laneway)
        };
        route.map(|route| route.iter().map(leg).collect::<String>()).map_err(|error| error.to_string())
    };
    assert_eq!(route(&["a", "c", "b", "a"]).unwrap(), "+a-b+c");
    assert_eq!(route(&["c", "a", "b"]).unwrap(), "-c+b-a");
    assert_eq!(route(&["b", "a", "c"]).unwrap(), "-c+b-a");
    assert!(route(&["a", "c"]).unwrap_err().contains("cannot reach \"c\""));
    assert!(route(&["d"]).unwrap_err().contains("no laneway"));
}
