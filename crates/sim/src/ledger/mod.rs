//! Registered components: their stable ids, their records, and their mirror in hecs.
//!
//! The [`Rows`] are the truth that is saved, undone and rolled back. Commands set rows, and the ledger
//! mirrors them in hecs. Systems change components in hecs, in place, and the ledger collects those
//! changes when the truth is next needed.

mod book;
mod kind;
mod mirror;
mod rows;

pub(crate) use self::book::Ledger;
pub use self::kind::Component;
pub(crate) use self::kind::{ComponentKind, RecordKind};
pub(crate) use self::mirror::Mirror;
pub use self::mirror::Transient;
pub(crate) use self::rows::{ONLY, Row, Rows, Value};
