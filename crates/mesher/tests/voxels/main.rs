//! The voxel mesher, through its public API.

mod allocation;
mod api;
mod naive;
mod properties;
mod scenes;
mod shapes;
mod small;

use std::io::Write;

use adit_mesher::Backend;

/// Writes past the test harness, which shows nothing of a test that passes.
fn say_which_back_ends_are_skipped() {
    let test = std::thread::current();
    for backend in [Backend::Avx512, Backend::Avx2] {
        if !Backend::available().any(|available| available == backend) {
            let test = test.name().unwrap_or("a test");
            let line =
                format!("skipped {backend} in {test}: this processor lacks it, or ADIT_SIMD rules it out\n");
            std::io::stderr().write_all(line.as_bytes()).unwrap();
        }
    }
}
