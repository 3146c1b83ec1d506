//! Bytes that a program keeps in the world file.

use adit_world::Record;

use crate::ledger::{Ledger, RecordKind, Row, Value};
use crate::{EntityId, Result};

const KIND: &str = "note";

struct Note(Vec<u8>);

struct Notes;

impl RecordKind for Notes {
    fn name(&self) -> &str {
        KIND
    }

    fn record(&self, key: &EntityId, value: &Value) -> Result<Record> {
        let Note(bytes) = value.get().expect("a row has its kind's type");
        Ok(Record::new(KIND, key.as_str(), 1, bytes.clone()))
    }
}

pub(super) fn register(ledger: &mut Ledger) {
    let saved = ledger.claim(KIND).into_iter().map(|record| (record.id.into(), Note(record.bytes)));
    ledger.register(Notes, saved);
}

pub(crate) fn get<'a>(ledger: &'a Ledger, key: &str) -> Option<&'a [u8]> {
    ledger.rows().get(key).map(|Note(bytes)| bytes.as_slice())
}

pub(crate) fn set(ledger: &mut Ledger, key: &str, bytes: Vec<u8>) {
    if get(ledger, key) != Some(&bytes) {
        ledger.apply(&[Row::new(key, Some(Note(bytes)))]);
    }
}
