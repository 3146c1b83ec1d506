//! Names the flags that settle a file which was refused as ambiguous.

use adit_formats::{Answer, Error};
use anyhow::anyhow;

use super::Listed;
use super::duplicates::Repeated;

/// Adds the flags to the message, if any would help.
pub(crate) fn with_flags(error: anyhow::Error) -> anyhow::Error {
    let flags = match error.downcast_ref() {
        Some(Error::ChooseLayer { .. }) => vec!["--layer NAME".into()],
        Some(Error::Ambiguous { answers, .. }) => answers.iter().filter_map(flag).collect(),
        _ if error.is::<Repeated>() => vec!["--duplicates skip".into(), "--duplicates keep".into()],
        _ => return error,
    };
    anyhow!("{error:#} (with {})", flags.join(" or "))
}

fn flag(answer: &Answer) -> Option<String> {
    Some(match answer {
        Answer::Units(units) => format!("--units {}", units.word()),
        Answer::Layer(layer) => format!("--layer {}", for_a_shell(layer)),
        Answer::Encoding => "--encoding LABEL, such as windows-1252".into(),
        Answer::Column(choice) => format!("--column {}", for_a_shell(&choice.to_string())),
        Answer::SomeColumn(meaning) => format!("--column {}", for_a_shell(&format!("{meaning}=HEADING"))),
        Answer::Rows(rows) => format!("--rows {}", rows.word()),
        Answer::Decimal(mark) => format!("--decimal {}", mark.word()),
        Answer::LargeSizes(choice) => format!("--large-sizes {}", choice.word()),
        Answer::Loose(choice) => format!("--loose {}", choice.word()),
        Answer::Loops(choice) => format!("--loops {}", choice.word()),
        Answer::Outliers(choice) => format!("--outliers {}", choice.word()),
        Answer::Band(band) => format!("--band {band}"),
        Answer::Declination => "--declination DEGREES".into(),
        Answer::GridUnits(units) => format!("--grid-units {}", units.word()),
        Answer::HeightUnits(units) => format!("--height-units {}", units.word()),
        Answer::HeightScale([factor, offset]) => format!("--height-scale {factor},{offset}"),
        Answer::HeightRange => "--height-range LO,HI".into(),
        Answer::Colors(colors) => format!("--colors {}", colors.word()),
        _ => return None,
    })
}

/// Users paste these flags, and a heading is text from a file, so a shell must find nothing to run in it.
fn for_a_shell(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "=_-.".contains(c)) {
        return text.into();
    }
    let text: String = text.chars().filter(|c| !c.is_control()).collect();
    if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
