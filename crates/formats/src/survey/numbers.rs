//! Numbers as spreadsheets write them: with a decimal point or comma, and perhaps grouped thousands.

use crate::table_choices::DecimalMark;

/// What is wrong with a cell.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    /// Holds the end of a sentence about the cell.
    Wrong(&'static str),
    /// Its mark could be decimal, or group thousands.
    EitherMark,
}

impl Flaw {
    pub(super) const NO_NUMBER: Self = Self::Wrong("is not a number");
}

/// How one table writes its numbers, judged from those that leave no doubt.
#[derive(Default)]
pub(super) struct Notation {
    point_is_decimal: bool,
    comma_is_decimal: bool,
    /// Whether some number has both marks, or one mark twice.
    groups_thousands: bool,
    /// Spreadsheets separate cells by semicolons where the comma is decimal.
    semicolons: bool,
    given: Option<DecimalMark>,
}

/// What a number's marks say by themselves.
enum Marks {
    None,
    Decimal(char),
    Grouped {
        decimal: char,
    },
    /// Like `1,234`.
    Either(char),
}

impl Notation {
    pub(super) fn of<'a>(
        cells: impl Iterator<Item = &'a str>,
        separator: u8,
        given: Option<DecimalMark>,
    ) -> Self {
        let mut notation = Self { semicolons: separator == b';', given, ..Self::default() };
        for marks in cells.filter_map(|cell| marks(&tidy(cell.trim_end_matches(['°', '%'])))) {
            if let Marks::Decimal(decimal) | Marks::Grouped { decimal } = marks {
                notation.point_is_decimal |= decimal == '.';
                notation.comma_is_decimal |= decimal == ',';
                notation.groups_thousands |= matches!(marks, Marks::Grouped { .. });
            }
        }
        notation
    }

    pub(super) fn parse(&self, cell: &str) -> Result<f64, Flaw> {
        let text = tidy(cell);
        let decimal = match marks(&text).ok_or(Flaw::NO_NUMBER)? {
            Marks::None => '.',
            Marks::Decimal(decimal) | Marks::Grouped { decimal } => decimal,
            Marks::Either(mark) => self.decimal_mark(mark).ok_or(Flaw::EitherMark)?,
        };
        let plain = text.replace(other(decimal), "").replace(decimal, ".");
        plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(Flaw::NO_NUMBER)
    }

    /// The decimal mark for a number like `1,234` that has `mark` in it.
    fn decimal_mark(&self, mark: char) -> Option<char> {
        if let Some(given) = self.given {
            return Some(if given == DecimalMark::Point { '.' } else { ',' });
        }
        let is_decimal = |mark| if mark == '.' { self.point_is_decimal } else { self.comma_is_decimal };
        match (is_decimal(mark), is_decimal(other(mark))) {
            (true, false) => Some(mark),
            (false, true) if self.groups_thousands => Some(other(mark)),
            (false, false) if mark == '.' || self.semicolons => Some(mark),
            _ => None,
        }
    }
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Drops spaces and apostrophes that group thousands; makes a typeset minus plain.
fn tidy(cell: &str) -> String {
    let cell = cell.replace('\u{2212}', "-");
    let mut groups = cell.split([' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}']);
    let first = groups.next().unwrap_or_default();
    let is_group = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if groups.clone().all(is_group) { [first].into_iter().chain(groups).collect() } else { cell }
}

/// `None` if the text cannot be a number.
fn marks(text: &str) -> Option<Marks> {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,eE".contains(&byte)) {
        return None;
    }
    let digits = text.trim_start_matches(['+', '-']);
    let Some(last) = digits.rfind(['.', ',']) else { return Some(Marks::None) };
    let (whole, mark) = (&digits[..last], char::from(digits.as_bytes()[last]));
    match (whole.contains(['.', ',']), is_grouped(digits, mark)) {
        (false, false) => Some(Marks::Decimal(mark)),
        (false, true) => Some(Marks::Either(mark)),
        (true, true) => Some(Marks::Grouped { decimal: other(mark) }),
        (true, false) => is_grouped(whole, other(mark)).then_some(Marks::Grouped { decimal: mark }),
    }
}

/// Whether `digits` is a whole number with `mark` between its thousands.
fn is_grouped(digits: &str, mark: char) -> bool {
    let all_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = digits.split(mark);
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && all_digits(first) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && all_digits(group))
}
