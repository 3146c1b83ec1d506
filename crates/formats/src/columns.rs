//! What the columns of a survey table can be. Options, answers and the reader all speak of them.

mod column;
mod form;
mod meaning;
mod words;

pub(crate) use column::{Axis, Column, NAMES, Quantity};
pub(crate) use form::{Form, Sense, Unit};
pub use meaning::{ColumnChoice, Meaning};
pub(crate) use words::{is_among, words};
