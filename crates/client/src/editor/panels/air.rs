//! The inspector's ventilation fields, and the solved airflow.

use std::fmt::Display;

use adit_mesher::structure::{Fan, Structure};
use adit_sim::Sim;
use egui::RichText;

use super::form::{Form, Unit};
use crate::editor::commit;
use crate::editor::kinds::editable;
use crate::ui::theme;

const FLOW: Unit = Unit("m³/s", 0.1);
const PRESSURE: Unit = Unit("Pa", 5.0);
const FRICTION: Unit = Unit("kg/m³", 0.000_05);

/// The start of the section that all airways have.
pub(in crate::editor) fn ventilation(
    form: &mut Form,
    fitted: &mut Option<Fan>,
    friction: &mut Option<f64>,
    usual_friction: f64,
) {
    form.section("Ventilation");
    fan(form, fitted);
    form.optional("Friction", friction, usual_friction, FRICTION);
}

/// The air in a laneway or duct on one line, which is always there so that the fields below stay put.
pub(super) fn summary(form: &mut Form, sim: &Sim, structure: &Structure) {
    let text = match sim.airflow().map(|airflow| airflow.get(&structure.id)) {
        _ if !editable(&structure.shape).carries_air() => return,
        Ok(Some(air)) if air.is_ventilated() => {
            format!("{:.1} m³/s  {:.1} m/s  {:.0} Pa", air.flow, air.speed, air.pressure_drop)
        }
        Ok(_) => "Still".to_owned(),
        Err(_) => "No steady flow".to_owned(),
    };
    form.note("Air", text);
}

/// The air in full. Figures are positive from the first node towards the last.
pub(super) fn readings(form: &mut Form, sim: &Sim, structure: &Structure) {
    let mut warn = |text: &dyn Display, color| {
        form.ui.label(RichText::new(commit::explain(text, sim.structures())).color(color));
    };
    let airflow = match sim.airflow() {
        _ if !editable(&structure.shape).carries_air() => return,
        Ok(airflow) => airflow,
        Err(error) => return warn(error, theme::DANGER),
    };
    let quoted = format!("{:?}", structure.id.as_str());
    airflow
        .warnings()
        .iter()
        .filter(|text| text.contains(&quoted))
        .for_each(|text| warn(text, theme::ACCENT));
    let Some(airway) = airflow.get(&structure.id) else { return };
    form.reading("Airflow", airway.flow, "m³/s");
    form.reading("At the far end", airway.delivered, "m³/s");
    form.reading("Air speed", airway.speed, "m/s");
    form.reading("Pressure drop", airway.pressure_drop, "Pa");
    if let Some(duty) = airway.fan {
        form.note("Fan's duty", format!("{:.2} m³/s at {:.0} Pa", duty.flow, duty.pressure));
    }
}

fn fan(form: &mut Form, fan: &mut Option<Fan>) {
    let fresh = [
        None,
        Some(Fan::Pressure(500.0)),
        Some(Fan::Flow(5.0)),
        Some(Fan::Curve(vec![[0.0, 1000.0], [10.0, 0.0]])),
    ];
    let kind_of = |fan: &Option<Fan>| fan.as_ref().map(std::mem::discriminant);
    let mut kind = fresh.iter().position(|other| kind_of(other) == kind_of(fan)).unwrap_or(0);
    if form.choice("Fan", &mut kind, &[(0, "None"), (1, "Fixed pressure"), (2, "Fixed flow"), (3, "Curve")]) {
        fan.clone_from(&fresh[kind]);
    }
    match fan {
        Some(Fan::Pressure(pressure)) => _ = form.number("Fan pressure", pressure, PRESSURE),
        Some(Fan::Flow(flow)) => _ = form.number("Fan flow", flow, FLOW),
        Some(Fan::Curve(points)) => curve(form, points),
        _ => {}
    }
}

fn curve(form: &mut Form, points: &mut Vec<[f64; 2]>) {
    for (index, [flow, pressure]) in points.iter_mut().enumerate() {
        form.row(&format!("Point {index}"), |form| {
            form.field(flow, FLOW, 2) | form.field(pressure, PRESSURE, 1)
        });
    }
    match (form.buttons(&[(true, "Add point"), (false, "Drop last")]), points.last_chunk()) {
        (Some(true), Some(&[[before, _], [last, _]])) => points.push([2.0 * last - before, 0.0]),
        (Some(false), _) => _ = points.pop(),
        _ => {}
    }
}
