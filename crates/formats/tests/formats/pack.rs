use std::fs;
use std::path::Path;

use adit_formats::{Result, pack};
use adit_world::{Definition, Opacity, Registry};
use png::{BitDepth, ColorType};

use crate::assert_refused;

fn write_png(path: &Path, [width, height]: [u32; 2], color: ColorType, depth: BitDepth, pixel: &[u8]) {
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 90, 90, 90][..]);
    }
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((width * height) as usize)).unwrap();
}

/// Reads a pack whose folder has a few pictures.
fn read(text: &str) -> Result<Vec<Definition>> {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("pack");
    fs::create_dir_all(folder.join("art")).unwrap();
    let pictures: [(_, _, _, _, &[u8]); 9] = [
        ("ruby.png", [16, 16], ColorType::Rgba, BitDepth::Eight, &[200, 0, 0, 255]),
        ("old_brick.png", [16, 16], ColorType::Rgb, BitDepth::Eight, &[90, 90, 90]),
        ("art/grey.png", [48, 48], ColorType::Grayscale, BitDepth::Eight, &[90]),
        ("deep.png", [2, 2], ColorType::Rgb, BitDepth::Sixteen, &[90; 6]),
        ("indexed.png", [2, 2], ColorType::Indexed, BitDepth::Eight, &[1]),
        ("veil.png", [2, 2], ColorType::GrayscaleAlpha, BitDepth::Eight, &[90, 100]),
        ("strip.png", [16, 64], ColorType::Grayscale, BitDepth::Eight, &[90]),
        ("huge.png", [1025, 1025], ColorType::Grayscale, BitDepth::Eight, &[90]),
        ("../private.png", [2, 2], ColorType::Grayscale, BitDepth::Eight, &[90]),
    ];
    for (name, size, color, depth, pixel) in pictures {
        if text.contains(name.rsplit('/').next().unwrap()) {
            write_png(&folder.join(name), size, color, depth, pixel);
        }
    }
    fs::write(folder.join(pack::MANIFEST), text).unwrap();
    pack::read(&folder.join(pack::MANIFEST))
}

#[test]
fn a_pack_defines_blocks_and_restyles_others_however_its_file_was_saved() {
    let text = "[ruby]\ntexture = \"ruby.png\"\nemission = 6\n\n[brick]\ntexture = \"old_brick.png\"\n";
    let definitions = read(text).unwrap();
    assert_eq!(read(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(), definitions);
    let mut registry = Registry::new();
    registry.define(&definitions).unwrap();
    let [ruby, brick] = ["ruby_stairs", "brick_slab"].map(|name| registry.describe(name).unwrap());
    assert_eq!((ruby.color(), ruby.emission(), brick.color()), ([200, 0, 0], 6, [90; 3]));
}

#[test]
fn every_kind_of_png_gives_its_colour() {
    for file in ["old_brick.png", r"art\grey.png", "./art/grey.png", "deep.png", "indexed.png", "veil.png"] {
        let block = read(&format!("[a]\ntexture = '{file}'")).unwrap()[0].to_block(&Registry::new()).unwrap();
        let opacity = if file == "veil.png" { Opacity::SeeThrough } else { Opacity::Opaque };
        assert_eq!((block.color(), block.opacity()), ([90; 3], opacity), "{file}");
    }
}

#[test]
fn a_mistake_names_its_line() {
    let cases = [
        ("colour = '#ff0000'", "line 4: there is no key `colour`"),
        ("color = #ff0000", "line 4: "),
        ("emission = 300", "line 4: emission is a whole number from 0 to 15"),
        ("sound = 'tin'", "line 4: sound: unknown variant `tin`"),
        ("falls = true\nshape = 'slab'", "line 5: only a cube falls"),
        ("texture = ''", "line 4: texture is a file's name"),
        ("texture = 'none.png'", "line 4: none.png: "),
        ("texture = 'pack.toml'", "line 4: pack.toml: not a valid PNG"),
        ("top = 'strip.png'", "line 4: strip.png: a texture must be square, not 16 x 64"),
        ("top = 'huge.png'", "pixels across a texture"),
        ("top = '../private.png'", "line 4: ../private.png: a picture must be inside"),
        ("[A]", "line 4: the block \"a\" is defined twice"),
        ("[stone]\nemission = 3", "line 5: \"stone\" is built in"),
        ("[log_slab]", "line 4: \"log_slab\" is a shape of \"log\""),
    ];
    for (line, cause) in cases {
        assert_refused(read(&format!("# A pack\n[a]\n[b]\n{line}\n")), cause);
    }
    assert_refused(read("name = 'mine'"), "line 1: `name` is in no block");
    assert_refused(read(&(0..513).map(|n| format!("[b{n}]\n")).collect::<String>()), "blocks in a pack");
}
