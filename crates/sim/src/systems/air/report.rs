//! From the flows in a network's branches to those in its laneways, ducts and passages.

use std::collections::BTreeMap;

use adit_mesher::structure::{Kind, Scene};

use super::airflow::{Airflow, Airway, FanDuty, Passage, Stretch};
use super::layout::Layout;
use super::network::{Network, Part};
use super::solver::Solution;
use super::warnings;

/// With no fan running.
pub(super) fn still(scene: &Scene) -> Airflow {
    let mut airways = BTreeMap::new();
    for built in scene.iter().filter(|built| matches!(built.structure().kind(), Kind::Laneway | Kind::Duct)) {
        let length = built.measures().centreline_length.or(built.measures().length).unwrap_or_default();
        let stretch = Stretch { from: 0.0, to: length, flow: 0.0, speed: 0.0, pressure_drop: 0.0 };
        airways.insert(built.id().clone(), Airway { stretches: vec![stretch], ..Airway::STILL });
    }
    Airflow { airways, ..Airflow::default() }
}

pub(super) fn flowing(layout: &Layout, mut network: Network, solution: &Solution) -> Airflow {
    let mut airways: Vec<Airway> = Vec::new();
    for (number, route) in network.routes.iter().enumerate() {
        let mut airway = Airway::STILL;
        for &Part { from, to, area, least_area, ref branches, .. } in &route.parts {
            let twins = layout.floors.all.get(number).map_or(&[][..], |floor| &floor.twins);
            if let Some(twin) = twins.iter().find(|twin| branches.is_empty() && twin.holds(from.midpoint(to)))
            {
                let first = airway.stretches.len();
                for stretch in &airways[twin.host].stretches {
                    let [a, b] = [stretch.from, stretch.to].map(|at| twin.on_guest(at).clamp(from, to));
                    if a != b {
                        let share = (a - b).abs() / (stretch.to - stretch.from);
                        airway.stretches.push(Stretch {
                            from: a.min(b),
                            to: a.max(b),
                            flow: stretch.flow * twin.sign(),
                            speed: stretch.speed * twin.sign(),
                            pressure_drop: stretch.pressure_drop * twin.sign() * share.min(1.0),
                        });
                    }
                }
                airway.stretches[first..].sort_by(|a, b| a.from.total_cmp(&b.from));
                continue;
            }
            let flow: f64 = branches.iter().map(|&branch| solution.flows[branch]).sum();
            let pressure_drop =
                branches.last().map_or(0.0, |&last| network.branches[last].loss(solution.flows[last]));
            airway.stretches.push(Stretch { from, to, flow, speed: flow / area, pressure_drop });
            airway.max_speed = airway.max_speed.max(flow.abs() / least_area);
        }
        for stretch in &airway.stretches {
            airway.pressure_drop += stretch.pressure_drop;
            airway.max_flow = airway.max_flow.max(stretch.flow.abs());
            airway.max_speed = airway.max_speed.max(stretch.speed.abs());
        }
        airway.flow = airway.stretches.first().map_or(0.0, |stretch| stretch.flow);
        airway.delivered = airway.stretches.last().map_or(0.0, |stretch| stretch.flow);
        airway.speed = airway.flow / route.first_area;
        airways.push(airway);
    }
    let in_laneways = airways[..layout.floors.all.len()].iter().flat_map(|airway| &airway.stretches);
    // A stretch of under a few metres may be all obstacle.
    let long = in_laneways.filter(|stretch| stretch.to - stretch.from >= 3.0);
    let top_speed = long.fold(0.0, |top, stretch| stretch.speed.abs().max(top));
    let ids = network.routes.iter().map(|route| route.id.clone());
    let mut airflow = Airflow { airways: ids.zip(airways).collect(), top_speed, ..Airflow::default() };

    for site in &network.fans {
        let (branch, flow) = (&network.branches[site.branch], solution.flows[site.branch]);
        let sign = branch.fan.as_ref().map_or(1.0, |law| law.sign);
        let rise = network.fan_rise(site.branch, solution);
        let duty = FanDuty { flow: flow * sign, pressure: rise * sign, air_power: flow * rise };
        // A wall is an airway only by its fan.
        let through_wall =
            Airway { flow: duty.flow, delivered: duty.flow, max_flow: flow.abs(), ..Airway::STILL };
        airflow.airways.entry(site.id.clone()).or_insert(through_wall).fan = Some(duty);
    }
    for reach in &network.reaches {
        let flow = solution.flows[reach.branch];
        let [from, to] = if flow > 0.0 { reach.ends } else { [reach.ends[1], reach.ends[0]] };
        if flow != 0.0 && from != to {
            airflow.passages.push(Passage { from, to, flow: flow.abs(), speed: flow.abs() / reach.area });
        }
    }
    let mut found = std::mem::take(&mut network.warnings);
    found.extend(warnings::of_fans(&network, &solution.flows));
    (airflow.warnings, airflow.warning_places) =
        found.into_iter().map(|warning| (warning.text, warning.at)).unzip();
    airflow
}
