//! The parts of a name such as `minecraft:oak_stairs[facing=east,half=top]`.

use std::fmt::Display;

pub(super) struct Name<'a> {
    /// Without the namespace and the state.
    pub(super) kind: &'a str,
    /// Without the state.
    pub(super) base: &'a str,
    pub(super) state: Vec<(&'a str, &'a str)>,
}

impl<'a> Name<'a> {
    pub(super) fn of(name: &'a str) -> Self {
        let (base, state) = name.split_once('[').unwrap_or((name, ""));
        let state = state.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('=')).collect();
        Self { kind: base.rsplit(':').next().unwrap_or(base), base, state }
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.state.iter().find(|(own, _)| *own == key).map(|&(_, value)| value)
    }

    pub(super) fn words(&self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.kind.split(['_', '/', '.'])
    }

    /// Whether it has all these words, which are parted by spaces.
    pub(super) fn has_words(&self, words: &str) -> bool {
        words.split(' ').all(|word| self.words().any(|own| own == word))
    }

    /// What goes with the first rule whose words it has.
    pub(super) fn first_fit<T: Copy>(&self, rules: &[(&str, T)]) -> Option<T> {
        rules.iter().find(|(words, _)| self.has_words(words)).map(|&(_, value)| value)
    }
}

/// A whole name, with the state in the order of its keys.
pub(super) fn joined(base: &str, state: impl IntoIterator<Item = (impl Display, impl Display)>) -> String {
    let mut pairs: Vec<_> = state.into_iter().map(|(key, value)| format!("{key}={value}")).collect();
    pairs.sort();
    if pairs.is_empty() { base.to_owned() } else { format!("{base}[{}]", pairs.join(",")) }
}

/// Whether `word` is one of `words`, which are parted by spaces.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
