//! The fields that say how air is driven and held back.

use adit_mesher::structure::{Fan, FanState};

use super::{Form, METRES, PRESSURE, Unit};

const FLOW: Unit = Unit("m³/s", 0.1);
const FRICTION: Unit = Unit("kg/m³", 0.000_05);

impl Form<'_> {
    /// A fan, its switch and, in an airway, the metres to it.
    pub fn fitted_fan(&mut self, fitted: &mut Option<Fan>, state: &mut FanState, at: Option<&mut f64>) {
        self.section("Ventilation");
        fan(self, fitted);
        if fitted.is_none() {
            return;
        }
        let states = [(FanState::On, "On"), (FanState::Off, "Off"), (FanState::Reversed, "Reversed")];
        self.choice("Fan is", state, &states);
        if let Some(at) = at {
            self.number("Fan at", at, METRES);
        }
    }

    /// What an airway loses to its walls, and to its ends and bends.
    pub fn losses(&mut self, friction: &mut Option<f64>, usual_friction: f64, shock: &mut Option<f64>) {
        self.optional("Friction", friction, usual_friction, FRICTION);
        self.optional("Shock losses", shock, 0.0, Unit("", 0.02));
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
