//! Traces what is on the chosen layers of a drawing, and counts the rest.

use std::collections::BTreeMap;

use super::blocks::{Placed, Unfolding};
use super::drawing::Drawing;
use super::entity::{Shape, kind_name};
use super::layers::{Chosen, Layers};
use super::scale;
use crate::centrelines::{Airway, Line, MAX_POINTS, Point, Section, Tracing};
use crate::{CentrelineOptions, Centrelines, Error, Result};

/// Reads the lines, arcs, circles, ellipses, polylines, splines and helices of model space on the chosen layers,
/// in inserted blocks too. A warning counts all that is left out.
///
/// Invisible entities are skipped, and so are layers that are off or frozen, unless they are chosen. A 2D polyline
/// takes its height from its elevation, and curves are divided into steps of about 7.5 degrees at most.
///
/// Without units in the options, `$INSUNITS` is obeyed where metres would be absurd, and metres are taken where
/// obeying it would be.
///
/// # Errors
/// [`Error::ChooseLayer`] if there is a choice of layers, and [`Error::Ambiguous`] if the unit is in doubt. Also if
/// the file is damaged or cut short, has no lines, or has over 2^22 points, 2^24 entities or 2^16 layers.
pub fn read(file: &[u8], options: &CentrelineOptions) -> Result<Centrelines> {
    let drawing = Drawing::load(file, options.encoding)?;
    let unfolding = Unfolding::new(&drawing)?;
    let chosen = Layers::of(&drawing, &unfolding)?.choose(&options.layers)?;

    let (mut curves, mut steps, mut left_out) = (Vec::new(), 0, BTreeMap::new());
    unfolding.visit(&mut |placed| {
        match (reason_to_leave_out(&drawing, &placed, &chosen), &placed.entity.shape) {
            (None, Shape::Curve(outline)) => {
                steps += outline.least_steps();
                Error::check_limit("points", steps, MAX_POINTS)?;
                let name = placed.entity.name.as_ref().unwrap_or(&drawing.layers.all[placed.setting.layer].0);
                curves.push((outline, placed.setting.placement, name));
            }
            (reason, _) => {
                *left_out.entry(reason.unwrap_or(LeftOut::Kind(placed.entity.kind))).or_insert(0) += 1
            }
        }
        Ok(())
    })?;
    let (mut tracing, mut points) = (Tracing::default(), 0);
    for (outline, placement, name) in curves {
        let (path, length) = outline.path(&placement);
        points += path.len();
        Error::check_limit("points", points, MAX_POINTS)?;
        tracing.segments += outline.segments();
        tracing.length += length;
        tracing.lines.push(Line {
            airway: Airway { name: name.clone(), ..Airway::default() },
            points: path.into_iter().map(|at| Point::surveyed(at, Section::DEFAULT)).collect(),
        });
    }
    if !left_out.is_empty() {
        let counts: Vec<_> =
            left_out.iter().map(|(reason, &count)| reason.counted(count, &drawing)).collect();
        tracing.warnings.push(format!("left out {}", counts.join(", ")));
    }

    let (units, warning) = match options.units {
        Some(units) => (units, None),
        None => scale::decide(drawing.unit_code, &tracing)?,
    };
    tracing.warnings.extend(warning);
    tracing.length *= units.in_metres();
    for point in tracing.lines.iter_mut().flat_map(|line| &mut line.points) {
        point.at *= units.in_metres();
    }
    tracing.chained(options)
}

/// The layers that hold lines, in alphabetical order, to show to a user who must choose.
///
/// # Errors
/// If the file is damaged, cut short or past a limit.
pub fn layers(file: &[u8], options: &CentrelineOptions) -> Result<Vec<String>> {
    let drawing = Drawing::load(file, options.encoding)?;
    Ok(Layers::of(&drawing, &Unfolding::new(&drawing)?)?.names())
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LeftOut<'a> {
    /// It cannot be read as a line.
    Kind(&'a [u8]),
    Invisible,
    HiddenLayer(usize),
    OtherLayer,
    PaperSpace,
}

impl LeftOut<'_> {
    fn counted(&self, count: u64, drawing: &Drawing) -> String {
        match *self {
            Self::Kind(kind) => format!("{count} {}", kind_name(kind)),
            Self::Invisible => format!("{count} invisible"),
            Self::HiddenLayer(layer) => {
                format!("{count} on the hidden layer {:?}", drawing.layers.all[layer].0)
            }
            Self::OtherLayer => format!("{count} on other layers"),
            Self::PaperSpace => format!("{count} in paper space"),
        }
    }
}

fn reason_to_leave_out(drawing: &Drawing, placed: &Placed, chosen: &Chosen) -> Option<LeftOut<'static>> {
    let setting = &placed.setting;
    let is_chosen = |layer| chosen.layers.contains(&layer);
    match setting.hiding_layer(drawing) {
        _ if setting.is_in_paper_space => Some(LeftOut::PaperSpace),
        _ if chosen.by_name && !is_chosen(setting.layer) => Some(LeftOut::OtherLayer),
        _ if setting.is_invisible => Some(LeftOut::Invisible),
        Some(layer) if !is_chosen(layer) => Some(LeftOut::HiddenLayer(layer)),
        _ => None,
    }
}
