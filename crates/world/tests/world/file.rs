use std::fs;
use std::path::{Path, PathBuf};

use adit_world::blocks::{AIR, BRICK};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{Block, ChunkPos, Error, FileFault, Record, RecordChanges, Terrain, WorldFile};
use tempfile::TempDir;

pub const FAR: IVec3 = ivec3(100, 0, 0);

/// A closed world with a brick at the origin and another at `FAR`.
pub fn saved_world() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    let (mut file, mut world) = WorldFile::create(&path, Terrain::flat(0)).unwrap();
    [IVec3::ZERO, FAR].iter().for_each(|&cell| _ = world.set(cell, BRICK).unwrap());
    file.save(&mut world).unwrap();
    (folder, path)
}

pub fn tamper(path: &Path, sql: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

/// Why the file does not open; that must leave it, and its folder, as they were.
fn refusal(path: &Path) -> FileFault {
    let before = fs::read(path).unwrap();
    let Err(Error::File { fault, .. }) = WorldFile::open(path) else { panic!("it opened") };
    assert!(fs::read(path).unwrap() == before);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    fault
}

#[test]
fn a_closed_world_is_one_file_and_is_never_replaced() {
    let (folder, path) = saved_world();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let second = WorldFile::create(&path, Terrain::empty()).unwrap_err();
    assert!(matches!(second, Error::File { fault: FileFault::Exists, .. }));
    assert_eq!(WorldFile::open(&path).unwrap().1.get(FAR), Ok(BRICK));
}

#[test]
fn one_writer_at_a_time_and_readers_beside_it() {
    let (_folder, path) = saved_world();
    let (mut file, mut world) = WorldFile::open(&path).unwrap();
    assert!(matches!(WorldFile::open(&path), Err(Error::File { fault: FileFault::InUse, .. })));
    world.set(IVec3::Y, BRICK).unwrap();
    file.save(&mut world).unwrap();

    let (_reader, seen) = WorldFile::open_read_only(&path).unwrap();
    world.set(FAR, AIR).unwrap();
    file.save(&mut world).unwrap();
    assert_eq!([seen.get(IVec3::Y), seen.get(FAR)], [Ok(BRICK), Ok(BRICK)]);
    drop(file);
    assert_eq!(WorldFile::open(&path).unwrap().1.get(FAR), Ok(AIR));
}

#[test]
fn other_files_are_refused_by_name_and_left_untouched() {
    let (_folder, path) = saved_world();
    let sound = fs::read(&path).unwrap();
    for length in
        (1..sound.len()).step_by(509).chain([16, 99, 100, 4096, sound.len() - 4096, sound.len() - 1])
    {
        fs::write(&path, &sound[..length]).unwrap();
        assert_eq!(refusal(&path), FileFault::CutShort, "{length} bytes");
    }
    for other in ["", "hello", &"not a world\n".repeat(900)] {
        fs::write(&path, other).unwrap();
        assert_eq!(refusal(&path), FileFault::NotAWorld);
    }
    for (sql, fault) in
        [("user_version = 3", FileFault::NewerFormat(3)), ("application_id = 5", FileFault::NotAWorld)]
    {
        fs::write(&path, &sound).unwrap();
        tamper(&path, &format!("PRAGMA {sql}"));
        assert_eq!(refusal(&path), fault);
    }
}

#[test]
fn a_damaged_chunk_is_named_and_never_overwritten() {
    let (_folder, path) = saved_world();
    tamper(&path, "UPDATE chunks SET data = substr(data, 2) WHERE x = 0");
    for _ in 0..2 {
        let (mut file, mut world) = WorldFile::open(&path).unwrap();
        let fault = world.set(IVec3::Y, BRICK).unwrap_err();
        assert!(matches!(fault, Error::DamagedChunk { chunk: ChunkPos { x: 0, y: 0, z: 0 }, .. }));
        assert_eq!(file.verify(&world), [fault]);
        assert_eq!(world.get(FAR), Ok(BRICK));
        world.set(FAR + IVec3::Y, BRICK).unwrap();
        file.save(&mut world).unwrap();
    }
}

#[test]
fn a_spoilt_byte_anywhere_is_reported_or_changes_no_block() {
    let (_folder, path) = saved_world();
    let sound = fs::read(&path).unwrap();
    let mut reported = 0;
    for at in (0..sound.len()).filter(|&at| sound[at] != 0).step_by(11) {
        let mut bytes = sound.clone();
        bytes[at] ^= 0x14;
        fs::write(&path, bytes).unwrap();
        match WorldFile::open_read_only(&path) {
            Ok((file, world)) if file.verify(&world).is_empty() => {
                assert_eq!([world.get(IVec3::ZERO), world.get(FAR)], [Ok(BRICK), Ok(BRICK)], "byte {at}");
            }
            _ => reported += 1,
        }
    }
    assert!(reported > 20);
}

#[test]
fn nothing_is_marked_saved_until_its_commit_succeeds() {
    let (_folder, path) = saved_world();
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();

    let (mut file, mut world) = WorldFile::open(&path).unwrap();
    world.set(IVec3::Y, BRICK).unwrap();
    assert!(file.save(&mut world).unwrap_err().to_string().ends_with("the file is read-only"));
    world.unload(ChunkPos::new(0, 0, 0));
    fs::set_permissions(&path, writable).unwrap();
    file.save(&mut world).unwrap();
    assert_eq!(world.unsaved_chunks().len(), 0);
    drop(file);
    assert_eq!(WorldFile::open(&path).unwrap().1.get(IVec3::Y), Ok(BRICK));
}

#[test]
fn an_edit_made_during_a_commit_stays_unsaved() {
    let (_folder, path) = saved_world();
    let (mut file, mut world) = WorldFile::open(&path).unwrap();
    world.set(IVec3::X, BRICK).unwrap();
    let snapshot = world.clone();
    world.set(IVec3::Y, BRICK).unwrap();
    file.commit(&snapshot, &RecordChanges::default()).unwrap();
    world.mark_saved(&snapshot);
    world.unload(ChunkPos::new(0, 0, 0));
    assert_eq!((world.unsaved_chunks().len(), world.get(IVec3::Y)), (1, Ok(BRICK)));
}

#[test]
fn a_chunk_that_is_as_generated_again_costs_no_disk() {
    let (_folder, path) = saved_world();
    let (mut file, mut world) = WorldFile::open(&path).unwrap();
    world.set(FAR, AIR).unwrap();
    file.save(&mut world).unwrap();
    world.unload(ChunkPos::containing(FAR));
    assert_eq!((file.chunk_totals().unwrap().count, world.get(FAR)), (1, Ok(AIR)));
}

#[test]
fn strangers_survive_a_resave() {
    let (_folder, path) = saved_world();
    let record = Record::new("mymod:robot", "r1", 7, vec![1, 2, 3]);
    let marble = Block::named("mymod:Marble[polished=true]", [200, 190, 180]);
    for cell in [IVec3::Y, IVec3::Z] {
        let (mut file, mut world) = WorldFile::open(&path).unwrap();
        let id = if cell == IVec3::Y { world.register(marble.clone()) } else { world.resolve("#123456") };
        world.set(cell, id.unwrap()).unwrap();
        let mut records = RecordChanges::default();
        records.put(Record::new("mymod:robot", if cell == IVec3::Y { "r1" } else { "r2" }, 7, vec![1, 2, 3]));
        file.commit(&world, &records).unwrap();
    }
    let (file, world) = WorldFile::open(&path).unwrap();
    let block = world.registry().block(world.get(IVec3::Y).unwrap());
    assert_eq!((block.name(), block.color()), (marble.name(), marble.color()));
    assert_eq!(file.records().unwrap()[0], Ok(record));
}
