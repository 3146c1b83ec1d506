//! The challenge in the world file, as JSON.

use adit_world::Record;

use super::attempt::Attempt;
use crate::ledger::{Ledger, ONLY, RecordKind, Row, Value};
use crate::{EntityId, Error, Gas, Result};

const KIND: &str = "challenge";
const VERSION: u32 = 1;

struct Attempts;

impl RecordKind for Attempts {
    fn name(&self) -> &str {
        KIND
    }

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record> {
        let attempt: &Attempt = value.get().expect("a row has its kind's type");
        let bytes = serde_json::to_vec(attempt).expect("it is plain data");
        Ok(Record::new(KIND, id.as_str(), VERSION, bytes))
    }
}

/// A record that cannot be read goes to `faults`.
pub(crate) fn load(ledger: &mut Ledger, gas: &mut Gas, faults: &mut Vec<Error>) -> Option<Attempt> {
    let mut saved = None;
    for record in ledger.claim(KIND) {
        let is_sound =
            |read: &Attempt| read.challenge.check().is_ok() && read.goals.len() == read.challenge.goals.len();
        match serde_json::from_slice(&record.bytes).ok().filter(is_sound) {
            Some(attempt) if record.version == VERSION && record.id.is_empty() => saved = Some(attempt),
            _ => faults.push(Error::unreadable(&record)),
        }
    }
    ledger.register(Attempts, saved.clone().map(|attempt| (EntityId::from(ONLY), attempt)));
    gas.watch(saved.as_ref().is_some_and(Attempt::is_running));
    saved
}

/// Has the next save hold the challenge as it stands now.
pub(crate) fn touch(attempt: &mut Option<Attempt>, ledger: &mut Ledger) {
    let has_changed = match attempt {
        Some(attempt) => std::mem::take(&mut attempt.is_unsaved),
        None => ledger.rows().count::<Attempt>() > 0,
    };
    if has_changed {
        ledger.apply(&[Row::new(ONLY, attempt.clone())]);
    }
}
