//! The sandbox as its users hold it, with all threads, files and clocks.

mod air;
mod extending;
mod gas;
mod live;
mod queue;
mod saver;
mod saving;
mod sim;
mod storage;
mod streaming;
mod submitting;
mod task;
mod works;

pub use self::queue::{Event, Ticket};
pub use self::saver::SaveStatus;
pub use self::sim::Sim;
pub use self::task::Task;
