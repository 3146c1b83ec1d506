//! Which tiles should cover the view, and which cover it until those are ready.

use adit_world::{CHUNK_SIZE, Terrain};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::tile::Tile;

/// The tiles that the view wants. Detail halves each time the distance doubles, so every level costs the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// Where distances are measured from: x and z near the eye.
    pub centre: DVec2,
    /// Metres within which tiles are of level 0.
    pub detail: f64,
    /// Metres within which there are tiles.
    pub reach: f64,
}

impl Layout {
    /// Metres that the focus may move from the centre. Pacing to and fro then changes no tile.
    const SLACK: f64 = 8.0;

    /// Whether this one is close enough to `other` to be kept.
    pub fn serves_for(&self, other: &Self) -> bool {
        (self.detail, self.reach) == (other.detail, other.reach)
            && self.centre.distance(other.centre) <= Self::SLACK
    }

    /// The tiles that together cover the view, nearest first.
    pub fn leaves(&self) -> Vec<Tile> {
        let mut leaves = Vec::new();
        let mut open: Vec<Tile> = self.roots(self.top_level()).collect();
        while let Some(tile) = open.pop() {
            match (self.reaches(tile), self.splits(tile)) {
                (true, true) => open.extend(tile.children()),
                (true, false) => leaves.push(tile),
                (false, _) => {}
            }
        }
        // A distance is not negative, so its bits are in the same order as it is.
        leaves.sort_by_cached_key(|tile| tile.distance(self.centre).to_bits());
        leaves
    }

    pub fn splits(&self, tile: Tile) -> bool {
        tile.level > self.top_level()
            || tile.level > 0 && tile.distance(self.centre) < self.detail * f64::from(1 << (tile.level - 1))
    }

    fn reaches(&self, tile: Tile) -> bool {
        tile.distance(self.centre) < self.reach + Self::SLACK
    }

    fn top_level(&self) -> u32 {
        (0..Terrain::MAX_LEVEL)
            .find(|level| self.detail * f64::from(1 << level) >= self.reach)
            .unwrap_or(Terrain::MAX_LEVEL)
    }

    fn roots(&self, level: u32) -> impl Iterator<Item = Tile> {
        let width = f64::from(CHUNK_SIZE << level);
        let [low, high] = [-1.0, 1.0]
            .map(|side| ((self.centre + side * (self.reach + Self::SLACK)) / width).floor().as_ivec2());
        (low.y..=high.y)
            .flat_map(move |z| (low.x..=high.x).map(move |x| Tile { level, pos: IVec2::new(x, z) }))
    }
}

/// The tiles that are drawn. They never overlap, and a tile stays until all that replaces it is ready.
#[derive(Default)]
pub(super) struct Cover {
    shown: Vec<Tile>,
    /// Those of `shown` above level 0.
    coarse: FxHashSet<Tile>,
    /// What is shown, and what is ready and waits for its siblings.
    needed: FxHashSet<Tile>,
    /// Every tile that has a smaller one of `needed` in it.
    divided: FxHashSet<Tile>,
}

impl Cover {
    /// The cover that follows this one, given which tiles have their meshes.
    pub fn next(&self, layout: &Layout, is_ready: impl Fn(Tile) -> bool) -> Self {
        let mut next = Self::default();
        let is_ready = |tile: Tile| match tile.level {
            // A column stays ready while a chunk that an edit added to it is being meshed.
            0 => (self.needs(tile) || is_ready(tile)) && !self.must_wait(tile.pos, layout),
            _ => is_ready(tile),
        };
        for root in layout.roots(Terrain::MAX_LEVEL) {
            next.fill(root, layout, self, &is_ready);
        }
        next.coarse.extend(next.shown.iter().filter(|tile| tile.level > 0));
        next
    }

    pub fn shown(&self) -> &[Tile] {
        &self.shown
    }

    /// Whether a tile's meshes must be kept.
    pub fn needs(&self, tile: Tile) -> bool {
        self.needed.contains(&tile)
    }

    /// The coarse tile that is drawn over a column of the world's chunks.
    pub fn coarse_over(&self, column: IVec2) -> Option<Tile> {
        (1..=Terrain::MAX_LEVEL)
            .map(|level| Tile::over(column, level))
            .find(|tile| self.coarse.contains(tile))
    }

    /// Shows the best that is ready in the square of `tile`, and says whether that leaves no hole.
    fn fill(&mut self, tile: Tile, layout: &Layout, last: &Self, is_ready: &impl Fn(Tile) -> bool) -> bool {
        if !layout.reaches(tile) {
            return true;
        }
        let (start, needed_before) = (self.shown.len(), self.needed.len());
        let is_ready_itself = is_ready(tile);
        if layout.splits(tile) || !is_ready_itself && last.divided.contains(&tile) {
            let filled = tile.children().map(|child| self.fill(child, layout, last, is_ready));
            if self.needed.len() > needed_before {
                self.divided.insert(tile);
            }
            if filled == [true; 4] {
                return true;
            }
        }
        if is_ready_itself {
            self.shown.truncate(start);
            self.shown.push(tile);
            self.needed.insert(tile);
        }
        is_ready_itself
    }

