//! Which layers of a drawing hold lines, and which of them are meant.

use std::collections::{BTreeMap, BTreeSet};

use super::blocks::{Placed, Unfolding};
use super::drawing::Drawing;
use super::entity::{Shape, kind_name};
use crate::{Answer, Error, Result};

pub(super) struct Layers<'a> {
    drawing: &'a Drawing<'a>,
    with_lines: BTreeSet<usize>,
    /// Those with lines that are neither off nor frozen.
    showing: BTreeSet<usize>,
    /// For each layer, one kind of entity on it that cannot be read, but might be a route.
    unread: BTreeMap<usize, &'a [u8]>,
}

pub(super) struct Chosen {
    pub(super) layers: BTreeSet<usize>,
    /// Whether the user named them. If not, all that shows is meant.
    pub(super) by_name: bool,
}

impl<'a> Layers<'a> {
    pub(super) fn of(drawing: &'a Drawing<'a>, unfolding: &Unfolding<'a>) -> Result<Self> {
        let mut layers =
            Self { drawing, with_lines: BTreeSet::new(), showing: BTreeSet::new(), unread: BTreeMap::new() };
        unfolding.visit(&mut |Placed { entity, setting }| {
            let hiding = setting.hiding_layer(drawing);
            if setting.is_in_paper_space
                || setting.is_invisible
                || hiding.is_some_and(|it| it != setting.layer)
            {
                return Ok(());
            }
            if matches!(entity.shape, Shape::Curve(_)) {
                layers.with_lines.insert(setting.layer);
                layers.showing.extend(hiding.is_none().then_some(setting.layer));
            } else if hiding.is_none() && !entity.is_annotation() {
                layers.unread.insert(setting.layer, entity.kind);
            }
            Ok(())
        })?;
        Ok(layers)
    }

    /// Of those with lines, in alphabetical order.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.with_lines.iter().map(|&layer| self.name(layer).to_owned()).collect();
        names.sort_by_cached_key(|name| name.to_lowercase());
        names
    }

    pub(super) fn choose(self, wanted: &[String]) -> Result<Chosen> {
        let unread =
            self.unread.iter().find(|(layer, _)| !self.showing.contains(layer)).map(|(&layer, kind)| {
                format!("{} on the layer {:?} cannot be read", kind_name(kind), self.name(layer))
            });
        if self.with_lines.is_empty() {
            let more = unread.map(|unread| format!("; {unread}")).unwrap_or_default();
            return Err(Error::unusable(format!(
                "the drawing has no lines or curves to be seen in model space{more}"
            )));
        }
        let ask =
            |missing: Option<&String>| Error::ChooseLayer { missing: missing.cloned(), layers: self.names() };
        if !wanted.is_empty() {
            let find = |name| self.drawing.layers.find(name).filter(|layer| self.with_lines.contains(layer));
            let layers = wanted.iter().map(|name| find(name).ok_or_else(|| ask(Some(name))));
            return Ok(Chosen { layers: layers.collect::<Result<_>>()?, by_name: true });
        }
        let Some(&only) = self.showing.first().filter(|_| self.showing.len() == 1) else {
            return Err(ask(None));
        };
        // The route may be what cannot be read, and the one layer with lines the sheet's frame.
        if let Some(unread) = unread {
            let name = self.name(only);
            let cause = format!(
                "{unread}, so if it is the route, explode it into polylines; only {name:?} has lines"
            );
            return Err(Error::ambiguous(cause, [Answer::Layer(name.into())]));
        }
        Ok(Chosen { layers: self.showing, by_name: false })
    }

    fn name(&self, layer: usize) -> &str {
        &self.drawing.layers.all[layer].0
    }
}
