//! Reading the lines of a script, for `adit run` and for challenges.

use adit_sim::{Command, Error};
use anyhow::Result;

/// `None` for a blank line.
pub(crate) fn parse_line(bytes: &[u8], is_cut: bool) -> Result<Option<Command>, Error> {
    if is_cut {
        adit_world::Error::check_limit(
            "bytes in a line",
            bytes.len() as u64,
            Command::MAX_JSON_BYTES as u64,
        )?;
    }
    let text = str::from_utf8(bytes)
        .map_err(|_| Error::BadCommand("this is not UTF-8 text; save it as UTF-8".into()))?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.contains('\r') {
        return Err(Error::BadCommand("a line ends in CR alone; save the script with LF or CRLF".into()));
    }
    (!text.is_empty()).then(|| Command::from_json(text)).transpose()
}
