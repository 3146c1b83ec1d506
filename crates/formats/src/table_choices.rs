//! The ways to read a survey table that leaves doubt.

/// How the rows of a table of points follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// Each follows the last one that has its line's name, whatever speaks against it.
    Join,
    /// A name that comes back after another starts a new line. In a table with no names, so does a blank row.
    Split,
}

/// The mark before the decimals of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234` is over a thousand.
    Point,
    /// `1.234` is over a thousand.
    Comma,
}

/// What to do with widths and heights of over 100 m.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LargeSizes {
    /// They are meant.
    Keep,
    /// They count as not measured.
    Blank,
}

/// What to do with shots that no others lead to. Either also leaves out a line that has only one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LooseParts {
    /// Only the longest part is read.
    Skip,
    /// The parts are laid out side by side, from west to east.
    Apart,
}

/// What to do with loops of shots that miss their start, however far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loops {
    /// The misses are shared out among the shots, by least squares.
    Adjust,
    /// Each shot stays as measured, so the ends of a loop do not meet.
    Open,
}
