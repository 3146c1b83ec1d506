//! Splits a drawing, text or binary, into records of group codes and values.
//!
//! The `dxf` crate is not used for this. It accepts an unfinished file, stops silently at a bad number, drops the
//! entities that it does not know, and fails on parts of a drawing that have no bearing on its lines.

use glam::DVec3;

use crate::{Error, Result};

const BINARY_SIGNATURE: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

/// An entity, a table's entry or a header variable: a name, and the groups up to the next name.
#[derive(Default)]
pub(super) struct Record<'a> {
    pub(super) kind: &'a [u8],
    pub(super) groups: Vec<Group<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub(super) code: i16,
    value: Value<'a>,
    line: u64,
}

#[derive(Clone, Copy)]
enum Value<'a> {
    Text(&'a [u8]),
    Number(f64),
}

impl<'a> Group<'a> {
    pub(super) fn text(&self) -> &'a [u8] {
        if let Value::Text(text) = self.value { text } else { b"" }
    }

    pub(super) fn number(&self) -> Result<f64> {
        match self.value {
            Value::Number(number) if number.is_finite() => Ok(number),
            Value::Number(number) => Err(malformed(format!("it has {number} for a number"))),
            Value::Text(text) => parse(text).filter(|number: &f64| number.is_finite()).ok_or_else(|| {
                Error::line(
                    self.line,
                    format!("\"{}\" is not a number", text[..text.len().min(40)].escape_ascii()),
                )
            }),
        }
    }
}

impl<'a> Record<'a> {
    pub(super) fn text(&self, code: i16) -> Option<&'a [u8]> {
        self.all(code).next().map(Group::text)
    }

    pub(super) fn number_or(&self, code: i16, default: f64) -> Result<f64> {
        self.all(code).next().map_or(Ok(default), Group::number)
    }

    /// 0 if it is missing.
    pub(super) fn number(&self, code: i16) -> Result<f64> {
        self.number_or(code, 0.0)
    }

    pub(super) fn numbers(&self, code: i16) -> Result<Vec<f64>> {
        self.all(code).map(Group::number).collect()
    }

    /// Whether any of these bits are set in the flags of group 70.
    pub(super) fn has_flag(&self, bits: i32) -> Result<bool> {
        Ok(self.number(70)? as i32 & bits != 0)
    }

    /// The point whose x has this code. Its y and z have the codes 10 and 20 higher.
    pub(super) fn point(&self, code: i16) -> Result<DVec3> {
        Ok(DVec3::new(self.number(code)?, self.number(code + 10)?, self.number(code + 20)?))
    }

    /// All the points whose x has this code, each with the value of the group `extra` that follows it, or 0.
    pub(super) fn points(&self, code: i16, extra: Option<i16>) -> Result<Vec<(DVec3, f64)>> {
        let mut points: Vec<(DVec3, f64)> = Vec::new();
        for group in &self.groups {
            match points.last_mut() {
                _ if group.code == code => points.push((DVec3::X * group.number()?, 0.0)),
                Some((point, _)) if group.code == code + 10 => point.y = group.number()?,
                Some((point, _)) if group.code == code + 20 => point.z = group.number()?,
                Some((_, value)) if Some(group.code) == extra => *value = group.number()?,
                _ => {}
            }
        }
        Ok(points)
    }

    fn all(&self, code: i16) -> impl Iterator<Item = &Group<'a>> {
        self.groups.iter().filter(move |group| group.code == code)
    }
}

pub(super) struct Records<'a> {
    rest: &'a [u8],
    layout: Layout,
    line: u64,
    next_kind: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Text,
    /// Up to release 12 a code is one byte.
    ShortCodes,
    LongCodes,
}

impl<'a> Records<'a> {
    pub(super) fn new(file: &'a [u8]) -> Result<Self> {
        if file.starts_with(b"AC10") {
            return Err(Error::unusable("this is a DWG drawing; save it as DXF"));
        }
        let (rest, layout) = match file.strip_prefix(BINARY_SIGNATURE) {
            Some(rest) if rest.starts_with(b"\0\0") => (rest, Layout::LongCodes),
            Some(rest) => (rest, Layout::ShortCodes),
            None => (file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file), Layout::Text),
        };
        Ok(Self { rest, layout, line: 0, next_kind: b"" })
    }

    /// Reads the next one into `record`. Returns false at the end mark.
    pub(super) fn next(&mut self, record: &mut Record<'a>) -> Result<bool> {
        record.kind = self.next_kind;
        record.groups.clear();
        if record.kind == b"EOF" {
            return Ok(false);
        }
        let mut is_own = true;
        loop {
            let group = if self.layout == Layout::Text { self.text_group()? } else { self.binary_group()? };
            if matches!(group.code, 0 | 9) {
                self.next_kind = group.text();
                return Ok(true);
            }
            // These parts use the same codes again for other things.
            is_own &= !(group.code == 101 || (group.code == 100 && group.text() == b"AcDbHelix"));
            if is_own {
                record.groups.push(group);
            }
        }
    }

    fn text_group(&mut self) -> Result<Group<'a>> {
        let mut code_text = self.text_line()?;
        while code_text.is_empty() {
            code_text = self.text_line()?;
        }
        let code = parse(code_text).ok_or_else(|| {
            let start = code_text[..code_text.len().min(40)].escape_ascii();
            let advice =
                if self.line == 1 { "; save it as UTF-8 or ANSI, with LF or CRLF line ends" } else { "" };
            Error::line(self.line, format!("a DXF group code should be here, not \"{start}\"{advice}"))
        })?;
        Ok(Group { code, value: Value::Text(self.text_line()?), line: self.line })
    }

    fn text_line(&mut self) -> Result<&'a [u8]> {
        if self.rest.is_empty() {
            return Err(cut_short());
        }
        let end = self.rest.iter().position(|&byte| byte == b'\n').map_or(self.rest.len(), |end| end + 1);
        self.line += 1;
        Ok(self.take(end)?.trim_ascii())
    }

    /// The type of a value follows from its code, as the DXF reference lists under "Group Code Value Types".
    fn binary_group(&mut self) -> Result<Group<'a>> {
        let code = match self.layout {
            Layout::LongCodes => i16::from_le_bytes(self.bytes()?),
            _ => match self.bytes()? {
                [255] => i16::from_le_bytes(self.bytes()?),
                [code] => code.into(),
            },
        };
        let value = match code {
            10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => {
                Value::Number(f64::from_le_bytes(self.bytes()?))
            }
            290..=299 if self.layout == Layout::LongCodes => Value::Number(self.bytes::<1>()?[0].into()),
            60..=79 | 170..=179 | 270..=299 | 370..=389 | 400..=409 | 1060..=1070 => {
                Value::Number(i16::from_le_bytes(self.bytes()?).into())
            }
            90..=99 | 420..=429 | 440..=459 | 1071 => Value::Number(i32::from_le_bytes(self.bytes()?).into()),
            160..=169 => Value::Number(i64::from_le_bytes(self.bytes()?) as f64),
            310..=319 | 1004 => {
                let [length] = self.bytes()?;
                Value::Text(self.take(length.into())?)
            }
            _ => {
                let length = self.rest.iter().position(|&byte| byte == 0).ok_or_else(cut_short)?;
                Value::Text(&self.take(length + 1)?[..length])
            }
        };
        Ok(Group { code, value, line: 0 })
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.first_chunk().copied().ok_or_else(cut_short)
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(cut_short)
    }
}

fn parse<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn cut_short() -> Error {
    malformed("it is empty or cut short: there is no EOF")
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::malformed("DXF", cause)
}
