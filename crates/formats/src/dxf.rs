//! Centrelines from CAD drawings (DXF, as text or binary).

mod excerpt;
mod outline;

use std::collections::BTreeMap;

use ::dxf::Drawing;
use ::dxf::entities::{Entity, EntityType};
use ::dxf::enums::{AcadVersion, Units as DrawingUnits};
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::centrelines::{Line, MAX_POINTS, Point, Section, Tracing};
use crate::{CentrelineOptions, Centrelines, Error, Result};
use outline::Outline;

/// Reads the LINE, ARC, POLYLINE and LWPOLYLINE entities of model space on the chosen layers.
///
/// A 2D polyline takes its height from its elevation, and arcs are divided into steps of at most 7.5 degrees.
/// The drawing's own `$INSUNITS` is too often wrong to be obeyed; if it says feet there is a warning.
///
/// # Errors
/// [`Error::ChooseLayer`] if there is a choice of layers. Also if the file is damaged or cut short, has no lines,
/// has over 2^22 points, or is text with over 4,096 layers in use.
pub fn read(file: &[u8], options: &CentrelineOptions) -> Result<Centrelines> {
    let mut drawing = load(file)?;
    obey_code_page(&mut drawing);
    let entities = || drawing.entities().filter(|entity| !entity.common.is_in_paper_space);
    let mut layers = BTreeMap::new();
    for entity in entities().filter(|entity| Outline::of(entity).is_some()) {
        layers.entry(layer_key(&entity.common.layer)).or_insert(entity.common.layer.trim());
    }
    let chosen = choose(layers, &options.layers)?;

    let scale = options.units.unwrap_or_default().in_metres();
    let (mut tracing, mut points, mut left_out) = (Tracing::default(), 0, BTreeMap::new());
    for entity in entities() {
        let Some(layer) = chosen.get(&layer_key(&entity.common.layer)) else { continue };
        let Some(outline) = Outline::of(entity) else {
            unread_curve(entity).into_iter().for_each(|kind| *left_out.entry(kind).or_insert(0) += 1);
            continue;
        };
        let path = outline.points();
        points += path.len();
        Error::check_limit("points", points, MAX_POINTS)?;
        tracing.segments += outline.segments();
        tracing.length += outline.length() * scale;
        let points = path.into_iter().map(|at| Point::surveyed(at * scale, Section::DEFAULT)).collect();
        tracing.lines.push(Line { name: (*layer).to_owned(), points });
    }
    for (kind, count) in left_out {
        tracing.warnings.push(format!("left out {count} {kind}: only lines, arcs and polylines are read"));
    }
    let imperial =
        matches!(drawing.header.default_drawing_units, DrawingUnits::Feet | DrawingUnits::USSurveyFeet);
    if imperial && options.units.is_none() {
        tracing.warnings.push(
            "the drawing says that it is in feet; no units were given, so it was read as metres".into(),
        );
    }
    tracing.chained(options)
}

fn load(file: &[u8]) -> Result<Drawing> {
    if !file.starts_with(b"AutoCAD Binary DXF") {
        return Drawing::load(&mut &*excerpt::header_and_entities(file)?).map_err(malformed);
    }
    if !file.ends_with(b"\0EOF\0") {
        return Err(cut_short());
    }
    let mut drawing = Drawing::load(&mut &*file)
        .map_err(|cause| malformed(format!("{cause}; try saving it as ASCII DXF")))?;
    if drawing.header.version >= AcadVersion::R2007 {
        // Its text is UTF-8, of which the crate has made one character for each byte.
        for entity in drawing.entities_mut() {
            let bytes: Vec<_> = entity.common.layer.chars().map(|byte| byte as u8).collect();
            entity.common.layer = String::from_utf8_lossy(&bytes).into();
        }
    }
    Ok(drawing)
}

/// Before AutoCAD 2007, text is in the code page that the header names. The crate takes it for Windows-1252.
fn obey_code_page(drawing: &mut Drawing) {
    let page = drawing.header.drawing_code_page.to_lowercase().replace("ansi_", "windows-");
    let label = match &*page {
        "windows-932" => "shift_jis",
        "windows-936" => "gbk",
        "windows-950" => "big5",
        label => label,
    };
    let is_old = drawing.header.version < AcadVersion::R2007;
    let Some(encoding) = Encoding::for_label(label.as_bytes()).filter(|_| is_old) else { return };
    for entity in drawing.entities_mut() {
        // A name that does not go back into bytes was written with escapes, and is right already.
        if let (bytes, _, false) = WINDOWS_1252.encode(&entity.common.layer)
            && let Some(name) = encoding.decode_without_bom_handling_and_without_replacement(&bytes)
        {
            entity.common.layer = name.into_owned();
        }
    }
}

/// CAD programs ignore the letter case of layer names.
fn layer_key(name: &str) -> String {
    name.trim().to_lowercase()
}

fn choose<'a>(mut layers: BTreeMap<String, &'a str>, wanted: &[String]) -> Result<BTreeMap<String, &'a str>> {
    if layers.is_empty() {
        return Err(Error::unusable("the drawing has no lines, arcs or polylines outside blocks"));
    }
    let missing = wanted.iter().find(|name| !layers.contains_key(&layer_key(name))).cloned();
    if missing.is_some() || (wanted.is_empty() && layers.len() > 1) {
        return Err(Error::ChooseLayer {
            missing,
            layers: layers.into_values().map(str::to_owned).collect(),
        });
    }
    layers.retain(|key, _| wanted.is_empty() || wanted.iter().any(|name| layer_key(name) == *key));
    Ok(layers)
}

/// The kind of an entity that might have been meant as part of the route.
fn unread_curve(entity: &Entity) -> Option<&'static str> {
    match entity.specific {
        EntityType::Spline(_) => Some("SPLINE"),
        EntityType::Ellipse(_) => Some("ELLIPSE"),
        EntityType::Circle(_) => Some("CIRCLE"),
        EntityType::Helix(_) => Some("HELIX"),
        EntityType::Insert(_) => Some("INSERT"),
        _ => None,
    }
}

fn cut_short() -> Error {
    malformed("it is empty or cut short: there is no EOF")
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::malformed("DXF", cause)
}
