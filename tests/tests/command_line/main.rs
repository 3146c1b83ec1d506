//! Scripts, worlds and failures, through the binary.

mod bench;
mod challenges;
mod durability;
mod format_1;
mod format_2;
mod scripts;
#[cfg(target_os = "linux")]
mod signals;
mod worlds;
