//! What other programs, and kills, do to a world file.

use std::fs;
use std::path::{Path, PathBuf};

use adit_world::blocks::{AIR, BRICK, GLASS};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{Block, BlockId, Error, FileFault, Record, RecordChanges, Terrain, World, WorldFile};

use crate::file::{FAR, saved_world, tamper};

fn fault<T>(result: Result<T, Error>) -> FileFault {
    match result {
        Err(Error::File { fault, .. }) => fault,
        _ => panic!("it did not fail as a file"),
    }
}

fn log_of(world: &Path) -> PathBuf {
    world.with_extension("adit-wal")
}

fn names_beside(world: &Path) -> Vec<String> {
    let files = fs::read_dir(world.parent().unwrap()).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The block at `cell` of a world that must be sound.
fn saved(path: &Path, cell: IVec3) -> BlockId {
    let (file, world) = WorldFile::open_read_only(path).unwrap();
    assert_eq!(file.verify(&world), []);
    world.get(cell).unwrap()
}

fn edit((file, world): &mut (WorldFile, World), cell: IVec3, block: BlockId) -> Result<(), Error> {
    world.set(cell, block)?;
    file.save(world)
}

/// Commits enough for SQLite to move its log into the file.
fn pass_a_checkpoint(open: &mut (WorldFile, World), name: i32) {
    let mut records = RecordChanges::default();
    records.put(Record::new("test:ballast", name.to_string(), 1, vec![7; 5 << 20]));
    open.0.commit(&open.1, &records).unwrap();
}

/// The file and its log as a kill would leave them now.
fn remains(path: &Path) -> [Vec<u8>; 2] {
    [fs::read(path).unwrap(), fs::read(log_of(path)).unwrap()]
}

#[test]
fn a_log_is_applied_only_to_the_state_that_it_continues() {
    let (_folder, path) = saved_world();
    let closed = fs::read(&path).unwrap();
    let mut open = WorldFile::open(&path).unwrap();
    let mut kills = Vec::new();
    for x in 1..=3 {
        edit(&mut open, ivec3(x * 1000, 0, 0), GLASS).unwrap();
        kills.push(remains(&path));
        pass_a_checkpoint(&mut open, x);
    }
    drop(open);
    let (_other_folder, other) = saved_world();
    let mut open = WorldFile::open(&other).unwrap();
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    let [stranger, _] = remains(&other);

    // Each file, with how many of the edits it holds on its own.
    let files = [(&kills[0][0], 0), (&kills[1][0], 1), (&kills[2][0], 2), (&closed, 0), (&stranger, 0)];
    for (which_file, (bytes, own_edits)) in files.into_iter().enumerate() {
        for (which_log, [_, log]) in kills.iter().enumerate() {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("w.adit");
            fs::write(&path, bytes).unwrap();
            fs::write(log_of(&path), log).unwrap();
            let (file, world) = WorldFile::open_read_only(&path).unwrap();
            let belongs = which_file == which_log;
            let edits = (1..=3).filter(|x| world.get(ivec3(x * 1000, 0, 0)) == Ok(GLASS)).count();
            assert_eq!((edits, file.verify(&world)), (own_edits + usize::from(belongs), vec![]));
            let stray = file.stray_log().map(|stray| fs::read(stray).unwrap());
            assert!(stray.as_ref() == (!belongs).then_some(log), "file {which_file}, log {which_log}");
            assert_eq!(names_beside(&path).len(), 1 + usize::from(!belongs));
        }
    }
}

#[test]
fn a_kill_in_the_middle_of_a_checkpoint_loses_nothing() {
    let (_folder, path) = saved_world();
    let mut open = WorldFile::open(&path).unwrap();
    for x in 1..200 {
        edit(&mut open, ivec3(x * 100, 40, 0), GLASS).unwrap();
    }
    let [before, log] = remains(&path);
    drop(open);
    let mut after = fs::read(&path).unwrap();
    after[18..20].fill(2);
    for written in (4096..=after.len()).step_by(4096) {
        fs::write(&path, [&after[..written], before.get(written..).unwrap_or_default()].concat()).unwrap();
        fs::write(log_of(&path), &log).unwrap();
        assert_eq!(saved(&path, ivec3(19_900, 40, 0)), GLASS, "{written} bytes");
        assert_eq!(names_beside(&path), ["w.adit"]);
    }
}

#[test]
fn a_world_that_cannot_be_written_is_read_with_its_own_log_and_without_a_stray_one() {
    let (_folder, path) = saved_world();
    let closed = fs::read(&path).unwrap();
    let mut open = WorldFile::open(&path).unwrap();
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    let [killed, log] = remains(&path);
    for (bytes, block) in [(killed, GLASS), (closed, AIR)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("w.adit");
        fs::write(&path, &bytes).unwrap();
        fs::write(log_of(&path), &log).unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(saved(&path, IVec3::Y), block);
        assert!(remains(&path) == [bytes, log.clone()]);
    }
}

#[test]
fn a_second_writer_is_refused_under_a_hard_link() {
    let (_folder, path) = saved_world();
    let link = path.with_file_name("link.adit");
    fs::hard_link(&path, &link).unwrap();
    let mut open = WorldFile::open(&path).unwrap();
    assert_eq!(fault(WorldFile::open(&link)), FileFault::InUse);
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    assert_eq!(fault(WorldFile::open(&link)), FileFault::InUse);
    assert_eq!(fault(WorldFile::open_read_only(&link)), FileFault::InUse);
    drop(open);
    assert_eq!(saved(&link, IVec3::Y), GLASS);
    assert_eq!(names_beside(&path), ["link.adit", "w.adit"]);
}

#[cfg(unix)]
#[test]
fn a_renamed_world_takes_its_commits_along_and_no_more() {
    let (_folder, path) = saved_world();
    let renamed = path.with_file_name("renamed.adit");
    let mut open = WorldFile::open(&path).unwrap();
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    fs::rename(&path, &renamed).unwrap();
    assert_eq!(fault(WorldFile::open(&renamed)), FileFault::InUse);
    assert_eq!(fault(edit(&mut open, IVec3::X, GLASS)), FileFault::Replaced);
    drop(open);
    assert_eq!(names_beside(&path), ["renamed.adit"]);
    assert_eq!([saved(&renamed, IVec3::Y), saved(&renamed, IVec3::X)], [GLASS, AIR]);
}

#[test]
fn whatever_takes_a_worlds_place_is_left_alone_and_a_copy_has_every_edit() {
    type Mishap = fn(&Path, &[u8]);
    let overwrite: Mishap = |path, backup| fs::write(path, backup).unwrap();
    let replace: Mishap = |path, backup| {
        fs::write(path.with_extension("new"), backup).unwrap();
        fs::rename(path.with_extension("new"), path).unwrap();
    };
    let delete: Mishap = |path, _| fs::remove_file(path).unwrap();
    // Windows lets nobody replace or delete an open world.
    let mishaps = if cfg!(unix) { vec![overwrite, replace, delete] } else { vec![overwrite] };
    for (mishap, has_committed) in mishaps.into_iter().flat_map(|mishap| [(mishap, false), (mishap, true)]) {
        let (_folder, path) = saved_world();
        let backup = fs::read(&path).unwrap();
        edit(&mut WorldFile::open(&path).unwrap(), FAR, GLASS).unwrap();
        let mut open = WorldFile::open(&path).unwrap();
        open.0.keep_private_copy().unwrap();
        open.1.set(IVec3::Y, GLASS).unwrap();
        if has_committed {
            open.0.save(&mut open.1).unwrap();
            open.1.unload(adit_world::ChunkPos::new(0, 0, 0));
        }
        mishap(&path, &backup);
        if path.exists() {
            assert_eq!([saved(&path, FAR), saved(&path, IVec3::Y)], [BRICK, AIR]);
        }
        assert_eq!(fault(edit(&mut open, IVec3::NEG_X, GLASS)), FileFault::Replaced);

        let copy = path.with_file_name("copy.adit");
        open.0.save_copy(&copy, &open.1, &RecordChanges::default()).unwrap();
        drop(open);
        assert_eq!([FAR, IVec3::Y, IVec3::NEG_X].map(|cell| saved(&copy, cell)), [GLASS; 3]);
        assert!(fs::read(&path).ok().is_none_or(|bytes| bytes == backup));
        assert!(names_beside(&path).iter().all(|name| !name.contains(".adit-")));
    }
}

#[cfg(unix)]
#[test]
fn commits_in_a_deleted_log_reach_the_file() {
    let (_folder, path) = saved_world();
    let mut open = WorldFile::open(&path).unwrap();
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    fs::remove_file(log_of(&path)).unwrap();
    assert_eq!(fault(edit(&mut open, IVec3::X, GLASS)), FileFault::Replaced);
    drop(open);
    assert_eq!(saved(&path, IVec3::Y), GLASS);
}

#[test]
fn a_reader_that_came_first_sees_one_commit_and_keeps_no_writer_out() {
    let (_folder, path) = saved_world();
    let (_reader, seen) = WorldFile::open_read_only(&path).unwrap();
    assert_eq!(seen.get(IVec3::ZERO), Ok(BRICK));
    edit(&mut WorldFile::open(&path).unwrap(), FAR, GLASS).unwrap();
    assert_eq!((seen.get(FAR), saved(&path, FAR)), (Ok(BRICK), GLASS));
}

#[test]
fn a_writer_that_commits_nothing_changes_no_byte() {
    let (_folder, path) = saved_world();
    let before = fs::read(&path).unwrap();
    drop(WorldFile::open(&path).unwrap());
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn a_changed_byte_in_a_blocks_name_is_reported_and_the_world_still_opens() {
    let (_folder, path) = saved_world();
    let mut open = WorldFile::open(&path).unwrap();
    let marble = open.1.register(Block::named("mod:marble", [9, 9, 9])).unwrap();
    edit(&mut open, IVec3::Y, marble).unwrap();
    drop(open);
    let sound = fs::read(&path).unwrap();
    for (name, id, flip) in [("mod:marble", marble, 1), ("mod:marble", marble, 0x80), ("brick", BRICK, 1)] {
        let mut bytes = sound.clone();
        for at in (0..sound.len()).filter(|&at| sound[at..].starts_with(name.as_bytes())) {
            bytes[at + 4] ^= flip;
        }
        fs::write(&path, bytes).unwrap();
        let (file, world) = WorldFile::open_read_only(&path).unwrap();
        let faults: Vec<_> = file.verify(&world).iter().map(Error::to_string).collect();
        assert!(
            faults.len() == 1 && faults[0].ends_with(&format!("block {id} fails its checksum")),
            "{faults:?}"
        );
        assert_eq!(world.get(IVec3::Y), Ok(marble));
    }
    tamper(&path, "UPDATE blocks SET name = 'brick' WHERE name = 'bricj'");
    assert_eq!(saved(&path, IVec3::Y), marble);
}

#[test]
fn the_file_shrinks_when_most_of_it_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.adit");
    drop(WorldFile::create(&path, Terrain::flat(0)).unwrap());
    let size = || fs::metadata(&path).unwrap().len();
    let at_first = size();
    let commit = |change: &dyn Fn(&mut RecordChanges)| {
        let (mut file, world) = WorldFile::open(&path).unwrap();
        let mut records = RecordChanges::default();
        change(&mut records);
        file.commit(&world, &records).unwrap();
    };
    commit(&|records| records.put(Record::new("test:ballast", "", 1, vec![7; 1 << 20])));
    assert!(size() > 1 << 20);
    commit(&|records| records.delete("test:ballast", ""));
    assert_eq!(size(), at_first);
}

#[test]
fn a_copy_is_one_file_and_never_replaces_another() {
    let (_folder, path) = saved_world();
    let mut open = WorldFile::open(&path).unwrap();
    edit(&mut open, IVec3::Y, GLASS).unwrap();
    let copy = path.with_file_name("copy.adit");
    let save = |path: &Path| open.0.save_copy(path, &open.1, &RecordChanges::default());
    save(&copy).unwrap();
    assert_eq!([fault(save(&copy)), fault(save(&path))], [FileFault::Exists, FileFault::Exists]);
    drop(open);
    assert_eq!(names_beside(&path), ["copy.adit", "w.adit"]);
    assert_eq!(saved(&copy, IVec3::Y), GLASS);
}
