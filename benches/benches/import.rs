//! Time and memory of an import at a usual size and at ten times that, for each format.
//!
//! Each import runs in a process of its own, from reading the file to the commit of the world, so that its peak
//! memory can be read from the system (on Linux). Linear cost gives ratios of about 10 or less.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_formats::{Centrelines, dxf, geotiff, json, png, schem, survey, vox};
use adit_mesher::structure::{Structure, Wall};
use adit_sim::Sim;
use adit_sim::command::{Add, Place};
use adit_world::{Block, CellBox, Model, Placement, Terrain};
use anyhow::{Context, Result, ensure};
use glam::{DVec2, IVec3, ivec3};

const ROUNDS: usize = 5;

/// A file's name, its usual size, and what makes it at a multiple of that size.
type Case = (&'static str, &'static str, fn(u32) -> Result<Vec<u8>>);

const CASES: [Case; 8] = [
    ("model.vox", "128 x 64 x 128, a third filled", |scale| {
        written(|file| vox::write(&town(scale)?, file).map(drop))
    }),
    ("model.schem", "128 x 64 x 128, a third filled", |scale| {
        written(|file| schem::write(&town(scale)?, file))
    }),
    ("hills.png", "1,024 x 1,024 samples", picture),
    ("hills.tif", "1,024 x 1,024 samples, with voids", elevation_model),
    ("mine.dxf", "1,000 lines", drawing),
    ("points.csv", "1,000 points", points),
    ("shots.csv", "1,000 shots", shots),
    ("walls.json", "1,000 walls", walls),
];

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, file] = &arguments[..]
        && flag == "--measure"
    {
        return measure_here(file.as_ref());
    }
    let folder = tempfile::tempdir()?;
    say!("| file | usual size | ms | ms at 10x | time ratio | MiB | MiB at 10x | memory ratio |");
    say!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (name, usual, make) in CASES {
        let files = [1, 10].map(|scale| (scale, folder.path().join(format!("{scale}-{name}"))));
        let mut samples: [[Vec<f64>; 2]; 2] = Default::default();
        for (scale, file) in &files {
            fs::write(file, make(*scale)?)?;
        }
        for _ in 0..ROUNDS {
            for (size, (_, file)) in files.iter().enumerate() {
                let figures = measure_in_child(file)?;
                samples.iter_mut().zip(figures).for_each(|(samples, figure)| samples[size].push(figure));
            }
        }
        let [time, memory] = samples.map(|[small, large]| {
            format!("{:.0} | {:.0} | {:.1}", median(&small), median(&large), paired_ratio(&large, &small))
        });
        say!("| {name} | {usual} | {time} | {memory} |");
    }
    Ok(())
}

/// Milliseconds and MiB.
fn measure_in_child(file: &Path) -> Result<[f64; 2]> {
    let output = Command::new(env::current_exe()?).arg("--measure").arg(file).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (time, memory) = str::from_utf8(&output.stdout)?.trim().split_once(' ').context("two figures")?;
    Ok([time.parse()?, memory.parse()?])
}

fn measure_here(file: &Path) -> Result<()> {
    let peak_mib = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kib.parse::<f64>().ok()? / 1024.0)
    };
    let (folder, before, mut outcome) = (tempfile::tempdir()?, peak_mib(), Ok(()));
    let time = microseconds(|| outcome = import(file, &folder.path().join("world.adit"))) / 1000.0;
    say!("{time} {}", peak_mib().zip(before).map_or(f64::NAN, |(after, before)| after - before));
    outcome
}

fn import(file: &Path, world: &Path) -> Result<()> {
    let bytes = fs::read(file)?;
    let place = |model: Model| Place::new(model, Placement::at(ivec3(5, 0, 5))).into();
    let dig = |lines: Centrelines| {
        let mut ids = 0..;
        Add::all(lines.laneways(|| format!("{:?}", ids.next()).into())).into()
    };
    let command: adit_sim::Command = match file.extension().and_then(|extension| extension.to_str()) {
        Some("vox") => place(vox::read(&bytes)?),
        Some("schem") => place(schem::read(&bytes)?),
        Some("dxf") => dig(dxf::read(&bytes, &Default::default())?),
        Some("csv") => dig(survey::read(&bytes, &Default::default())?),
        Some("json") => Add::all(json::read(&bytes)?).into(),
        extension => {
            let read = if extension == Some("png") { png::read } else { geotiff::read };
            Sim::create(world, Terrain::heightmap(read(&bytes, &Default::default())?.heightmap, 0))?;
            return Ok(());
        }
    };
    Sim::create(world, Terrain::flat(0))?.apply(command)?;
    Ok(())
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> adit_formats::Result<()>) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    write(&mut file)?;
    Ok(file)
}

