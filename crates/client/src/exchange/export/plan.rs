//! Exporting a ventilation plan.

use std::path::Path;

use adit_formats::plan::{Air, Passage, Plan};
use adit_formats::save;
use adit_mesher::structure::{Bounds, Built};
use adit_sim::Airflow;
use anyhow::Result;

use super::choices::PlanChoices;
use super::{Export, Exported};

impl Export {
    pub(super) fn write_plan(&self, path: &Path) -> Result<Exported> {
        let (airflow, mut warnings) = self.airflow("the plan shows no airflow");
        let air = |built: &Built| {
            let airway = airflow.as_ref()?.get(built.id())?;
            let mut air = Air::new(airway.stretches.iter().map(|stretch| (stretch.to, stretch.flow)));
            air.fan = airway.fan.map(|fan| (fan.flow, fan.pressure));
            Some(air)
        };
        let note = match &airflow {
            None => "The airflow has no solution, and is not shown.".to_owned(),
            Some(airflow) if !airflow.iter().any(|(_, airway)| airway.is_ventilated()) => {
                "No air moves.".to_owned()
            }
            Some(_) => format!(
                "Airflow is modelled, not measured, at {}\u{a0}kg/m³. No arrow and no figure means still air.",
                Airflow::STANDARD_DENSITY
            ),
        };
        let passages = airflow.iter().flat_map(Airflow::passages);
        let passages = passages.map(|it| Passage::new(it.from, it.to, it.flow / it.speed, it.flow));
        let PlanChoices { level, paper, scale } = self.choices.plan;
        let plan = Plan::new(&self.scene, &self.title)
            .with_air(&air)
            .with_passages(passages)
            .with_notes(
                [note]
                    .into_iter()
                    .chain(warnings.iter().take(3).map(|warning| format!("Warning: {warning}."))),
            )
            .within(self.choices.cells.map(Bounds::from))
            .of_level(level)
            .on(paper.unwrap_or_default())
            .at_scale(scale);
        let drawn = save(path, |out| plan.write(out))?;
        if drawn.labels_left_out > 0 {
            let count = drawn.labels_left_out;
            warnings.push(format!("{count} of the labels had no room; choose one level, or larger paper"));
        }
        Ok(Exported {
            structures: drawn.structures,
            scale: Some(drawn.scale),
            warnings,
            ..Exported::default()
        })
    }
}