    /// Only coarse tiles have walls, and a crack shows only where the farther of two tiles has none.
    /// So a column takes over from its coarse tile only once those between it and the eye have.
    fn must_wait(&self, column: IVec2, layout: &Layout) -> bool {
        let Some(own) = self.coarse_over(column) else { return false };
        let inward = ((layout.centre / f64::from(CHUNK_SIZE)).floor().as_ivec2() - column).signum();
        let is_in_the_way = |tile: Tile| tile != own && layout.splits(tile);
        [inward.with_y(0), inward.with_x(0)]
            .into_iter()
            .any(|step| self.coarse_over(column + step).is_some_and(is_in_the_way))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(x: f64, z: f64, reach: f64) -> Layout {
        Layout { centre: DVec2::new(x, z), detail: 96.0, reach }
    }

    /// The columns of chunks under some tiles. Panics if two overlap.
    fn columns(tiles: &[Tile]) -> FxHashSet<IVec2> {
        let mut columns = FxHashSet::default();
        for tile in tiles {
            let side = 1 << tile.level;
            for index in 0..side * side {
                assert!(
                    columns.insert(tile.pos * side + IVec2::new(index % side, index / side)),
                    "{tile:?} overlaps"
                );
            }
        }
        columns
    }

    #[test]
    fn the_leaves_cover_the_view_once_with_full_detail_nearby() {
        for layout in [layout(0.0, 0.0, 2000.0), layout(-1e9, 517.3, 700.0), layout(40.0, -9.0, 64.0)] {
            let leaves = layout.leaves();
            let covered = columns(&leaves);
            for column in layout.roots(0).filter(|&column| layout.reaches(column)) {
                assert!(covered.contains(&column.pos));
                assert!(column.distance(layout.centre) >= layout.detail || leaves.contains(&column));
            }
            assert!(leaves.is_sorted_by(|a, b| a.distance(layout.centre) <= b.distance(layout.centre)));
            assert_eq!(leaves.iter().all(|tile| tile.level == 0), layout.reach <= layout.detail);
        }
    }

    #[test]
    fn eight_times_the_reach_takes_under_four_times_the_tiles() {
        let tiles = |reach| Layout { detail: 192.0, ..layout(13.0, 70.0, reach) }.leaves().len();
        assert!(tiles(2048.0) < 4 * tiles(256.0));
    }

    /// Flies, turns back and changes the reach, while tiles become ready slowly and out of order.
    #[test]
    fn no_hole_opens_while_levels_change_and_the_cover_catches_up() {
        let (mut cover, mut ready) = (Cover::default(), FxHashSet::default());
        let mut covered = FxHashSet::default();
        let mut stand_ins = 0;
        for frame in 0..400_usize {
            let flown = (frame.min(300) as f64 - 150.0).abs();
            let layout =
                layout(11.0 * flown, -4.0 * flown, if (100..130).contains(&frame) { 90.0 } else { 900.0 });
            let leaves = layout.leaves();
            let missing: Vec<Tile> = leaves.iter().copied().filter(|tile| !ready.contains(tile)).collect();
            ready.extend(
                (0..missing.len().min(5))
                    .map(|pick| missing[(frame * 7919 + pick * 104_729) % missing.len()]),
            );
            cover = cover.next(&layout, |tile| ready.contains(&tile));
            ready.retain(|&tile| cover.needs(tile) || leaves.contains(&tile));

            let now = columns(cover.shown());
            let in_view = |column: &&IVec2| layout.reaches(Tile::over(**column, 0));
            assert_eq!(
                covered.iter().filter(in_view).find(|column| !now.contains(column)),
                None,
                "frame {frame}"
            );
            covered = now;
            let wrong_level = cover.shown().iter().filter(|tile| !leaves.contains(tile)).count();
            stand_ins += wrong_level;
            if frame == 399 {
                assert_eq!((wrong_level, cover.shown().len(), ready.len()), (0, leaves.len(), leaves.len()));
            }
        }
        assert!(stand_ins > 1000, "levels hardly changed");
    }

    #[test]
    fn columns_take_over_from_the_eye_outwards() {
        let layout = layout(10.0, 10.0, 150.0);
        let [near, far] = [0, 1].map(|x| Tile { level: 1, pos: IVec2::new(x, 0) });
        let step = |cover: Cover, detailed: &[Tile]| {
            cover.next(&layout, |tile| {
                [near, far].contains(&tile) || detailed.contains(&tile.parent()) && tile.level == 0
            })
        };
        let cover = step(step(Cover::default(), &[]), &[far]);
        assert_eq!(cover.coarse_over(IVec2::new(2, 0)), Some(far));
        let cover = step(step(cover, &[near, far]), &[near, far]);
        assert_eq!(cover.shown().len(), 8);
    }
}
