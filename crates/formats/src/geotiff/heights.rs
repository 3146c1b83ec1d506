//! The scale and the unit of a GeoTIFF's heights.

use tiff::tags::Tag;

use super::georeference::Georeference;
use super::{Decoder, text};
use crate::elevations::{HeightScale, Samples};
use crate::{Answer, Error, HeightmapOptions, Result, Units};

/// Where GDAL keeps the scale, offset and unit of each band.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// What the samples of a band, counted from 0, are. Its unit, if it names one, goes into `place`.
pub(super) fn kind(
    decoder: &mut Decoder,
    place: &mut Georeference,
    band: usize,
    options: &HeightmapOptions,
) -> Result<Samples> {
    if options.height_range.is_some() {
        return Ok(Samples::Heights(HeightScale::NONE));
    }
    let metadata = text(decoder, GDAL_METADATA)?;
    if options.height_units.is_none() {
        place.system.vertical = unit(band_item(&metadata, band, "unittype"), place)?;
    }
    let number =
        |role| band_item(&metadata, band, role)?.parse().ok().filter(|number: &f64| number.is_finite());
    let tied = place.height_scale;
    let scale = match (number("scale"), number("offset")) {
        // The standard applies it, but GDAL does not, since some programs put a pixel's size there.
        (None, None)
            if tied != HeightScale::NONE && !place.has_vertical_system && options.height_scale.is_none() =>
        {
            let cause = format!(
                "its tie point multiplies heights by {} and adds {}, but it has no vertical system to confirm that",
                tied.factor, tied.offset
            );
            return Err(Error::ambiguous(
                cause,
                [[tied.factor, tied.offset], [1.0, 0.0]].map(Answer::HeightScale),
            ));
        }
        (None, None) => tied,
        (factor, offset) => HeightScale { factor: factor.unwrap_or(1.0), offset: offset.unwrap_or(0.0) },
    };
    Ok(Samples::Heights(scale))
}

/// Metres in the unit that the band or the vertical system names. If both do, they must agree.
fn unit(of_band: Option<&str>, place: &Georeference) -> Result<Option<f64>> {
    let doubt = |cause: String| {
        Err(Error::ambiguous(cause, [Units::Metres, Units::Feet, Units::SurveyFeet].map(Answer::HeightUnits)))
    };
    let of_system = place.system.vertical;
    let Some(name) = of_band.filter(|name| !name.is_empty()) else {
        if place.has_vertical_system && of_system.is_none() {
            return doubt("the unit of its vertical system is not known".into());
        }
        return Ok(of_system);
    };
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    // As in "US survey foot", and in "metres above sea level".
    let units = Units::called(&words.concat()).or_else(|| Units::called(words.first()?));
    match (units.map(Units::in_metres), of_system) {
        (Some(band), Some(system)) if (band / system.abs() - 1.0).abs() > 1e-4 => doubt(format!(
            "its band is in {name:?}, but its vertical system has a unit of {:.4} m",
            system.abs()
        )),
        (None, None) => doubt(format!("its heights are in {name:?}, which is not understood")),
        (band, system) => Ok(system.or(band)),
    }
}

/// The text of an element such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn band_item<'a>(metadata: &'a str, band: usize, role: &str) -> Option<&'a str> {
    let role = format!("role=\"{role}\"");
    let sample = format!("sample=\"{band}\"");
    let mut items = metadata.split("<Item").filter_map(|item| item.split_once('>'));
    let (_, rest) =
        items.find(|(attributes, _)| attributes.contains(&role) && attributes.contains(&sample))?;
    Some(rest.split('<').next()?.trim())
}