fn town(scale: u32) -> adit_formats::Result<Model> {
    let mut model = Model::new();
    let blocks = (0..40).map(|shade| model.register(Block::colored([shade * 6, 90, 90])));
    let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
    for cell in CellBox::new(IVec3::ZERO, ivec3(128 * scale as i32 - 1, 63, 127)).cells() {
        if (cell % 8).min_element() == 0 {
            model.set(cell, blocks[(cell / 5).element_sum() as usize % blocks.len()])?;
        }
    }
    Ok(model)
}

/// From 0 to 1, in 1,024 columns.
fn hills(scale: u32) -> impl Iterator<Item = f32> {
    let height =
        |x: f32, z: f32| 0.5 + 0.3 * (x / 90.0).sin() * (z / 70.0).cos() + 0.1 * (x / 11.0 + z / 17.0).sin();
    (0..(1024 * 1024 * scale)).map(move |index| height((index % 1024) as f32, (index / 1024) as f32))
}

fn picture(scale: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, 1024, 1024 * scale);
    encoder.set_depth(::png::BitDepth::Sixteen);
    let samples: Vec<_> = hills(scale).flat_map(|height| ((height * 65535.0) as u16).to_be_bytes()).collect();
    encoder.write_header()?.write_image_data(&samples)?;
    Ok(file)
}

fn elevation_model(scale: u32) -> Result<Vec<u8>> {
    use tiff::encoder::{Compression, TiffEncoder, colortype::Gray32Float};
    let samples: Vec<_> =
        hills(scale).map(|height| if height > 0.8 { -32768.0 } else { height * 900.0 }).collect();
    let mut file = std::io::Cursor::new(Vec::new());
    TiffEncoder::new(&mut file)?.with_compression(Compression::Lzw).write_image::<Gray32Float>(
        1024,
        1024 * scale,
        &samples,
    )?;
    Ok(file.into_inner())
}

/// A winding main drive, with a crosscut of nine segments at each of its stations.
/// Each segment is a pair of station numbers with their places.
fn mine(scale: u32) -> impl Iterator<Item = [(u32, DVec2); 2]> {
    let station = |number: u32| {
        let (drive, step) = (f64::from(number / 10), f64::from(number % 10));
        (number, DVec2::new(12.0 * drive + (step * 0.9).sin(), 5.0 * step + 3.0 * (drive * 0.4).sin()))
    };
    (1..=1000 * scale).map(move |to| [if to % 10 == 0 { to - 10 } else { to - 1 }, to].map(station))
}

fn drawing(scale: u32) -> Result<Vec<u8>> {
    let mut text = "0\nSECTION\n2\nENTITIES\n".to_owned();
    for [(_, a), (_, b)] in mine(scale) {
        writeln!(
            text,
            "0\nLINE\n8\nDRIVES\n10\n{}\n20\n{}\n30\n-20\n11\n{}\n21\n{}\n31\n-20",
            a.x, a.y, b.x, b.y
        )?;
    }
    Ok((text + "0\nENDSEC\n0\nEOF\n").into())
}

fn points(scale: u32) -> Result<Vec<u8>> {
    let mut text = "x,y,z\n".to_owned();
    for along in (0..1000 * scale).map(f64::from) {
        writeln!(text, "{},{:.3},-20", 5.0 * along, 20.0 * (along / 9.0).sin())?;
    }
    Ok(text.into())
}

fn shots(scale: u32) -> Result<Vec<u8>> {
    let mut text = "from,to,distance,azimuth,inclination\n".to_owned();
    for [(from, a), (to, b)] in mine(scale) {
        writeln!(
            text,
            "{from},{to},{:.2},{:.1},-1",
            a.distance(b),
            (b.x - a.x).atan2(b.y - a.y).to_degrees()
        )?;
    }
    Ok(text.into())
}

fn walls(scale: u32) -> Result<Vec<u8>> {
    let wall = |(number, at): (u32, DVec2)| Structure::new(number.to_string(), Wall::new([at.x, 0.0, at.y]));
    let walls: Vec<_> = mine(scale).map(|[_, station]| wall(station)).collect();
    written(|file| json::write(&walls, file))
}
