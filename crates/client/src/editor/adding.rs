//! Adding structures, each under a name of its own.

use std::collections::HashSet;

use adit_mesher::structure::Structure;
use adit_sim::Sim;
use adit_sim::command::Add;

use super::commit::submit;
use super::kinds;

/// Adds structures as one undo step, and numbers the names of those that have none or another's.
pub(super) fn add(sim: &mut Sim, mut structures: Vec<Structure>) -> Result<(), String> {
    let mut taken: HashSet<_> = sim.structures().iter().map(|built| built.structure().name.clone()).collect();
    let mut first_free = 1;
    for index in 0..structures.len() {
        let stem = stem(&structures[index]).to_owned();
        if index > 0 && stem != self::stem(&structures[index - 1]) {
            first_free = 1;
        }
        let name = &mut structures[index].name;
        while name.is_empty() || !taken.insert(name.clone()) {
            *name = format!("{stem} {first_free}");
            first_free += 1;
        }
    }
    submit(sim, Add::all(structures))
}

/// A name without the number at its end.
fn stem(structure: &Structure) -> &str {
    let stem = structure.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    if stem.is_empty() { kinds::entry(structure.kind()).name } else { stem }
}
