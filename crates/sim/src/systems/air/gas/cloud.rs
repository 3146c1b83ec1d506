//! The gas of one command, or of a few that were merged, as it lies in the grid.

use std::sync::Arc;

use super::grid::{Grid, OPEN_AIR};
use super::settlement::Move;
use super::site::Site;
use super::transport::Transport;

/// Less than this share of what was let out is gone, or at rest.
const TRACE: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Cloud {
    /// The commands that made it, each with its share.
    pub sources: imbl::Vector<(u64, f64)>,
    /// The m³ in each compartment. It is empty until the cloud has met a grid.
    pub amounts: Arc<Vec<f64>>,
    /// What is in no compartment: it is new, or shut in the rock.
    pub parcels: imbl::Vector<(Arc<Site>, f64)>,
    /// The m³ that it began with.
    pub volume: f64,
    pub is_moving: bool,
}

impl Cloud {
    pub fn total(&self) -> f64 {
        self.amounts.iter().chain(self.parcels.iter().map(|parcel| &parcel.1)).fold(0.0, |sum, own| sum + own)
    }

    /// Finds out whether it still moves. False if it is gone.
    pub fn take_stock(&mut self, transport: &Transport) -> bool {
        let aired = self.amounts.iter().zip(&transport.is_aired).filter(|(_, is_aired)| **is_aired);
        self.is_moving = aired.map(|(amount, _)| amount).sum::<f64>() > TRACE * self.volume / 2.0;
        self.is_moving || self.total() > TRACE * self.volume
    }

    /// With `keeps_all`, what a parcel would lose to the open air stays in it. True if any has.
    pub fn settle(&mut self, old: &Grid, way: &Move, keeps_all: bool) -> bool {
        let mut amounts = vec![0.0; way.grid.compartments.len()];
        let mut pour = |shares: &[(usize, f64)], amount: f64| {
            for &(compartment, share) in shares {
                amounts[compartment] += amount * share;
            }
            !shares.is_empty()
        };
        let (mut left, mut has_kept) = (imbl::Vector::new(), false);
        for (site, amount) in &self.parcels {
            let shares = way.parcels.get(&Arc::as_ptr(site).addr()).map_or(&[][..], |(_, shares)| shares);
            if !pour(shares, *amount) {
                left.push_back((site.clone(), *amount));
            } else if keeps_all && let Some((_, share)) = shares.iter().find(|share| share.0 == OPEN_AIR) {
                left.push_back((site.clone(), amount * share));
                has_kept = true;
            }
        }
        for (number, &amount) in self.amounts.iter().enumerate().filter(|(_, amount)| **amount > 0.0) {
            if !pour(&way.compartments[number], amount) {
                left.push_back((Arc::new(old.compartments[number].site.clone()), amount));
            }
        }
        amounts[OPEN_AIR] = 0.0;
        self.amounts = Arc::new(amounts);
        self.parcels = left;
        has_kept
    }

    pub fn absorb(&mut self, other: Self) {
        let totals = [self.total(), other.total()];
        let mut sources = imbl::Vector::new();
        for (own, total) in [&self.sources, &other.sources].into_iter().zip(totals) {
            sources
                .extend(own.iter().map(|&(source, share)| (source, share * total / (totals[0] + totals[1]))));
        }
        self.sources = sources;
        add_to(Arc::make_mut(&mut self.amounts), &other.amounts);
        self.parcels.append(other.parcels);
        self.volume += other.volume;
        self.is_moving |= other.is_moving;
    }

    /// Takes out the share of one source, evenly. False if nothing is left.
    pub fn withdraw(&mut self, source: u64) -> bool {
        let Some(index) = self.sources.iter().position(|own| own.0 == source) else { return true };
        let kept = 1.0 - self.sources.remove(index).1;
        if kept < TRACE {
            return false;
        }
        for (_, share) in self.sources.iter_mut() {
            *share /= kept;
        }
        let parcels = self.parcels.iter_mut().map(|parcel| &mut parcel.1);
        for amount in Arc::make_mut(&mut self.amounts).iter_mut().chain(parcels) {
            *amount *= kept;
        }
        true
    }
}

pub(super) fn add_to(sums: &mut Vec<f64>, amounts: &[f64]) {
    sums.resize(sums.len().max(amounts.len()), 0.0);
    for (sum, amount) in sums.iter_mut().zip(amounts) {
        *sum += amount;
    }
}
