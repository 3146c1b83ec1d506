//! The rows that machines keep in the ledger. All are JSON, and only Adit itself makes them.

use std::marker::PhantomData;

use adit_world::Record;
use serde::{Deserialize, Serialize};

use super::cart::{Cart, Load};
use super::rider::Riding;
use super::seep::Seep;
use super::tally::Tally;
use crate::ledger::{Component, ComponentKind, Ledger, RecordKind, Value};
use crate::{EntityId, Error, Result};

const VERSION: u32 = 1;

/// The joules that pumps and carts have used.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Energy(pub f64);

pub(super) fn register(ledger: &mut Ledger, faults: &mut Vec<Error>) {
    add(ledger, component::<Cart>("cart"), faults, |_: &Cart| true);
    add(ledger, component::<Load>("cart-load"), faults, |load: &Load| load.0.len() <= Load::CAPACITY);
    add(ledger, component::<Seep>("seep"), faults, |seep: &Seep| seep.check().is_ok());
    add(ledger, Table::<Tally>("tipped", PhantomData), faults, |_: &Tally| true);
    add(ledger, Table::<Riding>("riding", PhantomData), faults, |_: &Riding| true);
    add(ledger, Table::<Energy>("works-energy", PhantomData), faults, |_: &Energy| true);
}

fn add<T: Component>(
    ledger: &mut Ledger,
    kind: impl RecordKind + 'static,
    faults: &mut Vec<Error>,
    is_sound: fn(&T) -> bool,
) {
    let mut saved = Vec::new();
    for record in ledger.claim(kind.name()) {
        match serde_json::from_slice(&record.bytes)
            .ok()
            .filter(|value| record.version == VERSION && is_sound(value))
        {
            Some(value) => saved.push((EntityId::from(record.id), value)),
            None => faults.push(Error::unreadable(&record)),
        }
    }
    ledger.register::<T>(kind, saved);
}

fn component<T: Component>(name: &str) -> ComponentKind<T> {
    ComponentKind { parser: None, ..ComponentKind::json(name, VERSION) }
}

/// Rows that belong to no entity.
struct Table<T>(&'static str, PhantomData<T>);

impl<T: Component> RecordKind for Table<T> {
    fn name(&self) -> &str {
        self.0
    }

    fn record(&self, id: &EntityId, value: &Value) -> Result<Record> {
        let bytes = serde_json::to_vec(value.get::<T>().expect("a row has its kind's type"));
        Ok(Record::new(self.0, id.as_str(), VERSION, bytes.expect("it is plain data")))
    }
}
