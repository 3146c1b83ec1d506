//! Tests of each format, on files that the tests make.

mod dxf;
mod dxf_curves;
mod geotiff;
mod heightmaps;
mod json;
mod meshes;
mod minecraft;
mod pack;
mod plan;
mod schedule;
mod schem;
mod survey;
mod survey_doubts;
mod survey_shots;
mod survey_sizes;
mod vox;

use std::collections::BTreeMap;
use std::fmt::Debug;

use adit_formats::{Answer, Error, Result};
use adit_world::{Model, blocks};
use proptest::test_runner::{Config, RngSeed};

/// The message of an error.
#[track_caller]
fn refusal<T: Debug>(result: Result<T>) -> String {
    result.expect_err("should be refused").to_string()
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, cause: &str) {
    let message = refusal(result);
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// The answers that would settle a file which is refused as ambiguous, for this cause.
#[track_caller]
fn answers<T: Debug>(result: Result<T>, cause: &str) -> Vec<Answer> {
    match result {
        Err(Error::Ambiguous { cause: said, answers, .. }) if said.contains(cause) => answers,
        other => panic!("{other:?} is no question about {cause:?}"),
    }
}

#[track_caller]
fn assert_near<const N: usize>(got: [f64; N], expected: [f64; N], tolerance: f64) {
    let is_near = got.iter().zip(expected).all(|(got, expected)| (got - expected).abs() <= tolerance);
    assert!(is_near, "{got:?} is not {expected:?}");
}

#[track_caller]
fn assert_every_truncation_fails<T>(file: &[u8], read: impl Fn(&[u8]) -> Result<T>) {
    read(file).map(drop).expect("the whole file is valid");
    for length in 0..file.len() {
        assert!(read(&file[..length]).is_err(), "accepted {length} of {} bytes", file.len());
    }
}

/// Changes each byte in turn. The reader may accept the file, but must not panic, and must notice some of it.
#[track_caller]
fn assert_survives_damage<T>(file: &[u8], read: impl Fn(&[u8]) -> Result<T>) {
    let damaged = (0..file.len()).flat_map(|index| [0, 0x39, 0xff].map(|byte| (index, byte)));
    let refused = damaged.filter(|&(index, byte)| {
        let mut copy = file.to_vec();
        copy[index] = byte;
        read(&copy).is_err()
    });
    assert!(refused.count() > 0);
}

/// The names of a model's blocks, by their place from its lowest corner.
fn cells(model: &Model) -> BTreeMap<[i32; 3], String> {
    let corner = model.bounds().expect("not empty").min();
    let all = model.chunks().flat_map(|(pos, chunk)| pos.cells().cells().map(|cell| (cell, chunk.get(cell))));
    let filled = all.filter(|&(_, id)| id != blocks::AIR);
    filled.map(|(cell, id)| ((cell - corner).into(), model.registry().block(id).name().to_owned())).collect()
}

fn named<const N: usize>(cells: [([i32; 3], &str); N]) -> BTreeMap<[i32; 3], String> {
    cells.into_iter().map(|(cell, name)| (cell, name.to_owned())).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The floor points of each laneway, in Adit's axes.
fn paths(lines: &adit_formats::Centrelines) -> Vec<Vec<[f64; 3]>> {
    let rounded = |at: glam::DVec3| ((at * 1e6).round() / 1e6).to_array();
    nodes(lines).iter().map(|nodes| nodes.iter().map(|node| rounded(node.at)).collect()).collect()
}

fn nodes(lines: &adit_formats::Centrelines) -> Vec<Vec<adit_mesher::structure::LanewayNode>> {
    let laneways = lines.laneways(|| "id".into());
    laneways.iter().map(|it| it.shape.as_laneway().expect("a laneway").nodes.clone()).collect()
}
