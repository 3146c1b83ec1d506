//! When two cells hold the same name.

use unicode_normalization::UnicodeNormalization;

/// Letter case, the kind of space, a full stop at the end and the Unicode form do not make another name.
pub(super) fn spelling(name: &str) -> String {
    let name: String = name.nfkc().flat_map(char::to_lowercase).collect();
    name.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}
