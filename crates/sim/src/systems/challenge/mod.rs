//! A challenge's terms, and how an attempt at it stands. The `referee` moves that on.

mod attempt;
mod record;
mod terms;

pub use self::attempt::{Attempt, GoalProgress, Outcome, Progress};
pub(crate) use self::record::{load, touch};
pub use self::terms::{Challenge, Goal, Means, Score};
