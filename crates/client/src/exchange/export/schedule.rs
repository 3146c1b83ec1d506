//! The schedule of structures, with their airflow.

use adit_formats::schedule::Schedule;
use adit_mesher::structure::Built;
use adit_sim::{Airflow, Airway};

type AirflowColumn = (&'static str, fn(&Airway) -> Option<f64>);

const AIRFLOW_COLUMNS: [AirflowColumn; 6] = [
    ("flow_m3_s", |airway| Some(airway.flow)),
    ("delivered_m3_s", |airway| Some(airway.delivered)),
    ("speed_m_s", |airway| Some(airway.speed)),
    ("pressure_drop_pa", |airway| Some(airway.pressure_drop)),
    ("fan_flow_m3_s", |airway| Some(airway.fan?.flow)),
    ("fan_pressure_pa", |airway| Some(airway.fan?.pressure)),
];

pub(super) fn of<'a>(structures: &[&'a Built], airflow: Option<&Airflow>) -> Schedule<'a> {
    let mut schedule = Schedule::new(structures.iter().copied());
    for (heading, value) in AIRFLOW_COLUMNS {
        schedule = schedule.with_column(heading, |built| value(airflow?.get(built.id())?));
    }
    schedule
}

/// Whether a file that starts with these bytes has our headings, and no column of the user's.
pub(super) fn is_own(start: &[u8]) -> bool {
    fn headings(file: &[u8]) -> Option<&[u8]> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        file.split(|byte| matches!(byte, b'\r' | b'\n')).next()
    }
    let mut empty = Vec::new();
    of(&[], None).write(&mut empty).is_ok() && headings(start) == headings(&empty)
}
