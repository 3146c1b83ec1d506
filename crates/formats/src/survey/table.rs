//! Reads the cells of a table as names, lengths and numbers.

use glam::DVec3;

use super::header::{Header, Heading, Layout};
use super::numbers::{Flaw, Notation};
use super::remarks;
use super::runs::Runs;
use super::sheet::{Body, Row, Sheet};
use crate::columns::{Axis, Column, Meaning, Sense, Unit, is_among, words};
use crate::error::quoted;
use crate::table_choices::DecimalMark;
use crate::{Answer, CentrelineOptions, Error, Result, Units};

pub(super) struct Table<'a> {
    header: Header,
    above: &'a str,
    body: Body<'a>,
    pub(super) notation: Notation,
    /// Whether the column `name` says which line a row belongs to.
    names_are_lines: bool,
}

impl<'a> Table<'a> {
    pub(super) fn parse(text: &'a str, options: &CentrelineOptions) -> Result<Self> {
        let sheet = Sheet::find(text, &options.columns)
            .ok_or_else(|| Error::unusable("no header was found, and no line with several cells"))?;
        if !sheet.is_whole() {
            return Err(sheet.header.complaint(sheet.line));
        }
        let mut body = sheet.body()?;
        let Sheet { mut header, separator, line, above, .. } = sheet;
        if body.rows.first().is_some_and(|row| header.take_units(|index| body.cell(row, index))) {
            body.rows.remove(0);
        }
        header.check(line)?;
        remarks::settle_units(&mut header, line, above, options.units)?;
        remarks::check_units_stay(&header, &body.comments)?;

        let numeric: Vec<_> = header.numeric().map(|heading| heading.index).collect();
        let cells = body.rows.iter().flat_map(|row| numeric.iter().map(|&index| body.cell(row, index)));
        let notation = Notation::of(cells.map(first_reading), separator, options.decimal);
        let mut table = Self { header, above, body, notation, names_are_lines: false };
        if let Some(name) = table.heading(Column::Name).filter(|_| !table.has(Column::Line)) {
            table.names_are_lines =
                table.layout() == Layout::Branches || Runs::of(table.cells(name)).is_grouping;
        }
        if options.units.is_none() {
            table.refuse_a_column_of_units()?;
        }
        Ok(table)
    }

    pub(super) fn layout(&self) -> Layout {
        self.header.layout
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.body.rows
    }

    /// The lines above the header, then the comments below it, each with its number.
    pub(super) fn remarks(&self) -> impl Iterator<Item = (u64, &str)> {
        (1..).zip(self.above.lines()).chain(self.body.comments.iter().copied())
    }

    pub(super) fn heading(&self, column: Column) -> Option<&Heading> {
        self.header.get(column)
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.heading(column).is_some()
    }

    pub(super) fn has_length_unit(&self) -> bool {
        let is_east = |heading: &&Heading| heading.column.and_then(Column::axis) == Some(Axis::East);
        self.header.numeric().filter(is_east).any(|heading| heading.form.unit.is_some())
    }

    /// The columns that together name the line of a row.
    pub(super) fn naming(&self) -> Vec<&Heading> {
        let naming = if self.names_are_lines { Column::Name } else { Column::Line };
        self.header.headings.iter().filter(|heading| heading.column == Some(naming)).collect()
    }

    /// The columns that hold something, but are not used. Those that the user has ruled out are not among them.
    pub(super) fn unused(&self) -> impl Iterator<Item = &Heading> {
        self.header.headings.iter().filter(|heading| {
            let is_unused = match heading.column {
                Some(Column::Name) => !self.names_are_lines,
                column => column.is_none(),
            };
            is_unused && !heading.is_chosen && self.cells(heading).any(|cell| !cell.is_empty())
        })
    }

