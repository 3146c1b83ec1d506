//! What a coordinate system says of a grid's units, from its well-known text (WKT 1, Esri's or WKT 2).

/// What is `None` is not said.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct System {
    pub(crate) horizontal: Option<Horizontal>,
    /// Metres in the unit of heights; negative for depths.
    pub(crate) vertical: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Horizontal {
    /// A projection whose distances are those on the ground, near enough. Holds the metres in its unit.
    Plane(f64),
    /// Distances grow with the secant of the latitude. `scale` is theirs at the equator.
    Mercator { unit: f64, scale: f64, false_northing: f64 },
    /// Longitude and latitude, on a globe of this radius in metres.
    Degrees { radius: f64 },
    /// There is a system, but its unit is not known.
    Unknown,
}

impl Horizontal {
    /// Of the Earth at its equator, in metres.
    pub(crate) const RADIUS: f64 = 6_378_137.0;
}

impl System {
    pub(crate) fn of_wkt(text: &str) -> Self {
        let text = text.to_uppercase();
        let vertical_start = ["VERTCS[", "VERT_CS[", "VERTCRS["].iter().find_map(|word| text.find(word));
        let (plan, heights) = text.split_at(vertical_start.unwrap_or(text.len()));
        // The unit of a system's own axes comes after those of its parts.
        let last_unit = |text: &str| number_after(text, text.rfind("UNIT[")?).filter(|&metres| metres > 0.0);
        let has = |words: &[&str]| words.iter().any(|word| plan.contains(word));
        let horizontal = if has(&["PROJCS[", "PROJCRS[", "LOCAL_CS[", "ENGCRS["]) {
            Some(last_unit(plan).map_or(Horizontal::Unknown, |unit| projection(plan, unit)))
        } else if has(&["GEOGCS[", "GEOGCRS["]) {
            let radius =
                ["SPHEROID[", "ELLIPSOID["].iter().find_map(|word| number_after(plan, plan.find(word)?));
            Some(Horizontal::Degrees { radius: radius.unwrap_or(Horizontal::RADIUS) })
        } else {
            (vertical_start.is_none() && !plan.trim().is_empty()).then_some(Horizontal::Unknown)
        };
        let is_depth = heights.contains(",DOWN") || heights.contains("\"DIRECTION\",-1");
        Self { horizontal, vertical: last_unit(heights).map(|unit| if is_depth { -unit } else { unit }) }
    }

    /// With `other` for what it does not say.
    pub(crate) fn or(self, other: Self) -> Self {
        let known = self.horizontal.filter(|&own| own != Horizontal::Unknown);
        Self {
            horizontal: known.or(other.horizontal).or(self.horizontal),
            vertical: self.vertical.or(other.vertical),
        }
    }
}

fn projection(text: &str, unit: f64) -> Horizontal {
    let text = text.replace('_', " ");
    let method =
        ["PROJECTION[\"", "METHOD[\""].iter().find_map(|word| text.split_once(word)?.1.split('"').next());
    if !method.is_some_and(|name| name.starts_with("MERCATOR") || name.contains("PSEUDO")) {
        return Horizontal::Plane(unit);
    }
    let parameter = |name: &str| number_after(&text, text.find(name)?);
    let parallel = parameter("STANDARD PARALLEL").unwrap_or(0.0);
    let scale = parameter("SCALE FACTOR").unwrap_or(1.0) * parallel.to_radians().cos();
    Horizontal::Mercator { unit, scale, false_northing: parameter("FALSE NORTHING").unwrap_or(0.0) }
}

/// The number after the next quoted name, as in `UNIT["foot",0.3048]`.
fn number_after(text: &str, start: usize) -> Option<f64> {
    let (_, rest) = text[start..].split_once("\",")?;
    rest.split([',', ']']).next()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
