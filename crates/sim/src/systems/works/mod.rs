//! Machines that move water and rock: pumps, seeps, and carts on rails. See docs/works.md for the rules.

mod cart;
mod line;
mod machines;
mod pump;
mod records;
mod report;
mod rider;
mod seep;
mod shovel;
mod site;
mod tally;

pub use self::cart::Drive;
pub(crate) use self::cart::{Cart, Load, carts_kept_in_place, carts_on, spillage};
pub(super) use self::machines::run;
pub(crate) use self::machines::{Works, is_machine};
pub use self::report::{CartStatus, PumpStatus, SeepStatus, WorksReport};
pub(crate) use self::report::{carts, energy, pumps, seeps};
pub(crate) use self::rider::{ridden, seat, set_ridden};
pub(crate) use self::seep::Seep;
pub(crate) use self::tally::tipped;
