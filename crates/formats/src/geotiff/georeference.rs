//! Where a GeoTIFF's grid lies, from the tags and keys of OGC GeoTIFF 1.1.

use glam::{DVec2, dvec2};
use tiff::tags::Tag;

use super::{Decoder, fault, text};
use crate::elevations::{Grid, HeightScale, Horizontal, System};
use crate::{Result, Units};

const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC_MODEL: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const MERCATOR: u16 = 7;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

/// Web Mercator's code before it became 3857.
const OLD_WEB_MERCATOR: u16 = 3785;

pub(super) struct Georeference {
    pub(super) grid: Option<Grid>,
    pub(super) system: System,
    pub(super) has_vertical_system: bool,
    /// The third dimension of the grid.
    pub(super) height_scale: HeightScale,
}

impl Georeference {
    pub(super) fn of(decoder: &mut Decoder) -> Result<Self> {
        let keys = Keys::of(decoder)?;
        let (mut grid, height_scale) = grid(decoder)?;
        if keys.short(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
            grid = grid.map(Grid::with_corner_at_centre);
        }
        // ArcGIS describes a system that has no code in the citation.
        let citations = text(decoder, Tag::GeoAsciiParamsTag)?;
        let cited = citations.split('|').find_map(|citation| citation.split_once("ESRI PE String = "));
        let cited = cited.map(|(_, wkt)| System::of_wkt(wkt)).unwrap_or_default();
        let projected = keys.system(PROJECTED_SYSTEM).or(cited);

        let vertical = keys.system(VERTICAL_SYSTEM).vertical.or(projected.vertical);
        // GeoTIFF 1.0 had codes of its own for ellipsoids and datums, which say nothing of the unit.
        let names_a_unit = keys.short(VERTICAL_SYSTEM).is_some_and(|code| (5200..32767).contains(&code));
        let vertical =
            keys.unit(VERTICAL_UNITS).map(|unit| unit.copysign(vertical.unwrap_or(1.0))).or(vertical);
        Ok(Self {
            grid,
            system: System { horizontal: keys.horizontal(projected.horizontal), vertical },
            has_vertical_system: vertical.is_some() || names_a_unit,
            height_scale,
        })
    }
}

fn grid(decoder: &mut Decoder) -> Result<(Option<Grid>, HeightScale)> {
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
    let [scale, tie, matrix] = tags.map(|tag| doubles(decoder, tag));
    let (grid, factor, offset) = match (&scale?[..], &tie?[..], &matrix?[..]) {
        (scale @ &[east, south, ..], &[column, row, sample, x, y, z, ..], _) => {
            let (step, up) = (dvec2(east, -south), scale.get(2).copied().unwrap_or(0.0));
            (Grid { corner: dvec2(x, y) - dvec2(column, row) * step, step }, up, z - sample * up)
        }
        (&[east, south, ..], ..) => (Grid { corner: DVec2::ZERO, step: dvec2(east, -south) }, 0.0, 0.0),
        (.., &[a, b, _, c, d, e, _, f, _, _, up, z, ..]) => (Grid::of_matrix([a, b, c], [d, e, f])?, up, z),
        _ => return Ok((None, HeightScale::NONE)),
    };
    // A factor of 0 is how a grid says that it has two dimensions.
    let is_3d = factor != 0.0 && (factor + offset).is_finite();
    Ok((Some(grid), if is_3d { HeightScale { factor, offset } } else { HeightScale::NONE }))
}

/// Empty if the file lacks the tag.
fn doubles(decoder: &mut Decoder, tag: Tag) -> Result<Vec<f64>> {
    decoder
        .find_tag(tag)
        .and_then(|value| value.map_or(Ok(Vec::new()), |value| value.into_f64_vec()))
        .map_err(fault)
}

/// Each entry is a key, the tag that holds its value or 0, a count, and the value or its index.
struct Keys {
    entries: Vec<[u16; 4]>,
    doubles: Vec<f64>,
}

impl Keys {
    fn of(decoder: &mut Decoder) -> Result<Self> {
        let words: Vec<u16> =
            decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag).map_err(fault)?.unwrap_or_default();
        let entries = words.as_chunks().0.iter().skip(1).copied().collect();
        Ok(Self { entries, doubles: doubles(decoder, Tag::GeoDoubleParamsTag)? })
    }

    /// `named` is what the projected system's code or text says. A unit in a key of its own overrides it.
    fn horizontal(&self, named: Option<Horizontal>) -> Option<Horizontal> {
        let is_projected = self.short(PROJECTED_SYSTEM).is_some();
        let names_degrees = self.short(GEOGRAPHIC_SYSTEM).is_some() && !is_projected;
        if self.short(MODEL_TYPE).map_or(names_degrees, |model| model == GEOGRAPHIC_MODEL) {
            return Some(Horizontal::Degrees {
                radius: self.length(SEMI_MAJOR_AXIS).unwrap_or(Horizontal::RADIUS),
            });
        }
        let unit = self.unit(LINEAR_UNITS).or(self.length(LINEAR_UNIT_SIZE));
        match (named, unit) {
            (Some(Horizontal::Mercator { .. }), _) | (Some(_), None) => named,
            (_, Some(unit)) if self.short(PROJECTION_METHOD) == Some(MERCATOR) => {
                let parallel = self.double(STANDARD_PARALLEL).unwrap_or(0.0).to_radians();
                let scale = self.length(SCALE_AT_ORIGIN).unwrap_or(1.0) * parallel.cos();
                Some(Horizontal::Mercator {
                    unit,
                    scale,
                    false_northing: self.double(FALSE_NORTHING).unwrap_or(0.0),
                })
            }
            (_, Some(unit)) => Some(Horizontal::Plane(unit)),
            (None, None) => {
                (is_projected || self.short(LINEAR_UNITS).is_some()).then_some(Horizontal::Unknown)
            }
        }
    }

    /// What the EPSG dataset says of the code in this key.
    fn system(&self, key: u16) -> System {
        let code = self.short(key).map(|code| if code == OLD_WEB_MERCATOR { 3857 } else { code });
        let wkt = code.and_then(|code| epsg_utils::epsg_to_wkt2(code.into()).ok());
        wkt.map(System::of_wkt).unwrap_or_default()
    }

    fn value(&self, key: u16, location: u16) -> Option<u16> {
        self.entries.iter().find(|entry| entry[..2] == [key, location]).map(|entry| entry[3])
    }

    /// 0 means undefined.
    fn short(&self, key: u16) -> Option<u16> {
        self.value(key, 0).filter(|&value| value != 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        let index = self.value(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.doubles.get(usize::from(index)).copied()
    }

    fn length(&self, key: u16) -> Option<f64> {
        self.double(key).filter(|&length| length > 0.0)
    }

    /// Metres in the EPSG unit that the key names.
    fn unit(&self, key: u16) -> Option<f64> {
        let units = match self.short(key)? {
            1025 => Units::Millimetres,
            1033 => Units::Centimetres,
            9001 => Units::Metres,
            9002 => Units::Feet,
            9003 => Units::SurveyFeet,
            9036 => Units::Kilometres,
            9096 => Units::Yards,
            _ => return None,
        };
        Some(units.in_metres())
    }
}
