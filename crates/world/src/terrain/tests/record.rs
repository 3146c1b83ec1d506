use super::*;

#[test]
fn records_have_the_documented_bytes() {
    assert_eq!(Terrain::empty().to_bytes(), [1, 0, 0, 0, 0]);
    assert_eq!(Terrain::flat(-2).to_bytes(), [1, 0, 0, 0, 1, 0xfe, 0xff, 0xff, 0xff]);
    assert_eq!(Terrain::natural(0x0102).to_bytes(), [2, 0, 0, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0]);
    let released = [1, 0, 0, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0];
    assert_eq!(Terrain::from_bytes(&released).unwrap().to_bytes(), released);

    // Heights of 256 and 128 steps: differences of 256 and -128, which zigzag to 0x200 and 0xff.
    let head = [[1, 0, 0, 0, 3].as_slice(), &9_u64.to_le_bytes(), &[2, 0, 0, 0, 1, 0, 0, 0]].concat();
    let place = [-4.0, 6.0, 2.0, 3.0].map(f64::to_le_bytes).concat();
    let block = [9, 0, 0, 0, 0x80, 0x00, 0xff, 0x02, 0, 0, 0, 0, 0];
    let terrain = Terrain::from_bytes(&[&head, &place, block.as_slice()].concat()).unwrap();
    let heights = [-3.0, -1.0].map(|x| terrain.as_heightmap().unwrap().height_at(DVec2::new(x, 7.5)));
    assert_eq!((terrain.seed(), heights), (9, [1.0, 0.5]));
}

#[test]
fn terrain_comes_back_the_same() {
    // More samples than one compressed block holds.
    let heights = (0..300 * 300).map(|index| (index * 7 % 16_001 - 8000) as f32 * 0.37).collect();
    let large =
        Heightmap::new(UVec2::splat(300), heights, DVec2::new(-0.25, 3.0), DVec2::new(2.5, 30.0)).unwrap();
    for terrain in
        [Terrain::empty(), Terrain::flat(40), Terrain::natural(u64::MAX), Terrain::heightmap(large, 5)]
    {
        let read = Terrain::from_bytes(&terrain.to_bytes()).unwrap();
        assert_eq!(
            (read.kind(), read.seed(), read.spawn()),
            (terrain.kind(), terrain.seed(), terrain.spawn())
        );
        assert_eq!(read.as_heightmap().map(Heightmap::steps), terrain.as_heightmap().map(Heightmap::steps));
        let pos = ChunkPos::containing(terrain.spawn().as_ivec3() - IVec3::Y);
        assert!(read.generate(pos).to_cells() == terrain.generate(pos).to_cells());
    }
}

#[test]
fn every_truncation_is_an_error_and_no_damage_panics() {
    let bytes = Terrain::heightmap(massif(), 1).to_bytes();
    assert!(Terrain::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
    for index in 0..bytes.len() {
        assert!(Terrain::from_bytes(&bytes[..index]).is_err());
        let mut changed = bytes.clone();
        changed[index] ^= 0x55;
        // Some of these are sound records of other terrain, which must then work.
        if let (Ok(terrain), ..60) = (Terrain::from_bytes(&changed), index) {
            assert!(CellBox::WORLD.contains_point(terrain.spawn()));
        }
    }
}

#[test]
fn a_later_release_is_named_as_the_cause() {
    for body in [[3, 0, 0, 0, 0], [1, 0, 0, 0, u8::MAX]] {
        assert!(Terrain::from_bytes(&body).unwrap_err().to_string().contains("needs a newer Adit"));
    }
}
