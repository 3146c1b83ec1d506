//! Where a GeoTIFF's grid lies, from the tags and keys of OGC GeoTIFF 1.1.

use glam::{DVec2, UVec2, dvec2};
use tiff::tags::Tag;

use super::{Decoder, fault};
use crate::{Error, Result, Units};

const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC_MODEL: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_UNITS: u16 = 4099;

/// Of the Earth, in metres.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;

pub(super) struct Georeference {
    /// The world's x and z at the north-west corner.
    pub(super) origin: DVec2,
    /// In metres.
    pub(super) cell_size: DVec2,
    /// Whether row 0 is south.
    pub(super) runs_north: bool,
    /// Metres in the unit of a projected grid; otherwise 1.
    pub(super) ground_unit: f64,
    /// Metres in the unit of heights, if the file says.
    pub(super) height_unit: Option<f64>,
    pub(super) warning: Option<String>,
}

impl Georeference {
    pub(super) fn of(decoder: &mut Decoder, size: UVec2) -> Result<Self> {
        let keys = Keys::of(decoder)?;
        let mut place = Self {
            origin: DVec2::ZERO,
            cell_size: DVec2::ONE,
            runs_north: false,
            ground_unit: 1.0,
            height_unit: keys.unit(VERTICAL_UNITS),
            warning: None,
        };
        let Some((mut corner, step)) = grid(decoder)? else {
            place.warning = Some("the file has no pixel size, so a cell is 1 m".into());
            return Ok(place);
        };
        if keys.short(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
            corner -= step / 2.0;
        }
        let far_corner = corner + step * size.as_dvec2();
        place.runs_north = step.y > 0.0;
        let names_degrees = keys.short(GEOGRAPHIC_SYSTEM).is_some() && keys.short(PROJECTED_SYSTEM).is_none();
        if keys.short(MODEL_TYPE).map_or(names_degrees, |model| model == GEOGRAPHIC_MODEL) {
            let degree = keys.double(SEMI_MAJOR_AXIS).unwrap_or(EQUATORIAL_RADIUS).to_radians();
            let latitude = corner.y.midpoint(far_corner.y).clamp(-89.0, 89.0);
            place.cell_size = step.abs() * degree * dvec2(latitude.to_radians().cos(), 1.0);
            return Ok(place);
        }
        let unit = keys.unit(LINEAR_UNITS).or(keys.double(LINEAR_UNIT_SIZE));
        if unit.is_none() {
            place.warning = Some("the file does not give the unit of its grid, so metres were taken".into());
        }
        place.ground_unit = unit.unwrap_or(1.0);
        place.origin = dvec2(corner.x, -corner.y.max(far_corner.y)) * place.ground_unit;
        place.cell_size = step.abs() * place.ground_unit;
        Ok(place)
    }
}

/// East and north at the first pixel, and the steps to the next column and row.
fn grid(decoder: &mut Decoder) -> Result<Option<(DVec2, DVec2)>> {
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
    let [scale, tie, matrix] = tags.map(|tag| doubles(decoder, tag));
    let (corner, step) = match (&scale?[..], &tie?[..], &matrix?[..]) {
        (&[east, south, ..], &[column, row, _, x, y, ..], _) => {
            let step = dvec2(east, -south);
            (dvec2(x, y) - dvec2(column, row) * step, step)
        }
        (&[east, south, ..], ..) => (DVec2::ZERO, dvec2(east, -south)),
        (.., &[east, skew_x, _, x, skew_y, north, _, y, ..]) => {
            if skew_x.abs().max(skew_y.abs()) > 1e-6 * east.abs() {
                return Err(Error::unusable("its grid is rotated; warp it to north up first"));
            }
            (dvec2(x, y), dvec2(east, north))
        }
        _ => return Ok(None),
    };
    if !(corner.is_finite() && step.is_finite() && step.x > 0.0 && step.y != 0.0) {
        return Err(Error::malformed("GeoTIFF", format!("its grid starts at {corner} with steps of {step}")));
    }
    Ok(Some((corner, step)))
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
        // Nothing is read from this tag, but it is often the last thing in a file that was cut short.
        decoder.find_tag(Tag::GeoAsciiParamsTag).map(drop).or_else(|cause| match cause {
            tiff::TiffError::IoError(_) => Err(fault(cause)),
            _ => Ok(()),
        })?;
        let entries = words.as_chunks().0.iter().skip(1).copied().collect();
        Ok(Self { entries, doubles: doubles(decoder, Tag::GeoDoubleParamsTag)? })
    }

    fn value(&self, key: u16, location: u16) -> Option<u16> {
        self.entries.iter().find(|entry| entry[..2] == [key, location]).map(|entry| entry[3])
    }

    fn short(&self, key: u16) -> Option<u16> {
        self.value(key, 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        let index = self.value(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.doubles.get(usize::from(index)).copied().filter(|&length| length > 0.0)
    }

    /// Metres in the EPSG unit that the key names.
    fn unit(&self, key: u16) -> Option<f64> {
        match self.short(key)? {
            9001 => Some(1.0),
            9002 => Some(Units::Feet.in_metres()),
            9003 => Some(Units::SurveyFeet.in_metres()),
            9036 => Some(1000.0),
            _ => None,
        }
    }
}
