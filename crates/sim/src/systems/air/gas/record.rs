//! The gas in the world file. `docs/fumes.md` has the layout.

use std::sync::Arc;

use adit_world::{CellBox, Record};
use glam::dvec3;

use super::STEP_TICKS;
use super::clouds::Gas;
use super::site::{Along, Site};
use crate::ledger::{Ledger, ONLY, RecordKind, Row, Value};
use crate::{EntityId, Error, Result};

const KIND: &str = "gas";
const VERSION: u32 = 1;
/// Fewer m³ in a compartment are not worth their bytes.
const LEAST_SAVED: f64 = 1e-15;

struct GasRecords;

impl RecordKind for GasRecords {
    fn name(&self) -> &str {
        KIND
    }

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record> {
        Ok(Record::new(KIND, id.as_str(), VERSION, encode(value.get().expect("a row has its kind's type"))))
    }
}

/// A record that cannot be read goes to `faults`.
pub(crate) fn load(ledger: &mut Ledger, faults: &mut Vec<Error>) -> Gas {
    let mut saved = None;
    for record in ledger.claim(KIND) {
        match decode(&record.bytes).filter(|_| record.version == VERSION && record.id.is_empty()) {
            Some(gas) => saved = Some(gas),
            None => faults.push(Error::unreadable(&record)),
        }
    }
    ledger.register(GasRecords, saved.clone().map(|gas| (EntityId::from(ONLY), gas)));
    saved.unwrap_or_default()
}

/// Has the next save hold the gas as it is now.
pub(crate) fn touch(gas: &mut Gas, ledger: &mut Ledger) {
    if std::mem::take(&mut gas.is_unsaved) && (!gas.is_empty() || ledger.rows().count::<Gas>() > 0) {
        ledger.apply(&[Row::new(ONLY, (!gas.is_empty()).then(|| gas.clone()))]);
    }
}

fn encode(gas: &Gas) -> Vec<u8> {
    let mut bytes = vec![gas.phase];
    let mut put = |site: &Site, amount: f64| {
        for number in [amount, site.room, site.at.x, site.at.y, site.at.z] {
            bytes.extend(number.to_le_bytes());
        }
        let id = site.along.as_ref().map_or("", |along| along.id.as_str());
        bytes.extend((id.len() as u32).to_le_bytes());
        bytes.extend(id.as_bytes());
        for number in site.along.iter().flat_map(|along| [along.span[0], along.span[1], along.length]) {
            bytes.extend(number.to_le_bytes());
        }
    };
    let (mut amounts, compartments) = (gas.amounts(), &gas.grid.compartments);
    // A cavity's first cell comes first, with gas or without, so that it is cut into the same zones again.
    for (cavity, first) in &gas.grid.cavities {
        if amounts[*first..first + cavity.zones.len()].iter().any(|&amount| amount >= LEAST_SAVED) {
            put(&compartments[*first].site, std::mem::take(&mut amounts[*first]));
        }
    }
    for (compartment, amount) in compartments.iter().zip(amounts).filter(|own| own.1 >= LEAST_SAVED) {
        put(&compartment.site, amount);
    }
    for (site, amount) in gas.parcels() {
        put(site, *amount);
    }
    bytes
}

fn decode(bytes: &[u8]) -> Option<Gas> {
    let (&phase, mut rest) = bytes.split_first().filter(|(phase, _)| **phase < STEP_TICKS)?;
    let mut parcels = imbl::Vector::new();
    while !rest.is_empty() {
        let [amount, room, x, y, z] = numbers(&mut rest)?;
        let id_bytes = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
        let id = str::from_utf8(rest.split_off(..id_bytes as usize)?).ok()?;
        let mut along = None;
        if !id.is_empty() {
            let [from, to, length] = numbers(&mut rest).filter(|[from, to, all]| from <= to && *all > 0.0)?;
            along = Some(Along { id: id.into(), span: [from, to], length });
        }
        let at = dvec3(x, y, z);
        if amount < 0.0 || room <= 0.0 || !CellBox::WORLD.grown(1000).contains_point(at) {
            return None;
        }
        parcels.push_back((Arc::new(Site { at, room, along }), amount));
    }
    let mut gas = Gas::default();
    gas.add(None, parcels);
    gas.phase = phase;
    Some(gas)
}

fn numbers<const N: usize>(bytes: &mut &[u8]) -> Option<[f64; N]> {
    let (chunks, _) = bytes.split_off(..8 * N)?.as_chunks();
    let numbers: [f64; N] = std::array::from_fn(|index| f64::from_le_bytes(chunks[index]));
    numbers.iter().all(|number| number.is_finite()).then_some(numbers)
}