    /// Names the columns and the rows that are not used.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let unused: Vec<_> = self.unused().map(|heading| &heading.label).collect();
        if !unused.is_empty() {
            warnings.push(format!("columns that are not used: {}", quoted(unused)));
        }
        if let [line, others @ ..] = &self.body.totals[..] {
            let more = if others.is_empty() { "" } else { " and more" };
            warnings.push(format!("line {line}{more}: a row of totals was not used"));
        }
        warnings
    }

    pub(super) fn cells(&self, heading: &Heading) -> impl Iterator<Item = &str> + Clone + use<'_, 'a> {
        let index = heading.index;
        self.rows().iter().map(move |row| self.body.cell(row, index))
    }

    pub(super) fn cell_under(&self, row: &Row, heading: &Heading) -> &str {
        self.body.cell(row, heading.index)
    }

    /// A cell as it stands; empty if the table or the row lacks it.
    pub(super) fn cell(&self, row: &Row, column: Column) -> &str {
        self.heading(column).map_or("", |heading| self.cell_under(row, heading))
    }

    /// A name. Letters that were lost in decoding could make two names one, so they are refused.
    pub(super) fn name(&self, row: &Row, heading: &Heading) -> Result<&str> {
        let name = self.cell_under(row, heading);
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::line(row.line, format!("the name {name:?} has lost letters")));
        }
        Ok(name)
    }

    /// The name of the line of each row. A blank cell continues the one above, as a merged cell does.
    pub(super) fn line_names(&self) -> impl Iterator<Item = Result<String>> {
        let naming = self.naming();
        let mut parts = vec![""; naming.len()];
        self.rows().iter().map(move |row| {
            for (part, heading) in parts.iter_mut().zip(&naming) {
                if !self.cell_under(row, heading).is_empty() {
                    *part = self.name(row, heading)?;
                }
            }
            Ok(parts.join(" ").trim().to_owned())
        })
    }

    /// A number, in metres if it is a length. `None` if the cell is blank.
    pub(super) fn number(&self, row: &Row, column: Column) -> Result<Option<f64>> {
        let Some(heading) = self.heading(column) else { return Ok(None) };
        let cell = self.cell_under(row, heading);
        let cell = if column.axis().is_some() { cell } else { first_reading(cell) };
        if is_blank(cell) {
            return Ok(None);
        }
        let mut number = self.notation.parse(cell).map_err(|flaw| self.flawed(row, column, flaw))?;
        if let Some(Unit::Length(units)) = heading.form.unit {
            number *= units.in_metres();
        }
        Ok(Some(if heading.form.sense == Some(Sense::Downward) { 0.0 - number } else { number }))
    }

    pub(super) fn required(&self, row: &Row, column: Column) -> Result<f64> {
        self.number(row, column)?.ok_or_else(|| self.flawed(row, column, Flaw::NO_NUMBER))
    }

    /// Metres east, north and up, from the three columns of one kind.
    pub(super) fn place(&self, row: &Row, kind: fn(Axis) -> Column) -> Result<DVec3> {
        let [east, north, up] = Axis::ALL.map(|axis| self.required(row, kind(axis)));
        Ok(DVec3::new(east?, north?, up?))
    }

    pub(super) fn flawed(&self, row: &Row, column: Column, flaw: Flaw) -> Error {
        match flaw {
            _ if self.cell(row, column).is_empty() => {
                Error::line(row.line, format!("{} is missing", column.name()))
            }
            Flaw::Wrong(_) if column.axis().is_some() && self.cell(row, column).contains('°') => {
                self.fault(row, column, "is in degrees; export it in a projected system such as UTM")
            }
            Flaw::Wrong(cause) => self.fault(row, column, cause),
            Flaw::EitherMark => Error::ambiguous(
                self.fault(row, column, "could have decimals or thousands"),
                [DecimalMark::Point, DecimalMark::Comma].map(Answer::Decimal),
            ),
        }
    }

    /// An error that quotes a cell. `cause` ends the sentence.
    pub(super) fn fault(&self, row: &Row, column: Column, cause: &str) -> Error {
        let cell: String = self.cell(row, column).chars().take(60).collect();
        Error::line(row.line, format!("{} {cell:?} {cause}", column.name()))
    }

    /// As [`Self::fault`], where giving the column one of some meanings would settle it.
    pub(super) fn doubt<const N: usize>(
        &self,
        row: &Row,
        column: Column,
        cause: &str,
        meanings: impl FnOnce(Meaning) -> [Meaning; N],
    ) -> Error {
        let answers = self.heading(column).map(|heading| heading.answers(meanings(heading.meaning())));
        Error::ambiguous(self.fault(row, column, cause), answers.unwrap_or_default())
    }

    fn refuse_a_column_of_units(&self) -> Result<()> {
        let is_of_units =
            |heading: &&Heading| words(&heading.text).iter().any(|word| is_among(word, "unit units"));
        for heading in self.unused().filter(is_of_units) {
            let mut named = self.cells(heading).filter_map(|cell| Units::called(&cell.to_lowercase()));
            if let Some(units) = named.find(|&units| units != Units::Metres) {
                let cause = format!("the column {:?} speaks of {}", heading.text, units.name());
                return Err(Error::ambiguous(
                    cause,
                    [Answer::Units(units), Answer::column(Meaning::IGNORE, &heading.label)],
                ));
            }
        }
        Ok(())
    }
}

pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "--", "na", "n/a", "nan", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

/// The foresight of `193/13`.
pub(super) fn first_reading(cell: &str) -> &str {
    match cell.split_once('/') {
        Some((first, _)) if !cell.eq_ignore_ascii_case("n/a") => first.trim(),
        _ => cell,
    }
}
