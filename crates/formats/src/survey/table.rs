//! Finds the header of a table, and reads its cells as text, lengths and angles.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::header::{Column, Header, Layout, Unit, words};
use super::numbers::Notation;
use crate::centrelines::MAX_POINTS;
use crate::{Error, Result, Units};

/// How far down the header is looked for.
const MAX_LINES_ABOVE: usize = 200;

const SEPARATORS: [u8; 5] = *b",;\t| ";

pub(super) struct Table {
    header: Header,
    rows: Vec<Row>,
    notation: Notation,
    units: BTreeMap<Column, Unit>,
}

pub(super) struct Row {
    pub(super) line: u64,
    cells: StringRecord,
}

impl Table {
    pub(super) fn parse(text: &str, units: Option<Units>) -> Result<Self> {
        if text.contains('\0') {
            return Err(Error::unusable("this is not UTF-8 text; save the table as \"CSV UTF-8\""));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut header, mut separator, line) = find_header(&text)?;
        if let Some(column) = header.repeated {
            return Err(Error::line(line, format!("two columns mean {}; rename one of them", column.name())));
        }
        let (above, body) = text.split_at(text.split_inclusive('\n').take(line as usize).map(str::len).sum());
        if separator == b' ' {
            // A header in a comment may have spaces where its rows have commas.
            let first =
                body.lines().find(|row| !row.trim().is_empty() && !row.starts_with('#')).unwrap_or_default();
            let fits = |&mark: &u8| first.split(char::from(mark)).count() >= header.columns.len();
            separator = SEPARATORS.into_iter().find(fits).unwrap_or(separator);
        }
        let mut rows = rows(body, line, separator, &header)?;
        if rows.first().is_some_and(|row| header.take_units(|index| row.cells.get(index).unwrap_or_default()))
        {
            rows.remove(0);
        }
        let numeric = || header.columns.iter().filter(|(column, _)| !column.is_text());
        let cells =
            rows.iter().flat_map(|row| numeric().filter_map(|(_, heading)| row.cells.get(heading.index)));
        let notation = Notation::of(cells.map(first_reading), separator);
        let units = column_units(&header, above, units).map_err(|cause| Error::line(line, cause))?;
        Ok(Self { header, rows, notation, units })
    }

    pub(super) fn layout(&self) -> Layout {
        self.header.layout().0
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.header.columns.contains_key(&column)
    }

    /// A cell as it stands; empty if the table or the row lacks it.
    pub(super) fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.header.columns.get(&column).and_then(|heading| row.cells.get(heading.index)).unwrap_or_default()
    }

    /// A name. Letters that were lost in decoding could make two names one, so they are refused.
    pub(super) fn name<'a>(&self, row: &'a Row, column: Column) -> Result<&'a str> {
        let name = self.cell(row, column);
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.fault(row, column, "is not UTF-8 text; save the table as \"CSV UTF-8\""));
        }
        Ok(name)
    }

    /// Metres or degrees. `None` if the cell is blank.
    pub(super) fn number(&self, row: &Row, column: Column) -> Result<Option<f64>> {
        let cell = self.cell(row, column);
        let cell = if Layout::Points.required().contains(&column) { cell } else { first_reading(cell) };
        if ["", "-", "--", "na", "n/a", "nan", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank)) {
            return Ok(None);
        }
        let number = self.notation.parse(cell).map_err(|cause| self.fault(row, column, cause))?;
        Ok(Some(match self.units.get(&column) {
            Some(Unit::Length(units)) => number * units.in_metres(),
            Some(Unit::Scaled(scale) | Unit::Angle(scale)) => number * scale,
            Some(Unit::Percent) => (number / 100.0).atan().to_degrees(),
            None => number,
        }))
    }

    pub(super) fn required(&self, row: &Row, column: Column) -> Result<f64> {
        self.number(row, column)?.ok_or_else(|| match self.cell(row, column) {
            "" => Error::line(row.line, format!("{} is missing", column.name())),
            _ => self.fault(row, column, "is not a number"),
        })
    }

    /// An error that quotes a cell. `cause` ends the sentence.
    pub(super) fn fault(&self, row: &Row, column: Column, cause: &str) -> Error {
        let cell: String = self.cell(row, column).chars().take(60).collect();
        Error::line(row.line, format!("{} {cell:?} {cause}", column.name()))
    }
}

/// The foresight of `193/13`.
fn first_reading(cell: &str) -> &str {
    match cell.split_once('/') {
        Some((first, _)) if !cell.eq_ignore_ascii_case("n/a") => first.trim(),
        _ => cell,
    }
}

/// The header, its separator and its line.
fn find_header(text: &str) -> Result<(Header, u8, u64)> {
    let mut closest: Option<(u64, Vec<Column>)> = None;
    for (row, line) in text.lines().take(MAX_LINES_ABOVE).zip(1..) {
        for separator in SEPARATORS {
            let row = row.trim_start_matches(['#', ' ']);
            let Some(Ok(cells)) = reader(row, separator).into_records().next() else { continue };
            let header = Header::of(squeezed(cells, separator).iter());
            let (layout, lacking) = header.layout();
            if lacking.is_empty() {
                return Ok((header, separator, line));
            }
            let is_close = lacking.len() * 2 < layout.required().len();
            if is_close && closest.as_ref().is_none_or(|(_, fewest)| lacking.len() < fewest.len()) {
                closest = Some((line, lacking));
            }
        }
    }
    Err(match closest {
        Some((line, lacking)) => {
            let names: Vec<_> = lacking.into_iter().map(Column::name).collect();
            Error::line(line, format!("the header has no column for {}", names.join(" or ")))
        }
        None => Error::unusable(
            "no header was found: name the columns x, y, z (east, north and up, not latitude and longitude) \
             or from, to, distance, azimuth, inclination",
        ),
    })
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).buffer_capacity(1024);
    builder.from_reader(text.as_bytes())
}

