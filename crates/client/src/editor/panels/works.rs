//! A pipe's pump and a rail's carts in the inspector.

use adit_mesher::structure::{Built, Track};
use adit_sim::command::{Add, Despawn, Ride, SetCart};
use adit_sim::{CartStatus, Command, Drive, Sim};
use adit_world::CellBox;

use crate::editor::commit;
use crate::editor::form::Form;
use crate::machines::cart_delay;
use crate::ui::widgets;

/// Of a longer train, the first are shown.
const MOST_CARTS: usize = 12;

/// Cells round the end of a rail that hold its heap.
const TIP: u16 = 10;

const DRIVES: &[(Drive, &str)] = &[
    (Drive::Brake, "Stand"),
    (Drive::Haul, "Haul: go and load"),
    (Drive::Deliver, "Haul: go and tip"),
    (Drive::Coast, "Roll freely"),
    (Drive::Forward, "Go to the last node"),
    (Drive::Back, "Go to the first node"),
    (Drive::Load, "Load here"),
    (Drive::Tip, "Tip here"),
];

pub(super) fn show(form: &mut Form, sim: &mut Sim, built: &Built) {
    if let Some(pump) = built.structure().shape.as_pipe().and_then(|pipe| pipe.pump) {
        let status = sim.pumps().into_iter().find(|status| status.id.as_str() == built.id().as_str());
        let text = match status.filter(|status| status.flow > 0.0) {
            Some(status) => format!("Pumping, with {:.1} kW", status.power / 1000.0),
            None if pump.is_on => "Dry, or its outlet is blocked".to_owned(),
            None => "Switched off".to_owned(),
        };
        form.note("Water", text);
    }
    if let Some(command) = built.track().and_then(|track| carts(form, sim, built, track))
        && let Err(reason) = commit::submit(sim, command)
    {
        form.complaint.replace(Some(reason));
    }
}

/// Gives what the user has asked for.
fn carts(form: &mut Form, sim: &Sim, rail: &Built, track: Track) -> Option<Command> {
    let mut carts = sim.carts();
    carts.retain(|cart| cart.rail.as_str() == rail.id().as_str());
    carts.sort_by(|a, b| a.at.total_cmp(&b.at));
    let end = track.point(track.length()).floor().as_ivec3();
    form.note("Tipped", widgets::amounts(&sim.tipped(CellBox::from(end).grown(TIP))));
    let adds = form.buttons(&[((), if track.is_steep(0.0) { "Add a cage" } else { "Add a cart" })]);
    let mut command = adds.map(|()| SetCart::new(&Add::new_id()).on(rail.id()).into());
    for cart in carts.iter().take(MOST_CARTS) {
        let complaint = form.complaint;
        let asked =
            form.ui.push_id(&cart.id, |ui| cart_rows(&mut Form { ui, complaint }, cart, &carts, sim)).inner;
        command = command.or(asked);
    }
    command
}

fn cart_rows(form: &mut Form, cart: &CartStatus, carts: &[CartStatus], sim: &Sim) -> Option<Command> {
    form.section(&format!("{} at {:.0} m", if cart.is_cage { "Cage" } else { "Cart" }, cart.at));
    let mut drive = cart.drive;
    let is_ordered = form.choice("Order", &mut drive, DRIVES);
    form.note("Load", widgets::amounts(&cart.load));
    if let Some(delay) = cart_delay(cart, carts, sim.structures()) {
        form.note("Stands", delay);
    }
    let (id, is_ridden) = (cart.id.clone(), sim.riding() == Some(&cart.id));
    match form.buttons(&[(true, if is_ridden { "Get off" } else { "Get in" }), (false, "Remove")]) {
        Some(true) if is_ridden => Some(Ride::no_more().into()),
        Some(true) => Some(Ride::new(id).into()),
        Some(false) => Some(Despawn::new(id).into()),
        None => is_ordered.then(|| SetCart::new(id).drive(drive).into()),
    }
}
