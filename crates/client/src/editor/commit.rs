//! The editor's changes as commands, and their refusals in the user's words.

use std::fmt::Display;

use adit_mesher::structure::{Scene, Structure, StructureId};
use adit_sim::command::{Remove, Update};
use adit_sim::{Command, Sim};

/// Puts each structure in place of the one with its id, all or nothing.
pub(super) fn replace(sim: &mut Sim, structures: Vec<Structure>) -> Result<(), String> {
    submit(sim, Update::all(structures))
}

pub(super) fn remove(sim: &mut Sim, ids: Vec<StructureId>) -> Result<(), String> {
    submit(sim, Remove::all(ids))
}

/// What people call a structure: its name, or else its id.
pub(super) fn title(structure: &Structure) -> &str {
    if structure.name.is_empty() { structure.id.as_str() } else { &structure.name }
}

/// An error's message, with the quoted ids in it turned into names.
pub(crate) fn explain(error: impl Display, scene: &Scene) -> String {
    let message = error.to_string().replace('`', "");
    let named = |text| scene.get(&StructureId::from(text)).map_or(text, |built| title(built.structure()));
    let pieces =
        message.split('"').enumerate().map(|(index, text)| if index % 2 == 1 { named(text) } else { text });
    let mut message = pieces.collect::<Vec<_>>().join("\"");
    if let Some(initial) = message.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    message
}

/// A large change is answered in a later frame, and the game then tells of its refusal.
pub(super) fn submit(sim: &mut Sim, command: impl Into<Command>) -> Result<(), String> {
    let ticket = sim.submit(command);
    match sim.take_reply(ticket) {
        Some(Err(error)) => Err(explain(error, sim.structures())),
        Some(Ok(_)) | None => Ok(()),
    }
}
