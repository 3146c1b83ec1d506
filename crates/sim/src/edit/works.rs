//! Turning the commands on seeps and carts into rows of the ledger.

use adit_mesher::structure::Track;
use adit_world::CellBox;

use super::entities::check_id;
use crate::command::{GetWorks, SetCart, SetSeep};
use crate::ledger::Row;
use crate::systems::State;
use crate::systems::structures::find;
use crate::systems::works::{self, Cart, Load, Seep};
use crate::{EntityId, Error, Reply, Result, WorksReport};

pub(super) fn seep(command: SetSeep, state: &State) -> Result<Vec<Row>> {
    let SetSeep { id, at, flow, level, volume } = command;
    let seep = match (state.ledger.rows().get::<Seep>(id.as_str()), at) {
        (Some(&old), None) => old,
        (Some(old), Some(at)) => old.moved_to(at),
        (None, Some(at)) => check_new(&id, state).map(|()| Seep::at(at))?,
        (None, None) => {
            return Err(Error::BadCommand(format!("seep: {:?} is new, so it needs `at`", id.as_str())));
        }
    };
    let (flow, level) = (flow.unwrap_or(seep.flow), level.unwrap_or(seep.level));
    let seep = Seep { flow, level, volume: volume.unwrap_or(seep.volume), ..seep };
    seep.check()?;
    Ok(vec![Row::new(id, Some(seep))])
}

pub(super) fn cart(command: SetCart, state: &State) -> Result<Vec<Row>> {
    let SetCart { id, rail, at, cage, drive } = command;
    let known = state.ledger.rows();
    let old = known.get::<Cart>(id.as_str());
    let mut rows = Vec::new();
    let Some(rail) = rail.or_else(|| Some(old?.rail.clone())) else {
        return Err(Error::BadCommand(format!("cart: {:?} is new, so it needs a `rail`", id.as_str())));
    };
    if old.is_none() {
        check_new(&id, state)?;
        adit_world::Error::check_limit("carts", known.count::<Cart>() as u64 + 1, Cart::MAX_COUNT)?;
        rows.push(Row::new(id.clone(), Some(Load::default())));
    }
    let built = find(&state.scene, &rail.as_str().into())?;
    let Some(track) = built.track() else {
        let kind = built.structure().kind();
        return Err(Error::BadCommand(format!("cart: {:?} is a {kind}, and no rail", rail.as_str())));
    };

    let is_cage = cage.or(old.map(|old| old.is_cage)).unwrap_or_else(|| track.is_steep(at.unwrap_or(0.0)));
    let drive = drive.or(old.map(|old| old.drive)).unwrap_or_default();
    let mut cart = Cart { rail, at: 0.0, speed: 0.0, drive, is_cage };
    match old.filter(|old| old.rail == cart.rail && at.is_none()) {
        Some(old) => cart = Cart { at: old.at, speed: old.speed, ..cart },
        None => {
            let others = known.iter::<Cart>().filter(|(own, other)| **own != id && other.rail == cart.rail);
            let taken = others.map(|(id, other)| (other.place(track), id)).collect();
            cart.at = free_place(&cart, at, taken, track)?;
        }
    }
    rows.push(Row::new(id, Some(cart)));
    Ok(rows)
}

/// The place that is `wanted`, or else the first that is clear of the places that are `taken`.
fn free_place(
    cart: &Cart,
    wanted: Option<f64>,
    mut taken: Vec<(f64, &EntityId)>,
    track: Track,
) -> Result<f64> {
    let [first, last] = cart.range(track);
    let is_near = |a: f64, b: f64| (a - b).abs() < Cart::SPACING - 1e-6;
    let Some(wanted) = wanted else {
        taken.sort_by(|a, b| a.0.total_cmp(&b.0));
        let past =
            |at: f64, &(other, _): &(f64, _)| if is_near(at, other) { other + Cart::SPACING } else { at };
        let at = Some(taken.iter().fold(first, past)).filter(|&at| at <= last);
        return at.ok_or_else(|| Error::InUse(format!("the rail {:?} is full of carts", cart.rail.as_str())));
    };
    if !(0.0..=track.length() + 1e-6).contains(&wanted) {
        let length = track.length();
        return Err(Error::BadCommand(format!(
            "cart: `at` is {wanted} m, but the rail is {length:.2} m long"
        )));
    }
    let at = wanted.clamp(first, last);
    match taken.iter().find(|(other, _)| is_near(at, *other)) {
        Some((_, id)) => Err(Error::InUse(format!("the cart {:?} stands in the way", id.as_str()))),
        None => Ok(at),
    }
}

fn check_new(id: &EntityId, state: &State) -> Result<()> {
    check_id(id)?;
    match state.ledger.removals(id).is_empty() {
        true => Ok(()),
        false => Err(Error::InUse(format!("the id {:?} is taken", id.as_str()))),
    }
}

pub(super) fn report(query: &GetWorks, state: &State) -> Result<Reply> {
    let cells = match (query.from, query.to) {
        (Some(from), Some(to)) => CellBox::new(from, to),
        (None, None) => CellBox::WORLD,
        _ => return Err(Error::BadCommand("works: `from` and `to` go together".into())),
    };
    let State { works, ledger, scene, world, .. } = state;
    Ok(Reply::Works(Box::new(WorksReport {
        pumps: works::pumps(works, scene),
        seeps: works::seeps(works, ledger.rows()),
        carts: works::carts(works, &ledger.mirror.entities, scene, world.registry()),
        tipped: works::tipped(ledger.rows(), world.registry(), cells),
        energy: works::energy(ledger.rows()),
    })))
}