/// Several spaces are one separator.
fn squeezed(cells: StringRecord, separator: u8) -> StringRecord {
    if separator == b' ' { cells.iter().filter(|cell| !cell.is_empty()).collect() } else { cells }
}

/// The rows that hold data: not blank, not comments, and not the header again.
fn rows(body: &str, lines_above: u64, separator: u8, header: &Header) -> Result<Vec<Row>> {
    // A quote in a comment must not swallow the rows below it.
    let lines = body.lines().map(|row| if is_comment(row, separator, header) { "" } else { row });
    let body: String = lines.flat_map(|row| [row, "\n"]).collect();
    let mut rows = Vec::new();
    for cells in reader(&body, separator).into_records() {
        let cells = cells.map_err(|cause| Error::malformed("CSV", cause))?;
        let (start, line) = cells.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
        // The reader's position lies before the empty lines that it skipped.
        let line =
            lines_above + line + body[start..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let row = Row { line, cells: squeezed(cells, separator) };
        let is_wordy = !row.cells.as_slice().contains(|c: char| c.is_ascii_digit());
        if row.cells.as_slice().is_empty()
            || (is_wordy && Header::of(row.cells.iter()).columns == header.columns)
        {
            continue;
        }
        check_shape(&row, separator, header)?;
        rows.push(row);
        Error::check_limit("rows", rows.len(), MAX_POINTS)?;
    }
    Ok(rows)
}

/// `# a remark` is one, but not a row of data whose first cell is a station `#4` or a failed formula's `#REF!`.
fn is_comment(row: &str, separator: u8, header: &Header) -> bool {
    let Some(rest) = row.trim_start().strip_prefix('#') else { return false };
    rest.starts_with([' ', '#', '\t']) || rest.split(char::from(separator)).count() < header.width
}

/// Refuses a row that runs past the header or over other rows, which would otherwise be misread.
fn check_shape(row: &Row, separator: u8, header: &Header) -> Result<()> {
    let is_row = |text: &str| text.split(char::from(separator)).count() >= header.width;
    if separator != b' ' && row.cells.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
        return Err(Error::line(row.line, "a quotation mark is never closed, and takes in the rows below"));
    }
    let last = header.width - 1;
    let ends_in_a_remark = header.columns.values().all(|heading| heading.index != last)
        && row.cells.get(last).is_some_and(|cell| cell.contains(char::is_alphabetic));
    if !ends_in_a_remark && row.cells.iter().skip(header.width).any(|cell| !cell.is_empty()) {
        let cause = format!(
            "there are {} cells under a header of {}; if commas are decimal, separate the cells by semicolons",
            row.cells.len(),
            header.width
        );
        return Err(Error::line(row.line, cause));
    }
    Ok(())
}

/// A column's unit is its heading's, or else the `# units:` comment's, the user's or another heading's.
fn column_units(
    header: &Header,
    above: &str,
    given: Option<Units>,
) -> Result<BTreeMap<Column, Unit>, String> {
    let above = above.to_lowercase();
    let remark = above.lines().find(|line| words(line).next() == Some("units")).unwrap_or_default();
    let remarked = || Unit::named_in(remark);
    let headed = header.columns.values().filter_map(|heading| heading.unit);
    // One column in centimetres says nothing of the others.
    let headed = headed.filter(|unit| matches!(unit, Unit::Length(_)));
    let stated: Vec<_> = remarked().filter(|unit| unit.is_length()).chain(headed).collect();
    let is_foot = |unit: Unit| matches!(unit, Unit::Length(Units::Feet | Units::SurveyFeet));
    let given = given.map(Unit::Length);
    if given.is_some_and(|given| {
        !stated.is_empty() && !stated.iter().any(|&unit| unit == given || (is_foot(unit) && is_foot(given)))
    }) {
        return Err("the table names its own units, and they are not the ones that were given".into());
    }
    let length = given.or(stated.first().copied());
    let angle = remarked().find(|unit| *unit == Unit::GON);
    let mut units = BTreeMap::new();
    for (&column, heading) in header.columns.iter().filter(|(column, _)| !column.is_text()) {
        if heading.unit.is_some_and(|unit| !unit.fits(column)) {
            let wanted = if column.is_angle() { "degrees" } else { "metres" };
            return Err(format!(
                "{} cannot be in the unit that its heading names; convert it to {wanted}",
                column.name()
            ));
        }
        // "ft" in a heading is the user's kind of foot.
        let own =
            heading.unit.filter(|&unit| !(unit == Unit::Length(Units::Feet) && given.is_some_and(is_foot)));
        units.extend(own.or(if column.is_angle() { angle } else { length }).map(|unit| (column, unit)));
    }
    Ok(units)
}
