//! Values that several subcommands take. Give those that may be negative `allow_hyphen_values`.

use std::path::PathBuf;
use std::str::FromStr;

use glam::{DVec3, IVec3};

use crate::render::Quality;

/// A path that ends in `.adit`, so that a mistyped subcommand creates nothing.
pub(super) fn world_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("adit")) {
        Ok(path)
    } else {
        Err(format!("a world's name ends in .adit, as in {text}.adit"))
    }
}

/// `X,Y,Z` in whole cells.
pub(super) fn cell(text: &str) -> Result<IVec3, String> {
    list(text, ',')
        .map(IVec3::from_array)
        .ok_or_else(|| "expected three whole numbers, such as -5,0,12".into())
}

/// `X,Y,Z` in metres.
pub(super) fn point(text: &str) -> Result<DVec3, String> {
    let point = list(text, ',').map(DVec3::from_array).filter(|point| point.is_finite());
    point.ok_or_else(|| "expected three numbers, such as -5,1.5,12".into())
}

/// `WxH` in pixels.
pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let size =
        list(&text.to_lowercase(), 'x').filter(|size| size.iter().all(|side| (16..=8192).contains(side)));
    size.ok_or_else(|| "expected a width and a height from 16 to 8192, such as 1280x720".into())
}

/// How far to see, in whole metres.
pub(super) fn view_distance(text: &str) -> Result<u32, String> {
    let (least, most) = Quality::VIEW_DISTANCES.into_inner();
    let metres = text.parse().ok().filter(|metres| Quality::VIEW_DISTANCES.contains(metres));
    metres.ok_or_else(|| format!("expected whole metres from {least} to {most}"))
}

/// Exactly `N` values with `separator` between them.
pub(super) fn list<T: FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let values: Option<Vec<T>> = text.split(separator).map(|value| value.trim().parse().ok()).collect();
    values?.try_into().ok()
}
