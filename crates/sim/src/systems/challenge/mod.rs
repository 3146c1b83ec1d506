//! Challenges: goals that every tick works towards, and the rules that hold meanwhile.

mod attempt;
mod goals;
mod record;
mod rules;

pub use self::attempt::{Attempt, GoalProgress, Outcome, Progress};
pub(crate) use self::attempt::{end, judge, start};
pub(crate) use self::record::{load, touch};
pub(crate) use self::rules::{check_means, check_rows, running};
