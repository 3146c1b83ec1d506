use adit_mesher::structure::{Bounds, Cable, CableChain, Contact, Measures, Scene, Structure};
use glam::{DVec3, dvec3};
use proptest::prelude::*;

use crate::support::*;

fn nothing(_: Bounds, _: DVec3) -> Option<Contact> {
    None
}

/// Solid ground below y = 0.
fn ground(bounds: Bounds, motion: DVec3) -> Option<Contact> {
    match bounds.min().y {
        ..-1e-6 => Some(Contact::new(0.0, DVec3::ZERO)),
        height => {
            (height.max(0.0) + motion.y < 0.0).then(|| Contact::new((height / -motion.y).max(0.0), DVec3::Y))
        }
    }
}

/// Ticks until it sleeps, and gives the number of ticks.
fn settle(chain: &mut CableChain, obstacles: fn(Bounds, DVec3) -> Option<Contact>) -> usize {
    (0..)
        .take_while(|_| {
            !chain.is_asleep() && {
                chain.tick(obstacles);
                true
            }
        })
        .count()
}

fn measure(cable: &Cable, chain: &CableChain) -> Measures {
    let (mut scene, id) = (Scene::from_structures([Structure::new("c", cable.clone())]).unwrap(), "c".into());
    scene.pose_cables([(&id, chain)]);
    let built = scene.get(&id).unwrap();
    assert!(totals(&built.meshes()[0]).is_closed);
    built.measures().clone()
}

fn length(chain: &CableChain) -> f64 {
    chain.points().array_windows().map(|[a, b]| a.distance(*b)).sum()
}

/// The greatest drop of the catenary below its chord.
fn catenary_sag(span: f64, rise: f64, length: f64) -> f64 {
    let (mut low, mut high) = (span / 100.0, span * 1e4);
    for _ in 0..100 {
        let a: f64 = (low + high) / 2.0;
        *(if 2.0 * a * (span / 2.0 / a).sinh() > (length * length - rise * rise).sqrt() {
            &mut low
        } else {
            &mut high
        }) = a;
    }
    let lowest = span / 2.0 - low * (rise / length).atanh();
    let x = lowest + low * (rise / span).asinh();
    x * rise / span - low * (((x - lowest) / low).cosh() - (lowest / low).cosh())
}

#[test]
fn worked_cables_rest_in_their_catenaries() {
    for (span, length, sag) in [(10.0, 12.0, 2.923437976), (20.0, 20.2, 1.229023222)] {
        let cable = Cable::new([0.0, 10.0, 0.0], [span, 10.0, 0.0], length);
        assert_close(build(cable.clone()).measures().sag.unwrap(), sag, 1e-6);
        let mut chain = CableChain::new(&cable, ground).unwrap();
        assert!(settle(&mut chain, ground) < 600);
        assert_close(measure(&cable, &chain).sag.unwrap(), sag, 0.002);
        assert_close(measure(&cable, &chain).lowest_y.unwrap(), 10.0 - sag, 0.002);
    }
}

#[test]
fn a_dragged_end_makes_it_swing_and_settle_again() {
    let mut cable = Cable::new([0.0, 10.0, 0.0], [10.0, 10.0, 0.0], 12.0);
    let mut chain = CableChain::new(&cable, nothing).unwrap();
    settle(&mut chain, nothing);
    for _ in 0..10 {
        cable.end.z += 0.3;
        chain.follow(&cable, nothing).unwrap();
        assert_eq!(chain.points()[32], cable.end);
        chain.tick(nothing);
    }
    let mut crossings = 0;
    let off_plane = |chain: &CableChain| chain.points()[16].z - 1.5;
    for _ in 0..600 {
        let before = off_plane(&chain);
        chain.tick(nothing);
        crossings += usize::from(before * off_plane(&chain) < 0.0);
        assert_close(length(&chain), 12.0, 0.005);
    }
    assert!(crossings >= 4, "it swung through its plane {crossings} times");
    assert!(settle(&mut chain, nothing) < 1200);
    assert_close(measure(&cable, &chain).sag.unwrap(), catenary_sag(109.0_f64.sqrt(), 0.0, 12.0), 0.005);
}

#[test]
fn slack_lies_on_the_ground() {
    for (height, slack) in [(1.0, 12.0), (2.0, 14.0), (3.0, 40.0), (0.0, 11.0)] {
        let cable = Cable::new([0.0, height, 0.0], [10.0, height, 0.0], slack);
        let mut chain = CableChain::new(&cable, ground).unwrap();
        assert!(settle(&mut chain, ground) < 1800, "{height} {slack} {chain:?}");
        assert!((0.0..0.03).contains(&measure(&cable, &chain).lowest_y.unwrap()), "{:?}", chain.points());
        assert_close(length(&chain), slack, 0.005);
    }
}

#[test]
fn it_falls_when_the_ground_goes() {
    let cable = Cable::new([0.0, 1.0, 0.0], [10.0, 1.0, 0.0], 12.0);
    let mut chain = CableChain::new(&cable, ground).unwrap();
    settle(&mut chain, ground);
    chain.wake();
    settle(&mut chain, nothing);
    assert_close(measure(&cable, &chain).sag.unwrap(), 2.923437976, 0.005);
}

#[test]
fn taut_upright_looped_and_finely_linked_cables_stay_sound() {
    let start = dvec3(500_000.0, 100.0, 4_400_000.0);
    for (chord, rest_length, links, drop) in [
        (DVec3::X * 20.0, 20.0, 32, 0.0),
        (DVec3::Y * 10.0, 14.0, 32, 2.0),
        (DVec3::ZERO, 4.0, 32, 2.0),
        (DVec3::X * 6.0, 10.0, 2, 4.0),
        (DVec3::X * 10.0, 12.0, 1024, 2.923),
    ] {
        let mut cable = Cable::new(start, start + chord, rest_length);
        cable.links = links;
        let mut chain = CableChain::new(&cable, nothing).unwrap();
        assert!(settle(&mut chain, nothing) < 1800);
        assert_close(measure(&cable, &chain).sag.unwrap(), drop, 0.11);
        assert_close(length(&chain), rest_length, 1e-3);
    }
}

#[test]
fn a_cable_that_cannot_reach_is_refused() {
    assert!(
        refusal(Cable::new([0.0, 0.0, 0.0], [10.0, 0.0, 0.0], 9.0))
            .contains("`length` is 9 m, but the ends are 10.000")
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_cable_settles_within_one_percent_of_its_catenary(
        span in 2.0..200.0_f64, slope in -1.0..1.0_f64, slack in 0.001..0.6_f64, nudge in -0.1..0.1_f64,
    ) {
        let end = dvec3(span, span * slope, 0.0);
        let mut cable = Cable::new(DVec3::ZERO, end * 0.95 + DVec3::Z * nudge * span, end.length() * (1.0 + slack));
        let mut chain = CableChain::new(&cable, nothing).unwrap();
        cable.end = end;
        chain.follow(&cable, nothing).unwrap();
        prop_assert!(settle(&mut chain, nothing) < 2400);
        let (sag, expected) = (measure(&cable, &chain).sag.unwrap(), catenary_sag(span, end.y, cable.length));
        prop_assert!((sag / expected - 1.0).abs() < 0.01, "{sag} is not {expected}");
    }
}
