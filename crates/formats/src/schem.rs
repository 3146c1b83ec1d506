//! Minecraft builds. Sponge schematics (`.schem`), as WorldEdit saves them, are read and written. Litematica's
//! `.litematic` and MCEdit's `.schematic` are read. The axes are Adit's.
//!
//! ```
//! use adit_formats::schem;
//! use adit_formats::adit_world::{Block, Model, glam::IVec3};
//!
//! let mut model = Model::new();
//! let stairs = model.register(Block::named("minecraft:oak_stairs[facing=east]", [160, 130, 80]))?;
//! model.set(IVec3::ZERO, stairs)?;
//!
//! let mut file = Vec::new();
//! schem::write(&model, &mut file)?;
//! let read = schem::read(&file)?;
//! assert_eq!(read.registry().block(read.get(IVec3::ZERO)).name(), "minecraft:oak_stairs[facing=east]");
//! # Ok::<(), adit_formats::Error>(())
//! ```

mod cells;
mod litematic;
mod looks;
mod mcedit;
mod name;
mod nbt;
mod numbered;
mod own_names;
mod read;
mod shapes;
mod sponge;
mod stand_ins;
mod versions;
mod write;

pub use looks::block;
pub use read::read;
pub use write::{write, write_with_warnings};

/// The most cells in a schematic, air included: the file stores every one.
const MAX_CELLS: u64 = adit_world::CellBox::MAX_EDIT_CELLS;

fn malformed(cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::malformed("schematic", cause)
}
