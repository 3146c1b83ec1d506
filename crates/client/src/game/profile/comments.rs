//! Keeping the comments and the layout of a TOML file when its values change.

use toml_edit::{Decor, DocumentMut, Item, Key, RawString, TableLike, Value};

/// The values of `new`, written into `old`. The comments on keys that are gone move to the end.
/// `None` if either is not TOML.
pub(super) fn keep(old: &str, new: &str) -> Option<String> {
    let mut document: DocumentMut = old.parse().ok()?;
    let new: DocumentMut = new.parse().ok()?;
    let mut orphans = Orphans::default();
    update_table(document.as_table_mut(), new.as_table(), &mut orphans);
    let mut text = document.to_string();
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Some(text + &orphans.0)
}

fn update_table(old: &mut dyn TableLike, new: &dyn TableLike, orphans: &mut Orphans) {
    let gone: Vec<_> =
        old.iter().map(|(name, _)| name.to_owned()).filter(|name| !new.contains_key(name)).collect();
    for name in gone {
        orphans.take_entry(old, &name);
        old.remove(&name);
    }
    for (name, item) in new.iter() {
        let Some(known) = old.get_mut(name) else {
            old.insert(name, item.clone());
            continue;
        };
        if let (Some(known), Some(table)) = (known.as_table_like_mut(), item.as_table_like()) {
            update_table(known, table, orphans);
        } else if let (Some(known), Some(value)) = (known.as_value_mut(), item.as_value()) {
            update_value(known, value, orphans);
        } else {
            *known = item.clone();
        }
    }
}

fn update_value(old: &mut Value, new: &Value, orphans: &mut Orphans) {
    // An array may have comments between its elements.
    if let (Some(old), Some(new)) = (old.as_array_mut(), new.as_array()) {
        while old.len() > new.len() {
            orphans.take_value(&old.remove(new.len()));
        }
        for (index, value) in new.iter().enumerate() {
            match old.get_mut(index) {
                Some(known) => update_value(known, value, orphans),
                None => old.push_formatted(value.clone()),
            }
        }
        return;
    }
    let decor = old.decor().clone();
    *old = new.clone();
    *old.decor_mut() = decor;
}

/// The comments of what is removed, one a line.
#[derive(Default)]
struct Orphans(String);

impl Orphans {
    fn take_entry(&mut self, table: &dyn TableLike, name: &str) {
        if let Some(decor) = table.key(name).map(Key::leaf_decor) {
            self.take_decor(decor);
        }
        match table.get(name) {
            Some(Item::Value(value)) => self.take_value(value),
            Some(Item::Table(inner)) => {
                self.take_decor(inner.decor());
                for (name, _) in inner {
                    self.take_entry(inner, name);
                }
            }
            _ => {}
        }
    }

    fn take_value(&mut self, value: &Value) {
        if let Some(array) = value.as_array() {
            for element in array {
                self.take_value(element);
            }
            self.take_text(array.trailing());
        }
        self.take_decor(value.decor());
    }

    fn take_decor(&mut self, decor: &Decor) {
        for text in [decor.prefix(), decor.suffix()].into_iter().flatten() {
            self.take_text(text);
        }
    }

    fn take_text(&mut self, text: &RawString) {
        let lines = text.as_str().unwrap_or_default().lines().map(str::trim);
        for comment in lines.filter(|line| line.starts_with('#')) {
            self.0.extend([comment, "\n"]);
        }
    }
}
