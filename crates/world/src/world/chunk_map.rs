//! A map from chunks that is cheap to write to after it has been cloned.
//!
//! The first write after a snapshot copies each node on the way to its chunk, and counts a reference to
//! every child of those, most of which are not cached. A hash trie has 32 children a node. Here only cubes of
//! 4^3 chunks are hashed, and each splits twice into eight, which also keeps neighbours together.

use std::sync::Arc;

use glam::IVec3;
use imbl::GenericHashMap;
use imbl::shared_ptr::DefaultSharedPtr;
use rustc_hash::FxBuildHasher;

use crate::ChunkPos;

type Octants<T> = Arc<[Option<T>; 8]>;

/// Cloning is O(1).
#[derive(Clone)]
pub(super) struct ChunkMap<T> {
    /// No cube and no octant of one is empty.
    cubes: GenericHashMap<IVec3, Octants<Octants<T>>, FxBuildHasher, DefaultSharedPtr>,
    len: usize,
}

/// The cube of a chunk, its octant of that, and its octant of that in turn.
#[inline]
fn path(pos: ChunkPos) -> (IVec3, usize, usize) {
    let octant = |at: IVec3| (at.x & 1 | (at.y & 1) << 1 | (at.z & 1) << 2) as usize;
    let at = IVec3::from(pos);
    (at >> 2, octant(at >> 1), octant(at))
}

impl<T: Clone> ChunkMap<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, pos: &ChunkPos) -> Option<&T> {
        let (cube, outer, inner) = path(*pos);
        self.cubes.get(&cube)?[outer].as_ref()?[inner].as_ref()
    }

    #[inline]
    pub fn contains_key(&self, pos: &ChunkPos) -> bool {
        self.get(pos).is_some()
    }

    pub fn get_mut(&mut self, pos: &ChunkPos) -> Option<&mut T> {
        let (cube, outer, inner) = path(*pos);
        let octant = Arc::make_mut(self.cubes.get_mut(&cube)?)[outer].as_mut()?;
        Arc::make_mut(octant)[inner].as_mut()
    }

    pub fn insert(&mut self, pos: ChunkPos, value: T) -> Option<T> {
        let (cube, outer, inner) = path(pos);
        let octant = Arc::make_mut(self.cubes.entry(cube).or_default())[outer].get_or_insert_default();
        let old = Arc::make_mut(octant)[inner].replace(value);
        self.len += usize::from(old.is_none());
        old
    }

    pub fn remove(&mut self, pos: &ChunkPos) -> Option<T> {
        let (cube, outer, inner) = path(*pos);
        let octants = Arc::make_mut(self.cubes.get_mut(&cube)?);
        let value = Arc::make_mut(octants[outer].as_mut()?)[inner].take()?;
        octants[outer].take_if(|octant| octant.iter().all(Option::is_none));
        if octants.iter().all(Option::is_none) {
            self.cubes.remove(&cube);
        }
        self.len -= 1;
        Some(value)
    }

    /// In no particular order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = ChunkPos> {
        let mut keys = self.cubes.iter().flat_map(|(&cube, octants)| {
            let corner =
                |octant: usize| IVec3::new(octant as i32, octant as i32 >> 1, octant as i32 >> 2) & 1;
            let places = (0..64).map(|place| (place / 8, place % 8));
            places
                .filter(|&(outer, inner)| {
                    octants[outer].as_ref().is_some_and(|octant| octant[inner].is_some())
                })
                .map(move |(outer, inner)| ChunkPos::from(cube * 4 + corner(outer) * 2 + corner(inner)))
        });
        (0..self.len).map(move |_| keys.next().expect("`len` counts them"))
    }
}

impl<T> Default for ChunkMap<T> {
    fn default() -> Self {
        Self { cubes: GenericHashMap::default(), len: 0 }
    }
}

impl<T: Clone> FromIterator<(ChunkPos, T)> for ChunkMap<T> {
    fn from_iter<I: IntoIterator<Item = (ChunkPos, T)>>(entries: I) -> Self {
        let mut map = Self::default();
        for (pos, value) in entries {
            map.insert(pos, value);
        }
        map
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn it_and_its_snapshots_hold_what_an_ordinary_map_holds() {
        let (mut map, mut expected) = (ChunkMap::default(), BTreeMap::new());
        let mut snapshots = Vec::new();
        for step in 0..3000 {
            let pos = ChunkPos::new(step % 11 - 5, step % 7 - 3, step % 5 - 2);
            match step % 3 {
                0 => assert_eq!(map.insert(pos, step), expected.insert(pos, step)),
                1 => assert_eq!(map.remove(&pos), expected.remove(&pos)),
                _ => assert_eq!(
                    map.get_mut(&pos).map(std::mem::take),
                    expected.get_mut(&pos).map(std::mem::take)
                ),
            }
            snapshots.extend((step % 100 == 0).then(|| (map.clone(), expected.clone())));
        }
        for (mut map, expected) in snapshots {
            assert!(BTreeSet::from_iter(map.keys()).iter().eq(expected.keys()));
            assert!(expected.iter().all(|(pos, value)| map.remove(pos) == Some(*value)));
            assert!(map.cubes.is_empty() && map.len() == 0);
        }
    }
}
