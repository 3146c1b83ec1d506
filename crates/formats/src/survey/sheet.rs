//! Finds the header in the text of a table, and splits what is below it into rows of cells.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::ColumnPreview;
use super::header::Header;
use super::reading::Reading;
use crate::centrelines::MAX_POINTS;
use crate::columns::ColumnChoice;
use crate::{Error, Result};

/// How far down the header is looked for.
const MAX_LINES_ABOVE: usize = 200;

/// A longer line is no header.
const MAX_HEADER_BYTES: usize = 1 << 14;

const SEPARATORS: [u8; 5] = *b",;\t| ";

const PREVIEW_ROWS: usize = 3;

/// The text of a table, parted at the line that is most like a header.
pub(super) struct Sheet<'a> {
    pub(super) header: Header,
    pub(super) separator: u8,
    /// The header's line, or the first row's in a table that has none.
    pub(super) line: u64,
    pub(super) above: &'a str,
    body: &'a str,
    lines_before_body: u64,
}

/// The rows that hold data, and the comments between them.
#[derive(Default)]
pub(super) struct Body<'a> {
    pub(super) rows: Vec<Row>,
    pub(super) comments: Vec<(u64, &'a str)>,
    /// The lines of rows that only add up the others.
    pub(super) totals: Vec<u64>,
    /// Those of all rows, one after another.
    cells: StringRecord,
}

pub(super) struct Row {
    pub(super) line: u64,
    cells: Range<usize>,
}

impl Row {
    /// Whether `next` is on the next line, with no blank row or comment between them.
    pub(super) fn adjoins(&self, next: &Self) -> bool {
        self.line + 1 == next.line
    }
}

impl Body<'_> {
    /// Empty if the row is too short.
    pub(super) fn cell(&self, row: &Row, index: usize) -> &str {
        row.cells.clone().nth(index).map_or("", |cell| &self.cells[cell])
    }
}

impl<'a> Sheet<'a> {
    /// The first line that is a whole header, or else the best attempt. `None` if no line has several cells.
    pub(super) fn find(text: &'a str, choices: &[ColumnChoice]) -> Option<Self> {
        let mut best: Option<Self> = None;
        let (mut start, mut has_reached_data) = (0, false);
        for (row, line) in text.split_inclusive('\n').take(MAX_LINES_ABOVE).zip(1..) {
            for separator in SEPARATORS.into_iter().filter(|_| row.len() <= MAX_HEADER_BYTES) {
                let Some(sheet) = Self::parted(text, start..start + row.len(), line, separator, choices)
                else {
                    continue;
                };
                has_reached_data |= sheet.lines_before_body < line && sheet.is_whole();
                if best.as_ref().is_none_or(|best| sheet.merit() > best.merit()) {
                    best = Some(sheet);
                }
            }
            // Choices by number fit a title too, so with them the search goes on to the first row of numbers.
            let is_found = best.as_ref().is_some_and(Self::is_whole);
            if is_found && (has_reached_data || !choices.iter().any(is_by_number)) {
                break;
            }
            start += row.len();
        }
        best.map(Self::with_separator_of_rows)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.header.lacking.is_empty() && self.header.unmatched.is_empty()
    }

    fn merit(&self) -> impl Ord {
        let header = &self.header;
        let missing = if header.is_close() { header.lacking.len() } else { usize::MAX };
        let width = if self.separator == b' ' { 0 } else { header.headings.len() };
        // A title has fewer cells than the header, or spaces between them.
        (self.is_whole(), std::cmp::Reverse(missing), std::cmp::Reverse(header.unmatched.len()), width)
    }

    /// Takes the line at `place` for the header, or for the first row if it has numbers and not names.
    fn parted(
        text: &'a str,
        place: Range<usize>,
        line: u64,
        separator: u8,
        choices: &[ColumnChoice],
    ) -> Option<Self> {
        let row = text[place.clone()].trim_start_matches(['#', ' ']);
        let record = squeezed(reader(row, separator).into_records().next()?.ok()?, separator);
        let mut cells: Vec<_> = record.iter().collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if cells.len() < 2 {
            return None;
        }
        let numbers = cells.iter().filter(|cell| cell.replace(',', ".").parse::<f64>().is_ok()).count();
        let names = cells.iter().filter_map(|cell| Reading::of(cell));
        let is_data = numbers >= 3 && names.count() < 3 && !text[place.clone()].starts_with('#');
        if is_data {
            cells.fill("");
        }
        Some(Self {
            header: Header::of(&cells, choices),
            separator,
            line,
            above: &text[..place.start],
            body: &text[if is_data { place.start } else { place.end }..],
            lines_before_body: line - u64::from(is_data),
        })
    }

