//! What a cart is made of. A cage is a cart that hangs upright between guides.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::{Bounds, Scene, StructureId, Track};
use adit_world::BlockId;
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::EntityId;
use crate::ledger::{Row, Rows};
use crate::systems::dynamics::Handling;

/// What a cart or a cage is told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Drive {
    /// Stop and stand.
    #[default]
    Brake,
    /// Roll by gravity. A cage stands.
    Coast,
    /// Run under power to the rail's last node.
    Forward,
    /// Run under power to its first node.
    Back,
    /// Stand, and take on the loose rock within reach.
    Load,
    /// Stand, and tip the load.
    Tip,
    /// Run to the first node, or to rock on the rail, and load there. Then [`Deliver`](Self::Deliver).
    Haul,
    /// Run to the last node and tip there. Then [`Haul`](Self::Haul).
    Deliver,
}

/// The component of a cart's entity, beside its [`Load`]. Its place in the world follows from its rail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cart {
    pub rail: EntityId,
    /// Metres from the rail's first node to its middle.
    pub at: f64,
    /// In m/s, towards the last node.
    pub speed: f64,
    pub drive: Drive,
    #[serde(rename = "cage")]
    pub is_cage: bool,
}

/// The blocks in a cart, in the order in which they were loaded. It changes only through the ledger's rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load(pub Vec<BlockId>);

impl Load {
    pub const CAPACITY: usize = 8;
}

impl Cart {
    /// The most in a world.
    pub const MAX_COUNT: u64 = 16_384;
    /// The least distance between the middles of two on one rail, in metres.
    pub const SPACING: f64 = 2.4;
    /// From the middle of a cart to its buffers, and of a cage to its floor or its roof.
    const HALF_LENGTH: f64 = 1.1;
    /// How far to the side of its line, and how far below its middle, a shaped block stops it. So it
    /// passes an open door or a ladder at the side of a cell, and runs over a carpet.
    const BUFFER_SIDE: f64 = 0.25;
    const BUFFER_DROP: f64 = 0.5;
    /// Two places less than this many metres apart are the same.
    const SAME_PLACE: f64 = 0.1;

    /// The first and the last place that it can have.
    pub fn range(&self, track: Track) -> [f64; 2] {
        let margin = if self.is_cage { 0.0 } else { Self::HALF_LENGTH.min(track.length() / 2.0) };
        [margin, track.length() - margin]
    }

    /// Its place, which keeps to a rail that has been shortened.
    pub fn place(&self, track: Track) -> f64 {
        let [first, last] = self.range(track);
        self.at.clamp(first, last)
    }

    /// Its middle, if it stood at `at`.
    pub(super) fn centre(&self, at: f64, track: Track) -> DVec3 {
        track.point(at) + DVec3::Y * if self.is_cage { Self::HALF_LENGTH } else { 0.75 }
    }

    /// Whether a block or a wall is in its way to the place `to`, which is less than a metre off.
    pub(super) fn is_stopped_before(&self, to: f64, track: Track, cells: &mut Handling) -> bool {
        // A hair short, so that it reaches the end of a rail that lies against rock.
        let ahead = (to - self.at).signum() * (Self::HALF_LENGTH - 0.05);
        let noses = [self.at, to].map(|at| self.centre(at, track) + track.heading(at) * ahead);
        let [from_cell, to_cell] = noses.map(|nose| nose.floor().as_ivec3());
        let side = track.across(to) * Self::BUFFER_SIDE;
        let drop = if track.is_steep(to) { DVec3::ZERO } else { DVec3::Y * Self::BUFFER_DROP };
        let buffers = noses.into_iter().flat_map(|nose| [nose + side, nose - side - drop]);
        cells.is_blocked(from_cell, to_cell) || cells.has_shape_in(Bounds::around(buffers))
    }

    /// It where it stands in the world, after its rail was turned round or changed nearer its first node.
    /// `None` if it keeps its distance from the first node.
    fn kept_in_place(&self, old: Track, new: Track) -> Option<Self> {
        let at = self.place(old);
        let to_the_end = old.length() - at;
        let miss = |&(place, sign): &(f64, f64)| match new.heading(place).dot(old.heading(at)) * sign > 0.0 {
            true => new.point(place).distance(old.point(at)),
            false => f64::INFINITY,
        };
        let (place, sign) = [(new.length() - to_the_end, 1.0), (to_the_end, -1.0)]
            .into_iter()
            .find(|other| miss(other) < Self::SAME_PLACE.min(miss(&(at, 1.0)) - 1e-6))?;
        let drive = match self.drive {
            Drive::Forward if sign < 0.0 => Drive::Back,
            Drive::Back if sign < 0.0 => Drive::Forward,
            drive => drive,
        };
        // Adding zero turns -0 into 0.
        Some(Self { at: place, speed: self.speed * sign + 0.0, drive, ..self.clone() })
    }
}

/// The rows that keep carts where they stand, although the `changed` structures went from `old` to `new`.
pub(crate) fn carts_kept_in_place(changed: &[StructureId], [old, new]: [&Scene; 2], rows: &Rows) -> Vec<Row> {
    let tracks: BTreeMap<&str, _> = changed
        .iter()
        .filter_map(|id| Some((id.as_str(), (old.get(id)?.track()?, new.get(id)?.track()?))))
        .collect();
    if tracks.is_empty() {
        return Vec::new();
    }
    let kept = |(id, cart): (&EntityId, &Cart)| {
        let &(old, new) = tracks.get(cart.rail.as_str())?;
        Some(Row::new(id.clone(), Some(cart.kept_in_place(old, new)?)))
    };
    rows.iter::<Cart>().filter_map(kept).collect()
}

/// The carts on any of these rails.
pub(crate) fn carts_on<'a>(rails: &BTreeSet<StructureId>, rows: &'a Rows) -> Vec<&'a EntityId> {
    rows.iter::<Cart>().filter(|(_, cart)| rails.contains(cart.rail.as_str())).map(|(id, _)| id).collect()
}

/// The loads of the carts that an edit has removed, and the cells from which they fall. `replaced` are the
/// rows as they were, in `scene`. An edit sets a load only to make or remove its cart.
pub(crate) fn spillage(replaced: &[Row], scene: &Scene) -> Vec<(BlockId, IVec3)> {
    let carts: BTreeMap<_, _> =
        replaced.iter().filter_map(|row| Some((&row.id, row.get::<Cart>()?))).collect();
    let mut spilled = Vec::new();
    for row in replaced {
        let Some((Load(blocks), cart)) = row.get().zip(carts.get(&row.id)) else { continue };
        let Some(track) = scene.get(cart.rail.as_str()).and_then(|rail| rail.track()) else { continue };
        for (index, &block) in blocks.iter().enumerate() {
            // In a row along the rail, as a stack might not fit under the roof.
            let at = cart.place(track) + index as f64 - blocks.len() as f64 / 2.0;
            let [first, last] = cart.range(track);
            spilled.push((block, cart.centre(at.clamp(first, last), track).floor().as_ivec3()));
        }
    }
    spilled
}

/// A cart, as one tick of its line sees it.
pub(super) struct Car {
    pub entity: hecs::Entity,
    pub id: EntityId,
    pub cart: Cart,
    /// How many blocks it holds.
    pub load: usize,
    /// It stands, and has no way to go or cannot go it.
    pub has_arrived: bool,
}
