//! A pack's textures, from its folder to the screen and to an export.

use std::fs;

use adit_tests::binary::Site;
use adit_tests::picture::Picture;
use serde_json::json;

use crate::{Set, fill, is_red};

/// Imports a pack in which `ruby` and `stone` are red on the left and blue on the right, and deletes its folder.
fn import_pack(site: &Site) {
    let folder = site.file("pack");
    fs::create_dir(&folder).unwrap();
    let mut encoder = png::Encoder::new(fs::File::create(folder.join("flag.png")).unwrap(), 64, 64);
    encoder.set_color(png::ColorType::Rgb);
    let row = [[220, 0, 0].repeat(32), [0, 0, 220].repeat(32)].concat();
    encoder.write_header().unwrap().write_image_data(&row.repeat(64)).unwrap();
    // These put `ruby` past the 256th layer of textures.
    let filler = |n| format!("[filler{n}]\ntop = 'flag.png'\ncolor = '#{n:06}'\n");
    let manifest = (0..100).map(filler).collect::<String>()
        + "[ruby]\ntexture = 'flag.png'\n[stone]\ntexture = 'flag.png'\n";
    fs::write(folder.join("pack.toml"), manifest).unwrap();
    let report = site.json(&["import", Site::WORLD, "pack"]);
    assert_eq!((&report["defined"][100], &report["restyled"]), (&json!("ruby"), &json!(["stone"])));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_packs_texture_is_the_right_way_round_on_every_side_and_in_an_export() {
    let Some(set) = Set::new("empty", &[fill([0, 4, 0], [0, 4, 0], "stone")]) else { return };
    import_pack(&set.site);
    set.build(&[fill([0, 0, 0], [0, 0, 0], "ruby")]);
    for (x, y, z) in [(2.5, 0.5, 0.5), (-1.5, 0.5, 0.5), (0.5, 4.5, 2.5), (0.5, 4.5, -1.5)] {
        let picture = set.picture([x, y, z], [0.5, y, 0.5], &[]);
        let reds = [140..155, 165..180].map(|columns| picture.crop(columns, 95..105).count(is_red));
        assert_eq!(reds, [150, 0], "from {x}, {z}");
    }

    set.site.json(&["export", Site::WORLD, "out.obj", "--from", "0,0,0", "--to", "0,0,0"]);
    let texture = fs::read_dir(set.site.file("out_textures")).unwrap().next().unwrap().unwrap();
    assert_eq!(Picture::read(texture.path()).pixel(0, 0), [220, 0, 0]);
}
