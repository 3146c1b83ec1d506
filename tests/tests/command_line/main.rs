//! Scripts, worlds and failures, through the binary.

mod bench;
mod durability;
mod scripts;
mod worlds;
