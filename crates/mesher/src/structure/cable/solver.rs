//! One implicit step of a chain of stiff springs.
//!
//! Explicit springs that are stiff enough not to stretch need thousands of steps a second. Here each
//! step solves the whole chain at once, with the sideways stiffness that the last tension gives
//! (Tournier et al., "Stable Constrained Dynamics", 2015). The system is banded, so the cost is
//! linear in the links.

use glam::{DMat3, DVec3};

/// Entries of a row of the system up to its diagonal: a joint couples only to its two neighbours.
const BAND: usize = 6;

/// What holds a joint besides its links: a force of `pull - weight * displacement`.
pub(super) struct Load {
    pub weight: DMat3,
    pub pull: DVec3,
}

/// Springs between joints of unit mass, in units where the time step is 1.
pub(super) struct Springs {
    pub rest_length: f64,
    pub stiffness: f64,
}

pub(super) fn outer(a: DVec3) -> DMat3 {
    DMat3::from_cols(a * a.x, a * a.y, a * a.z)
}

impl Springs {
    /// One Newton step: the displacement of each joint, zero for the pinned ends. Updates `tensions`.
    pub fn relax(&self, joints: &[DVec3], tensions: &mut [f64], load: impl Fn(usize) -> Load) -> Vec<DVec3> {
        let links: Vec<_> = (joints.array_windows().zip(&*tensions))
            .map(|(&[a, b], tension)| {
                let (along, length) = (b - a).normalize_and_length();
                let sideways = tension.abs() / self.rest_length;
                let stiffness = outer(along) * (self.stiffness - sideways) + DMat3::IDENTITY * sideways;
                (along, self.stiffness * (length - self.rest_length), stiffness)
            })
            .collect();

        let (mut rows, mut forces) =
            (Vec::with_capacity(3 * links.len()), Vec::with_capacity(3 * links.len()));
        for (joint, [before, after]) in (1..).zip(links.array_windows()) {
            let Load { weight, pull } = load(joint);
            let diagonal = weight + before.2 + after.2;
            forces.extend((pull + after.0 * after.1 - before.0 * before.1).to_array());
            for axis in 0..3 {
                let mut row = [0.0; BAND];
                row[2 - axis..5 - axis].copy_from_slice(&(-before.2.col(axis)).to_array());
                row[5 - axis..].copy_from_slice(&diagonal.col(axis).to_array()[..=axis]);
                rows.push(row);
            }
        }
        solve_banded(&mut rows, &mut forces);

        let inner = forces.as_chunks::<3>().0.iter().map(|&moved| DVec3::from(moved));
        let moves: Vec<_> = [DVec3::ZERO].into_iter().chain(inner).chain([DVec3::ZERO]).collect();
        for ((tension, (along, force, _)), [a, b]) in
            tensions.iter_mut().zip(&links).zip(moves.array_windows())
        {
            *tension = force + self.stiffness * along.dot(*b - *a);
        }
        moves
    }
}

/// Solves a positive definite system in place by Cholesky's method. Each row ends at its diagonal.
fn solve_banded(rows: &mut [[f64; BAND]], values: &mut [f64]) {
    const DIAGONAL: usize = BAND - 1;
    let first = |i: usize| DIAGONAL.saturating_sub(i);
    for i in 0..rows.len() {
        for k in first(i)..BAND {
            let above = rows[i + k - DIAGONAL];
            let rest = rows[i][k] - (first(i)..k).map(|j| rows[i][j] * above[j + DIAGONAL - k]).sum::<f64>();
            // Every joint has unit mass, so no true pivot is below 1.
            rows[i][k] = if k == DIAGONAL { rest.max(1.0).sqrt() } else { rest / above[DIAGONAL] };
        }
        let known: f64 = (first(i)..DIAGONAL).map(|k| rows[i][k] * values[i + k - DIAGONAL]).sum();
        values[i] = (values[i] - known) / rows[i][DIAGONAL];
    }
    for i in (0..rows.len()).rev() {
        values[i] /= rows[i][DIAGONAL];
        for k in first(i)..DIAGONAL {
            values[i + k - DIAGONAL] -= rows[i][k] * values[i];
        }
    }
}