    /// A header in a comment may have spaces where its rows have commas.
    fn with_separator_of_rows(mut self) -> Self {
        if self.separator == b' ' {
            let first = self.body.lines().find(|row| !row.trim().is_empty() && !row.starts_with('#'));
            let used = self.header.headings.iter().filter(|heading| heading.column.is_some()).count();
            let fits = |&mark: &u8| first.unwrap_or_default().split(char::from(mark)).count() >= used.max(2);
            self.separator = SEPARATORS.into_iter().find(fits).unwrap_or(b' ');
        }
        self
    }

    /// Leaves out blank rows, comments, totals and the header if it comes again.
    pub(super) fn body(&self) -> Result<Body<'a>> {
        let is_row = |row: &&str| row.contains(char::is_alphanumeric) && !self.is_comment(row);
        Error::check_limit("rows", self.body.lines().filter(is_row).count(), MAX_POINTS)?;

        let mut body = Body::default();
        // A quote in a comment must not swallow the rows below it.
        let mut text = String::with_capacity(self.body.len() + 1);
        for (row, line) in self.body.lines().zip(self.lines_before_body + 1..) {
            if self.is_comment(row) {
                body.comments.push((line, row));
            } else {
                text += row;
            }
            text.push('\n');
        }
        for cells in reader(&text, self.separator).into_records() {
            let cells = cells.map_err(|cause| Error::malformed("CSV", cause))?;
            let (start, line) = cells.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
            // The reader's position lies before the empty lines that it skipped.
            let skipped = text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            let line = self.lines_before_body + line + skipped as u64;
            let cells = squeezed(cells, self.separator);
            if !cells.as_slice().contains(char::is_alphanumeric) || self.is_header_again(&cells) {
                continue;
            }
            if is_total(&cells) {
                body.totals.push(line);
                continue;
            }
            self.check_shape(&cells, line)?;
            let first = body.cells.len();
            body.cells.extend(cells.iter().take(self.width()));
            body.rows.push(Row { line, cells: first..body.cells.len() });
        }
        Ok(body)
    }

    pub(super) fn preview(&self) -> Vec<ColumnPreview> {
        let rows =
            self.body.lines().filter(|row| row.contains(char::is_alphanumeric) && !self.is_comment(row));
        let rows = rows.filter_map(|row| reader(row, self.separator).into_records().next()?.ok());
        let rows: Vec<_> = rows.take(PREVIEW_ROWS).map(|cells| squeezed(cells, self.separator)).collect();
        let columns = self.header.headings.iter().map(|heading| ColumnPreview {
            heading: heading.label.clone(),
            meaning: (heading.column.is_some() || heading.is_chosen).then(|| heading.meaning()),
            cells: rows.iter().map(|row| row.get(heading.index).unwrap_or_default().to_owned()).collect(),
        });
        columns.collect()
    }

    fn width(&self) -> usize {
        self.header.headings.len()
    }

    /// `# a remark` is one, but not a row of data whose first cell is a station `#4` or a failed formula's `#REF!`.
    fn is_comment(&self, row: &str) -> bool {
        let Some(rest) = row.trim_start().strip_prefix('#') else { return false };
        rest.starts_with([' ', '#', '\t']) || rest.split(char::from(self.separator)).count() < self.width()
    }

    fn is_header_again(&self, cells: &StringRecord) -> bool {
        self.header.numeric().all(|heading| {
            let is_same = |cell: &str| cell.trim_start_matches('#').eq_ignore_ascii_case(&heading.text);
            !heading.text.is_empty() && cells.get(heading.index).is_some_and(is_same)
        })
    }

    /// Refuses a row that runs past the header or over other rows, which would otherwise be misread.
    fn check_shape(&self, cells: &StringRecord, line: u64) -> Result<()> {
        let is_row = |text: &str| text.split(char::from(self.separator)).count() >= self.width();
        if self.separator != b' ' && cells.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            return Err(Error::line(line, "a quotation mark is never closed, and takes in the rows below"));
        }
        let last = self.width() - 1;
        let is_remark =
            |index: usize| cells.get(index).is_some_and(|cell| cell.contains(char::is_alphabetic));
        let ends_in_a_remark = self.header.headings[last].column.is_none() && is_remark(last);
        if !ends_in_a_remark && cells.iter().skip(self.width()).any(|cell| !cell.is_empty()) {
            let cause = format!(
                "there are {} cells under a header of {}; if commas are decimal, separate the cells by semicolons",
                cells.len(),
                self.width()
            );
            return Err(Error::line(line, cause));
        }
        Ok(())
    }
}

fn is_total(cells: &StringRecord) -> bool {
    let label = cells.iter().find(|cell| !cell.is_empty()).unwrap_or_default().trim_end_matches(':');
    ["total", "totals", "subtotal", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word))
}

fn is_by_number(choice: &ColumnChoice) -> bool {
    choice.heading.parse::<usize>().is_ok()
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
