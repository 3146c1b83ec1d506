//! The solved airflow in the inspector.

use std::fmt::Display;

use adit_mesher::structure::Structure;
use adit_sim::Sim;
use egui::RichText;

use crate::editor::commit;
use crate::editor::form::Form;
use crate::editor::kinds::editable;
use crate::ui::theme;

/// The air in a laneway or duct on one line, which is always there so that the fields below stay put.
pub(super) fn summary(form: &mut Form, sim: &Sim, structure: &Structure) {
    let text = match sim.airflow().map(|airflow| airflow.get(&structure.id)) {
        _ if !editable(&structure.shape).carries_air() => return,
        Ok(Some(air)) if air.is_ventilated() => {
            format!("{:.1} m³/s at {:.1} m/s", air.max_flow, air.max_speed)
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
        Ok(airflow) => airflow,
        Err(error) if editable(&structure.shape).carries_air() => return warn(error, theme::DANGER),
        Err(_) => return,
    };
    let quoted = format!("{:?}", structure.id.as_str());
    airflow
        .warnings()
        .iter()
        .filter(|text| text.contains(&quoted))
        .for_each(|text| warn(text, theme::ACCENT));
    let Some(airway) = airflow.get(&structure.id) else { return };
    form.reading("Airflow", airway.flow, "m³/s");
    // A wall with a fan has no length.
    if !airway.stretches.is_empty() {
        form.reading("At the far end", airway.delivered, "m³/s");
        form.reading("Greatest flow", airway.max_flow, "m³/s");
        form.reading("Greatest speed", airway.max_speed, "m/s");
        form.reading("Pressure drop", airway.pressure_drop, "Pa");
    }
    if let Some(duty) = airway.fan {
        form.reading("Through fan", duty.flow, "m³/s");
        form.reading("Fan adds", duty.pressure, "Pa");
        form.reading("Air power", duty.air_power / 1000.0, "kW");
    }
}
