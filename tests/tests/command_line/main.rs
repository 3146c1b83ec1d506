//! Scripts, worlds and failures, through the binary.

mod durability;
mod scripts;
mod worlds;
