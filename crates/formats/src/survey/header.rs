//! What the columns of a table are, from its header and the user's choices.

use std::collections::BTreeMap;

use super::reading::{Reading, Vagueness};
use crate::columns::{Axis, Column, ColumnChoice, Form, Meaning, Quantity, Unit, words};
use crate::error::quoted;
use crate::{Answer, Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Points,
    Branches,
    Shots,
}

impl Layout {
    pub(super) fn required(self) -> Vec<Column> {
        use Column::*;
        match self {
            Self::Points => Axis::ALL.map(Point).into(),
            Self::Branches => [Axis::ALL.map(Start), Axis::ALL.map(End)].concat(),
            Self::Shots => vec![From, To, Distance, Azimuth, Inclination],
        }
    }

    fn uses(self, column: Column) -> bool {
        use Column::*;
        let is_optional = match self {
            Self::Points => matches!(column, Name | Vertex),
            Self::Branches => column == Name,
            Self::Shots => matches!(column, Rise | Declination | InstrumentHeight | TargetHeight),
        };
        is_optional || column.describes_airway() || self.required().contains(&column)
    }
}

pub(super) struct Heading {
    pub(super) index: usize,
    pub(super) text: String,
    /// What the user can call it: its text, or its number if that is blank or not unique.
    pub(super) label: String,
    /// `None` if it is not used.
    pub(super) column: Option<Column>,
    pub(super) form: Form,
    pub(super) vagueness: Option<Vagueness>,
    /// Whether the user has said what it is.
    pub(super) is_chosen: bool,
    is_understood: bool,
}

impl Heading {
    fn new(index: usize, text: &str) -> Self {
        let reading = Reading::of(text);
        Self {
            index,
            text: text.to_owned(),
            label: text.to_owned(),
            column: reading.map(|reading| reading.column),
            form: reading.map(|reading| reading.form).unwrap_or_default(),
            vagueness: reading.and_then(|reading| reading.vagueness),
            is_chosen: false,
            is_understood: reading.is_none_or(|reading| reading.is_understood),
        }
    }

    fn choose(&mut self, Meaning { column, form }: Meaning) {
        let own = column.map(|column| Form::read(column, &words(&self.text)).0).unwrap_or_default();
        self.column = column;
        self.form = form.or(own);
        self.vagueness = None;
        self.is_chosen = true;
        self.is_understood = true;
    }

    pub(super) fn meaning(&self) -> Meaning {
        Meaning { column: self.column, form: self.form }
    }

    /// An answer for each of the meanings that it could have.
    pub(super) fn answers(&self, meanings: impl IntoIterator<Item = Meaning>) -> Vec<Answer> {
        meanings.into_iter().map(|meaning| Answer::column(meaning, &self.label)).collect()
    }

    fn is_just(&self, letter: &str) -> bool {
        !self.is_chosen && words(&self.text).first().is_some_and(|word| word == letter)
    }
}

/// The columns that one row names, if it is taken as the header.
pub(super) struct Header {
    /// One for each cell, up to the last that is not blank.
    pub(super) headings: Vec<Heading>,
    /// The kind of table that it is, or else comes closest to being.
    pub(super) layout: Layout,
    /// The columns that it lacks for that.
    pub(super) lacking: Vec<Column>,
    /// The headings in the user's choices that it does not have.
    pub(super) unmatched: Vec<String>,
    /// The first index of each column.
    indices: BTreeMap<Column, usize>,
    /// The heading `height`, if it stands in for a missing z.
    height_as_z: Option<usize>,
}

impl Header {
    pub(super) fn of(cells: &[&str], choices: &[ColumnChoice]) -> Self {
        let mut header = Self {
            headings: cells.iter().enumerate().map(|(index, text)| Heading::new(index, text)).collect(),
            layout: Layout::Points,
            lacking: Vec::new(),
            unmatched: Vec::new(),
            indices: BTreeMap::new(),
            height_as_z: None,
        };
        header.label_by_number();
        header.count_ends_from_zero();
        // In a surveyor's P, N, E, Z, D the last is a description.
        if header.find(Column::Up).is_none() {
            header.release(|heading| heading.is_just("d"));
        }
        for choice in choices {
            header.apply(choice);
        }
        header.fill_gaps();
        header.settle_layout();
        header
    }

    pub(super) fn get(&self, column: Column) -> Option<&Heading> {
        self.indices.get(&column).map(|&index| &self.headings[index])
    }

