//! The referee of a challenge: it measures the goals, decides the outcome and holds edits to the rules.

mod goals;
mod judging;
mod rules;

pub(crate) use self::judging::{end, judge, start};
pub(crate) use self::rules::{check_means, check_rows, running};
