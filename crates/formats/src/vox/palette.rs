//! Fits any number of colours into a file's palette, by halving the widest group of them again and again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Index 0 means empty.
const MAX_COLORS: usize = 255;

/// Red, green, blue, and the level of light times 17.
pub(super) type Color = [u8; 4];

pub(super) struct Palette {
    /// The colours of indices 1 and up.
    pub(super) colors: Vec<Color>,
    pub(super) index_of: BTreeMap<Color, u8>,
}

impl Palette {
    /// Takes the number of cells of each colour. Up to 255 colours are kept exactly.
    pub(super) fn fitting(cells: BTreeMap<Color, u64>) -> Self {
        let mut groups = vec![Group::new(cells.into_iter().collect())];
        while groups.len() < MAX_COLORS {
            let widest = groups.iter_mut().filter(|group| group.colors.len() > 1);
            let Some(widest) = widest.min_by_key(|group| Reverse(group.spread)) else { break };
            let upper = widest.split();
            groups.push(upper);
        }
        let indexed = groups.iter().zip(1..=u8::MAX);
        Self {
            colors: groups.iter().map(Group::mean).collect(),
            index_of: indexed
                .flat_map(|(group, index)| group.colors.iter().map(move |&(color, _)| (color, index)))
                .collect(),
        }
    }
}

/// Colours with their cell counts, sorted by the channel in which they spread most.
struct Group {
    colors: Vec<(Color, u64)>,
    channel: usize,
    spread: u8,
}

impl Group {
    fn new(mut colors: Vec<(Color, u64)>) -> Self {
        let spread_in = |channel: usize| {
            let values = colors.iter().map(|(color, _)| color[channel]);
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
        };
        let (spread, channel) = (0..4).map(|channel| (spread_in(channel), channel)).max().unwrap_or_default();
        colors.sort_by_key(|(color, _)| color[channel]);
        Self { colors, channel, spread }
    }

    /// Cuts at the middle of the range rather than of the count, so that a rare, distinct colour survives.
    fn split(&mut self) -> Self {
        let middle = self.colors[0].0[self.channel] + self.spread / 2;
        let upper =
            self.colors.split_off(self.colors.partition_point(|(color, _)| color[self.channel] <= middle));
        *self = Self::new(std::mem::take(&mut self.colors));
        Self::new(upper)
    }

    fn mean(&self) -> Color {
        let total = self.colors.iter().map(|(_, cells)| cells).sum::<u64>().max(1);
        std::array::from_fn(|channel| {
            let sum: u64 = self.colors.iter().map(|(color, cells)| u64::from(color[channel]) * cells).sum();
            ((sum + total / 2) / total) as u8
        })
    }
}
