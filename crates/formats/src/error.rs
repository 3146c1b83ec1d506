//! Why a file could not be read or written.

use std::fmt::Display;

use crate::Answer;

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or written. The message names the cause, but not the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is damaged, cut short or of another format.
    #[error("not a valid {format} file: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The format that was expected.
        format: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// One line of a text file is wrong.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The input is valid but cannot be used. Holds the explanation.
    #[error("{0}")]
    Unusable(String),
    /// The file could be meant in more than one way, and an option must say which.
    #[error("{cause}")]
    #[non_exhaustive]
    Ambiguous {
        /// What is in doubt, with its line if it has one.
        cause: String,
        /// The options that would settle it, of which one is needed.
        answers: Vec<Answer>,
    },
    /// A drawing has lines on several layers and none was chosen, or the chosen one has no lines.
    #[error("{} layers with lines: {}", layer_advice(.missing), quoted(.layers))]
    #[non_exhaustive]
    ChooseLayer {
        /// The layer that was asked for in vain.
        missing: Option<String>,
        /// The layers that hold lines, in alphabetical order.
        layers: Vec<String>,
    },
    /// A stated limit was passed, a place is outside the world, or the world could not be read.
    #[error(transparent)]
    World(#[from] adit_world::Error),
    /// The system refused to read or write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn malformed(format: &'static str, cause: impl Display) -> Self {
        Self::Malformed { format, cause: cause.to_string() }
    }

    pub(crate) fn line(line: u64, cause: impl Display) -> Self {
        Self::Line { line, cause: cause.to_string() }
    }

    pub(crate) fn unusable(cause: impl Display) -> Self {
        Self::Unusable(cause.to_string())
    }

    pub(crate) fn ambiguous(cause: impl Display, answers: impl IntoIterator<Item = Answer>) -> Self {
        Self::Ambiguous { cause: cause.to_string(), answers: answers.into_iter().collect() }
    }

    /// Refuses more than `limit` of `what`, a plural noun.
    pub(crate) fn check_limit(what: &'static str, size: impl TryInto<u64>, limit: u64) -> Result<()> {
        Ok(adit_world::Error::check_limit(what, size.try_into().unwrap_or(u64::MAX), limit)?)
    }
}

fn layer_advice(missing: &Option<String>) -> String {
    match missing {
        Some(layer) => format!("there are no lines on a layer {layer:?}; choose one of the"),
        None => "choose one of the".to_owned(),
    }
}

/// The names in quotation marks, with commas between them.
pub(crate) fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().map(|name| format!("{:?}", name.as_ref())).collect::<Vec<_>>().join(", ")
}
