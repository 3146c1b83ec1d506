//! Where a grid of samples lies in the world.

use glam::{DVec2, UVec2, dvec2};

use super::Horizontal;
use crate::{Answer, Error, GridUnits, Result, Units};

/// A grid in the coordinates of its file.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// East and north at the outer corner of the first sample.
    pub(crate) corner: DVec2,
    /// To the next column and the next row. North up, the second is negative.
    pub(crate) step: DVec2,
}

pub(super) struct Place {
    /// The world's x and z at the north-west corner.
    pub(super) origin: DVec2,
    /// In metres.
    pub(super) cell_size: DVec2,
    /// Metres in the unit of a projected grid; otherwise 1.
    pub(super) unit: f64,
}

impl Grid {
    /// From the terms of `east = a column + b row + c` and `north = d column + e row + f`.
    pub(crate) fn of_matrix([a, b, c]: [f64; 3], [d, e, f]: [f64; 3]) -> Result<Self> {
        if b.abs().max(d.abs()) > 1e-6 * a.abs() {
            return Err(Error::unusable("its grid is rotated; warp it to north up first"));
        }
        Ok(Self { corner: dvec2(c, f), step: dvec2(a, e) })
    }

    /// A world file has the six terms in the order a, d, b, e, c, f, for the centre of the first pixel.
    pub(super) fn of_world_file(text: &str) -> Result<Self> {
        let numbers = text.trim_start_matches('\u{feff}').split_whitespace();
        let numbers: Option<Vec<f64>> = numbers.map(|number| number.replace(',', ".").parse().ok()).collect();
        let Some(&[a, d, b, e, c, f]) = numbers.as_deref() else {
            return Err(Error::unusable("the world file beside it does not hold six numbers"));
        };
        Ok(Self::of_matrix([a, b, c], [d, e, f])?.with_corner_at_centre())
    }

    /// For a file whose `corner` was that of the first sample's centre.
    pub(crate) fn with_corner_at_centre(self) -> Self {
        Self { corner: self.corner - self.step / 2.0, ..self }
    }

    pub(super) fn place(
        self,
        size: UVec2,
        system: Option<Horizontal>,
        given: Option<GridUnits>,
        warnings: &mut Vec<String>,
    ) -> Result<Place> {
        let Self { corner, step } = self;
        if !(corner.is_finite() && step.is_finite() && step.x > 0.0 && step.y != 0.0) {
            return Err(Error::unusable(format!("its grid starts at {corner} with steps of {step}")));
        }
        let far_corner = corner + step * size.as_dvec2();
        let middle = corner.midpoint(far_corner);
        let system = match (given, system) {
            (Some(GridUnits::Length(units)), _) => Horizontal::Plane(units.in_metres()),
            (Some(GridUnits::Degrees), _) => Horizontal::Degrees { radius: Horizontal::RADIUS },
            (None, Some(system)) => system,
            (None, None) => self.unnamed_system(far_corner, warnings)?,
        };
        // Coordinates that are not distances on the ground line up with no survey, so those grids start at 0, 0.
        let adrift = |cell_size| Ok(Place { origin: DVec2::ZERO, cell_size, unit: 1.0 });
        let in_place = |unit: f64| {
            let origin = dvec2(corner.x, -corner.y.max(far_corner.y)) * unit;
            Ok(Place { origin, cell_size: step.abs() * unit, unit })
        };
        match system {
            Horizontal::Plane(unit) => in_place(unit),
            Horizontal::Mercator { unit, scale, false_northing } => {
                let stretch =
                    scale * ((middle.y - false_northing) * unit / (scale * Horizontal::RADIUS)).cosh();
                // Some countries near the equator survey on it.
                if (stretch - 1.0).abs() < 0.01 {
                    return in_place(unit);
                }
                warnings.push(format!(
                    "it is in a Mercator projection, which is {stretch:.2} times too wide there; \
                     it was shrunk to its size on the ground, with its north-west corner at 0, 0"
                ));
                adrift(step.abs() * unit / stretch)
            }
            Horizontal::Degrees { radius } => {
                let latitude = middle.y.clamp(-89.0, 89.0).to_radians();
                adrift(step.abs() * radius.to_radians() * dvec2(latitude.cos(), 1.0))
            }
            Horizontal::Unknown => {
                let units = [Units::Metres, Units::Feet, Units::SurveyFeet].map(GridUnits::Length);
                let answers = units.into_iter().chain([GridUnits::Degrees]).map(Answer::GridUnits);
                Err(Error::ambiguous("the unit of its coordinate system is not known", answers))
            }
        }
    }

    fn unnamed_system(self, far_corner: DVec2, warnings: &mut Vec<String>) -> Result<Horizontal> {
        let farthest = self.corner.abs().max(far_corner.abs());
        let is_on_the_globe = farthest.x <= 361.0 && farthest.y <= 91.0;
        // Nobody surveys a local grid to under a centimetre, and few models of the globe are coarser than 0.1 degrees.
        if is_on_the_globe && self.step.x < 0.01 {
            warnings.push(
                "it names no coordinate system, and its cells are so small that degrees were taken".into(),
            );
            return Ok(Horizontal::Degrees { radius: Horizontal::RADIUS });
        }
        if is_on_the_globe && self.step.x <= 0.1 {
            let cause = format!(
                "it names no coordinate system, and cells of {} could be degrees or metres",
                self.step.x
            );
            let answers = [GridUnits::Degrees, GridUnits::Length(Units::Metres)].map(Answer::GridUnits);
            return Err(Error::ambiguous(cause, answers));
        }
        warnings.push("it names no coordinate system, so metres were taken".into());
        Ok(Horizontal::Plane(1.0))
    }
}
