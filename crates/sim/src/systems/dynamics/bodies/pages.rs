//! Bodies in the ledger. There may be two million, so a row holds a page of them.
//! docs/simulation.md gives the layout of its record.

use std::collections::{BTreeMap, BTreeSet};

use adit_world::glam::DVec3;
use adit_world::{CellBox, Record, World};

use super::{Bodies, Body, BodyState, Crater, Motion, spawn};
use crate::ledger::{Ledger, Mirror, RecordKind, Row, Rows, Value};
use crate::systems::dynamics::cause::Cause;
use crate::{EntityId, Error, Result, Transform};

const KIND: &str = "bodies";
const VERSION: u32 = 1;

/// Serials to a page, so that a command which adds bodies need not write all the others again.
const PAGE: u64 = 4096;

/// The bodies of one page, in the order of their serials.
#[derive(PartialEq)]
pub(in crate::systems::dynamics) struct Page(Vec<BodyState>);

struct Pages;

impl Bodies {
    /// Spawns the saved bodies. A page that cannot be read goes to `faults`, and none of it is used.
    pub(in crate::systems::dynamics) fn load(
        ledger: &mut Ledger,
        world: &World,
        faults: &mut Vec<Error>,
    ) -> Self {
        let (mut bodies, mut pages) = (Self::default(), Vec::new());
        for record in ledger.claim(KIND) {
            let number = record.id.parse().ok().filter(|number: &u64| *number < i64::MAX as u64 / PAGE);
            // Even if it cannot be read, so that new bodies are not saved over it.
            bodies.next_serial = bodies.next_serial.max(number.map_or(0, |number| (number + 1) * PAGE));
            match number.and_then(|number| decode_page(number, &record, world)) {
                Some(page) => pages.push((record.id.into(), page)),
                None => faults.push(Error::unreadable(&record)),
            }
        }
        ledger.register(Pages, pages);
        bodies
    }
}

impl RecordKind for Pages {
    fn name(&self) -> &str {
        KIND
    }

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record> {
        let Page(bodies) = value.get().expect("a row has its kind's type");
        let mut bytes = Vec::new();
        for body in bodies {
            encode_body(body, &mut bytes);
        }
        Ok(Record::new(KIND, id.as_str(), VERSION, bytes))
    }

    fn mirror(&self, rows: &[Row], mirror: &mut Mirror) {
        let numbers: BTreeSet<u64> = rows.iter().filter_map(|row| row.id.as_str().parse().ok()).collect();
        let all = mirror.entities.query_mut::<(hecs::Entity, &Body)>().into_iter();
        let replaced: Vec<_> = all
            .filter(|(_, body)| numbers.contains(&(body.serial / PAGE)))
            .map(|(entity, _)| entity)
            .collect();
        for entity in replaced {
            mirror.entities.despawn(entity).expect("the query found it");
        }
        for Page(bodies) in rows.iter().filter_map(Row::get) {
            for body in bodies {
                spawn(&mut mirror.entities, *body);
            }
        }
    }

    fn collect(&self, mirror: &mut Mirror, rows: &mut Rows) {
        let mut pages = BTreeMap::<u64, Vec<BodyState>>::new();
        let bodies = mirror.entities.query_mut::<(&Body, &Transform, &Motion, Option<&Crater>)>();
        for (&body, transform, motion, crater) in bodies {
            let state = BodyState {
                body,
                position: transform.position,
                velocity: motion.velocity,
                crater: crater.copied(),
            };
            pages.entry(body.serial / PAGE).or_default().push(state);
        }
        let mut gone: BTreeSet<_> = rows.iter::<Page>().map(|(id, _)| id.clone()).collect();
        for (number, mut bodies) in pages {
            bodies.sort_unstable_by_key(|state| state.body.serial);
            let (id, page) = (EntityId::from(number.to_string()), Page(bodies));
            gone.remove(&id);
            if rows.get(id.as_str()) != Some(&page) {
                rows.set(Row::new(id, Some(page)));
            }
        }
        for id in gone {
            rows.set(Row::new::<Page>(id, None));
        }
    }
}

fn encode_body(&BodyState { body, position, velocity, crater }: &BodyState, bytes: &mut Vec<u8>) {
    bytes.extend(((body.serial % PAGE) as u16).to_le_bytes());
    bytes.extend(body.block.to_le_bytes());
    bytes.push(crater.is_some().into());
    let crater = crater.map(|crater| crater.centre.extend(crater.radius).to_array());
    for number in
        position.to_array().into_iter().chain(velocity.to_array()).chain(crater.into_iter().flatten())
    {
        bytes.extend(number.to_le_bytes());
    }
}

fn decode_page(number: u64, record: &Record, world: &World) -> Option<Page> {
    let (mut rest, mut bodies) = (record.bytes.as_slice(), Vec::new());
    while !rest.is_empty() {
        bodies.push(decode_body(number, &mut rest, world)?);
    }
    (record.version == VERSION).then_some(Page(bodies))
}

fn decode_body(page: u64, bytes: &mut &[u8], world: &World) -> Option<BodyState> {
    let number = |bytes: &mut &[u8]| take(bytes).map(f64::from_le_bytes);
    let vector = |bytes: &mut &[u8]| Some(DVec3::new(number(bytes)?, number(bytes)?, number(bytes)?));
    let place = u64::from(u16::from_le_bytes(take(bytes)?));
    let block = u16::from_le_bytes(take(bytes)?);
    let [kind] = take(bytes)?;
    let (position, velocity) = (vector(bytes)?, vector(bytes)?);
    let crater = match kind {
        0 if world.registry().get(block)?.falls() => None,
        1 => Some(Crater { centre: vector(bytes)?, radius: number(bytes)? }),
        _ => return None,
    };
    let is_sound = place < PAGE
        && CellBox::WORLD.contains_point(position)
        && velocity.abs().cmple(DVec3::splat(Motion::MAX_SPEED)).all()
        && crater.is_none_or(|crater| crater.region().is_ok());
    let body =
        Body { block, is_debris: crater.is_some(), serial: page * PAGE + place, cause: Cause::default() };
    is_sound.then_some(BodyState { body, position, velocity, crater })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}
