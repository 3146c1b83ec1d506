//! What is wrong with the fans.

use super::network::{ATMOSPHERE, FanSite, Network, Warning};

/// A fan that moves less, in m³/s, moves no air.
const NO_AIR: f64 = 0.01;
/// Air that comes back to a duct's fan is worth a warning from this share of its flow.
const RECIRCULATED: f64 = 0.02;

pub(super) fn of_fans(network: &Network, flows: &[f64]) -> Vec<Warning> {
    // For each junction, where air goes from it, and how much.
    let mut outlets = vec![Vec::new(); network.junctions];
    for (branch, &flow) in network.branches.iter().zip(flows) {
        let [from, to] = if flow > 0.0 { [branch.from, branch.to] } else { [branch.to, branch.from] };
        outlets[from].push((to, flow.abs()));
    }
    let mut warnings = Vec::new();
    for FanSite { id, at, branch, is_in_duct } in &network.fans {
        let (id, own_flow, branch) = (id.as_str(), flows[*branch], &network.branches[*branch]);
        let Some(law) = &branch.fan else { continue };
        let flow = own_flow * law.sign;
        let mut warn = |text| warnings.push(Warning::new(*at, text));
        let stall = format!("the fan of {id:?} is in stall");
        match law.rated_flows() {
            _ if flow.abs() < NO_AIR => {
                warn(format!("the fan of {id:?} moves no air: there is no way in, or no way out"));
                continue;
            }
            Some([low, _, high]) if flow < low => {
                warn(format!("{stall}: it runs at {flow:.2} m3/s, off its curve ({low} to {high})"));
            }
            Some([_, peak, _]) if flow < peak => {
                warn(format!("{stall}: it runs at {flow:.2} m3/s, short of its peak pressure at {peak}"));
            }
            Some([low, _, high]) if flow > high => {
                warn(format!("the fan of {id:?} runs at {flow:.2} m3/s, off its curve ({low} to {high})"));
            }
            _ => {}
        }
        let [inlet, outlet] =
            if own_flow > 0.0 { [branch.from, branch.to] } else { [branch.to, branch.from] };
        if *is_in_duct && comes_back(&outlets, outlet, inlet, RECIRCULATED * flow.abs()) {
            warn(format!("the duct {id:?} draws more air than reaches it, so it recirculates its own"));
        }
    }
    warnings
}

/// Whether flows of over `least` lead from one junction to another without passing the open air.
fn comes_back(outlets: &[Vec<(usize, f64)>], from: usize, to: usize, least: f64) -> bool {
    let mut seen = rustc_hash::FxHashSet::from_iter([ATMOSPHERE]);
    let mut pending = vec![from];
    while let Some(junction) = pending.pop() {
        if seen.insert(junction) {
            if junction == to {
                return true;
            }
            pending.extend(outlets[junction].iter().filter(|(_, flow)| *flow > least).map(|(next, _)| *next));
        }
    }
    false
}
