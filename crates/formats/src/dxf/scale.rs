//! Decides the unit of a drawing. `$INSUNITS` often keeps a template's millimetres or inches, whatever was drawn.

use adit_world::Heightmap;
use glam::DVec3;

use crate::centrelines::Tracing;
use crate::{Answer, Error, Result, Units};

/// No laneway or duct, with all its branches, is less than this many metres across.
const LEAST_EXTENT: f64 = 1.0;
/// Nor is it drawn in segments that are all shorter than this.
const LEAST_SEGMENT: f64 = 0.05;
const GREATEST_EXTENT: f64 = 100_000.0;
const GREATEST_MEAN_SEGMENT: f64 = 5_000.0;

/// How large the lines are, in the drawing's own numbers.
struct Size {
    extent: f64,
    longest_step: f64,
    mean_segment: f64,
    /// The farthest from height 0.
    height: f64,
}

impl Size {
    fn of(tracing: &Tracing) -> Self {
        let places = || tracing.lines.iter().flat_map(|line| &line.points).map(|point| point.at);
        let (low, high) = (places().fold(DVec3::MAX, DVec3::min), places().fold(DVec3::MIN, DVec3::max));
        let steps = tracing.lines.iter().flat_map(|line| line.points.array_windows());
        Self {
            extent: low.distance(high),
            longest_step: steps.map(|[a, b]| a.at.distance(b.at)).fold(0.0, f64::max),
            mean_segment: tracing.length / tracing.segments as f64,
            height: high.y.max(-low.y),
        }
    }

    fn is_too_small(&self, units: Units) -> bool {
        self.extent * units.in_metres() < LEAST_EXTENT
            || self.longest_step * units.in_metres() < LEAST_SEGMENT
    }

    fn is_too_large(&self, units: Units) -> bool {
        self.extent * units.in_metres() > GREATEST_EXTENT
            || self.mean_segment * units.in_metres() > GREATEST_MEAN_SEGMENT
            || self.height * units.in_metres() > Heightmap::MAX_HEIGHT.into()
    }

    fn is_absurd(&self, units: Units) -> bool {
        self.is_too_small(units) || self.is_too_large(units)
    }

    fn across(&self, units: Units) -> String {
        match self.extent * units.in_metres() {
            metres if metres >= 1000.0 => format!("{:.1} km", metres / 1000.0),
            metres if metres >= 1.0 => format!("{metres:.1} m"),
            metres => format!("{:.1} cm", metres * 100.0),
        }
    }
}

/// The unit of lines that were traced in the drawing's own numbers, and a warning if that had to be decided.
pub(super) fn decide(unit_code: i32, tracing: &Tracing) -> Result<(Units, Option<String>)> {
    tracing.refuse_degrees()?;
    let size = Size::of(tracing);
    let in_metres = size.across(Units::Metres);
    let claimed = match unit_code {
        6 => return Ok((Units::Metres, None)),
        0 if !size.is_too_large(Units::Metres) => return Ok((Units::Metres, None)),
        1 => Units::Inches,
        2 => Units::Feet,
        4 => Units::Millimetres,
        5 => Units::Centimetres,
        7 => Units::Kilometres,
        10 => Units::Yards,
        21 => Units::SurveyFeet,
        _ => {
            let cause =
                format!("the drawing names no usual unit, and in metres its lines are {in_metres} across");
            return Err(Error::ambiguous(cause, [Units::Millimetres, Units::Metres].map(Answer::Units)));
        }
    };
    let (name, as_claimed) = (claimed.name(), size.across(claimed));
    match (size.is_absurd(claimed), size.is_absurd(Units::Metres)) {
        (false, true) => Ok((
            claimed,
            Some(format!("it was read in {name}, as it says: in metres it would be {in_metres} across")),
        )),
        (true, false) => {
            let warning =
                format!("it was read in metres: in {name}, as it says, it would be {as_claimed} across");
            Ok((Units::Metres, Some(warning)))
        }
        _ => {
            let cause = format!(
                "the drawing says that it is in {name}, which makes its lines {as_claimed} across; \
                 many that say so are in metres, which would make them {in_metres}"
            );
            Err(Error::ambiguous(cause, [claimed, Units::Metres].map(Answer::Units)))
        }
    }
}