    /// The headings of the columns that hold numbers.
    pub(super) fn numeric(&self) -> impl Iterator<Item = &Heading> {
        let is_numeric = |column: Column| column.quantity() != Quantity::Text;
        self.headings.iter().filter(move |heading| heading.column.is_some_and(is_numeric))
    }

    /// Takes units from the row below the header, if its cells for numbers hold units and nothing else.
    pub(super) fn take_units<'a>(&mut self, cell: impl Fn(usize) -> &'a str) -> bool {
        let mut forms = Vec::new();
        for heading in self.numeric() {
            let words = words(cell(heading.index));
            let Some(column) = heading.column.filter(|_| !words.is_empty()) else { continue };
            let (form, is_understood) = Form::read(column, &words);
            let is_unit = is_understood || words.iter().all(|word| Unit::called(word).is_some());
            if !is_unit || cell(heading.index).starts_with(|c: char| c.is_ascii_digit() || c == '-') {
                return false;
            }
            forms.push((heading.index, form, is_understood));
        }
        for &(index, form, is_understood) in &forms {
            let heading = &mut self.headings[index];
            heading.form = heading.form.or(form);
            if !is_understood && !heading.is_chosen {
                heading.is_understood = false;
                heading.text = format!("{} ({})", heading.text, cell(index));
            }
        }
        !forms.is_empty()
    }

    /// Refuses a header that leaves doubt about a column that is used.
    pub(super) fn check(&self, line: u64) -> Result<()> {
        let doubt = |cause: String, answers| Err(Error::ambiguous(format!("line {line}: {cause}"), answers));
        for heading in &self.headings {
            let Some(column) = heading.column else { continue };
            let (text, plain) = (&heading.text, Meaning::of(column));
            let first = &self.headings[self.indices[&column]];
            if first.index != heading.index && column != Column::Line {
                let cause = format!("{:?} and {text:?} both mean {}", first.text, column.name());
                return doubt(cause, [first.answers([plain]), heading.answers([plain])].concat());
            }
            if !heading.is_understood {
                let cause = format!("the qualifier in the heading {text:?} is not understood");
                let is_optional = !self.layout.required().contains(&column);
                let others = plain.variants().into_iter().chain(is_optional.then_some(Meaning::IGNORE));
                return doubt(cause, heading.answers([plain].into_iter().chain(others)));
            }
            let is_lone = |letter, partner| heading.is_just(letter) && self.get(partner).is_none();
            if column != Column::Resistance && (is_lone("r", Column::Left) || is_lone("l", Column::Right)) {
                let resistance = (column == Column::Right).then_some(Meaning::of(Column::Resistance));
                let meanings = [plain].into_iter().chain(resistance).chain([Meaning::IGNORE]);
                return doubt(format!("{text:?} alone could mean many things"), heading.answers(meanings));
            }
        }
        if let Some(index) = self.height_as_z
            && self.get(Column::Width).or(self.get(Column::Left)).is_some()
        {
            let (height, z) = (&self.headings[index], Meaning::of(Column::Point(Axis::Up)));
            let cause = format!("there is no z, and beside a width {:?} could be the laneway's", height.text);
            return doubt(cause, vec![Answer::column(z, &height.label), Answer::SomeColumn(z)]);
        }
        Ok(())
    }

    /// Why it is not the header of a table that can be read.
    pub(super) fn complaint(&self, line: u64) -> Error {
        let labels = quoted(self.headings.iter().take(40).map(|heading| &heading.label));
        if let Some(heading) = self.unmatched.first() {
            return Error::line(line, format!("there is no column {heading:?} among {labels}"));
        }
        let lacking: Vec<_> = self.lacking.iter().map(|column| column.name()).collect();
        let cause = if self.is_close() {
            format!("line {line}: the header has no column for {} among {labels}", lacking.join(" or "))
        } else {
            format!(
                "no header was found that names x, y, z (east, north and up, not latitude and longitude), \
                 or x1 to z2, or from, to, distance, azimuth, inclination; the columns on line {line} are {labels}"
            )
        };
        Error::ambiguous(cause, self.lacking.first().map(|&column| Answer::SomeColumn(Meaning::of(column))))
    }

    /// Whether it has most of the columns of its layout.
    pub(super) fn is_close(&self) -> bool {
        self.lacking.len() * 2 < self.layout.required().len()
    }

    fn find(&self, column: Column) -> Option<usize> {
        self.headings.iter().position(|heading| heading.column == Some(column))
    }

    fn release(&mut self, is_unused: impl Fn(&Heading) -> bool) {
        for heading in self.headings.iter_mut().filter(|heading| is_unused(heading)) {
            heading.column = None;
        }
    }

    fn label_by_number(&mut self) {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for heading in &self.headings {
            *counts.entry(heading.text.to_lowercase()).or_default() += 1;
        }
        for heading in &mut self.headings {
            if heading.text.is_empty() || counts[&heading.text.to_lowercase()] > 1 {
                heading.label = (heading.index + 1).to_string();
            }
        }
    }

    /// Beside `x0`, `x1` is the end of a branch.
    fn count_ends_from_zero(&mut self) {
        let renumbered = |heading: &Heading| {
            let reading = Reading::of(&heading.text.replacen('0', "1", 1))?;
            (heading.column.is_none() && matches!(reading.column, Column::Start(_))).then_some(reading)
        };
        if self.find(Column::End(Axis::East)).is_some()
            || !self.headings.iter().any(|h| renumbered(h).is_some())
        {
            return;
        }
        for heading in &mut self.headings {
            if let Some(Column::Start(axis)) = heading.column {
                heading.column = Some(Column::End(axis));
            } else if let Some(reading) = renumbered(heading) {
                heading.column = Some(reading.column);
                heading.form = reading.form;
                heading.is_understood = reading.is_understood;
            }
        }
    }

    fn apply(&mut self, ColumnChoice { meaning, heading: wanted }: &ColumnChoice) {
        let lower = wanted.to_lowercase();
        let by_text = self.headings.iter().position(|heading| heading.text.to_lowercase() == lower);
        // "Easting" is enough for "Easting (m)".
        let by_name = || {
            let name = |heading: &Heading| Some(heading.text.split_once(['(', '['])?.0.trim().to_lowercase());
            self.headings.iter().position(|heading| name(heading).as_ref() == Some(&lower))
        };
        let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let index = by_text.or_else(by_name).or(by_number.filter(|&index| index < self.headings.len()));
        let Some(index) = index else { return self.unmatched.push(wanted.clone()) };
        if meaning.column != Some(Column::Line) {
            self.release(|heading| !heading.is_chosen && heading.column == meaning.column);
        }
        self.headings[index].choose(*meaning);
    }

    /// Lets columns stand in for those that are missing.
    fn fill_gaps(&mut self) {
        let [x, _, z] = Axis::ALL.map(Column::Point);
        self.height_as_z = self.stand_in(Column::Height, z, x);
        if self.find(Column::Down).is_none() {
            self.stand_in(Column::Up, z, x);
        }
        if Axis::ALL.iter().all(|&axis| self.find(Column::End(axis)).is_some()) {
            for axis in Axis::ALL {
                self.stand_in(Column::Point(axis), Column::Start(axis), Column::End(axis));
            }
        }
        self.stand_in(Column::Id, Column::Name, x);
        // Beside "from" with no "to", "name" is the new station.
        self.stand_in(Column::Name, Column::To, Column::From);
    }

    fn stand_in(&mut self, spare: Column, missing: Column, beside: Column) -> Option<usize> {
        let is_wanted = self.find(beside).is_some() && self.find(missing).is_none();
        let is_free = |index: usize| !self.headings[index].is_chosen || spare == Column::Id;
        let index = self.find(spare).filter(|&index| is_wanted && is_free(index))?;
        self.headings[index].column = Some(missing);
        Some(index)
    }

    fn settle_layout(&mut self) {
        let has = |column| {
            self.find(column).is_some()
                || (column == Column::Inclination && self.find(Column::Rise).is_some())
        };
        let lacking = |layout: Layout| layout.required().into_iter().filter(|&column| !has(column)).collect();
        let layouts: [(_, Vec<_>); 3] =
            [Layout::Branches, Layout::Shots, Layout::Points].map(|layout| (layout, lacking(layout)));
        if let Some((layout, lacking)) = layouts.into_iter().min_by_key(|(_, lacking)| lacking.len()) {
            self.layout = layout;
            self.lacking = lacking;
        }
        let (layout, has_angle) = (self.layout, self.find(Column::Inclination).is_some());
        let is_used = |column| layout.uses(column) && !(column == Column::Rise && has_angle);
        self.release(|heading| !heading.column.is_some_and(is_used));
        for heading in self.headings.iter().rev() {
            self.indices.extend(heading.column.map(|column| (column, heading.index)));
        }
    }
}
