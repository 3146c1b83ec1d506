//! Finding where a laneway runs inside another, so that the two are one airway.

use super::floor::{Floors, Twin};

/// The cosine of the widest angle between two laneways that run together: about 11 degrees.
const PARALLEL: f64 = 0.98;
/// A shorter overlap is a joint, in metres.
const LEAST_LENGTH: f64 = 0.25;

pub(super) fn mark(floors: &mut Floors) {
    for guest in 0..floors.all.len() {
        let mut pieces = pieces(floors, guest);
        pieces.sort_by(|a, b| a.host.cmp(&b.host).then(a.ends[0].total_cmp(&b.ends[0])));
        let mut runs: Vec<Twin> = Vec::new();
        for piece in pieces {
            let reach = floors.all[guest].neighbourhood(piece.ends[0]) / 2.0;
            match runs.last_mut() {
                Some(run)
                    if run.host == piece.host
                        && piece.ends[0] - run.ends[1] < reach
                        && (piece.host_ends[0] - run.host_ends[1]).abs() < 2.0 * reach =>
                {
                    if piece.ends[1] > run.ends[1] {
                        run.ends[1] = piece.ends[1];
                        run.host_ends[1] = piece.host_ends[1];
                    }
                }
                _ => runs.push(piece),
            }
        }
        runs.sort_by(|a, b| a.ends[0].total_cmp(&b.ends[0]));
        let mut reached = 0.0;
        for mut run in runs {
            if run.ends[0] < reached {
                run.host_ends[0] = run.on_host(reached).distance;
                run.ends[0] = reached;
            }
            if (run.ends[1] - run.ends[0]).min((run.host_ends[1] - run.host_ends[0]).abs()) > LEAST_LENGTH {
                reached = run.ends[1];
                floors.all[guest].twins.push(run);
            }
        }
    }
}

/// The twins of a metre or less.
fn pieces(floors: &Floors, guest: usize) -> Vec<Twin> {
    let line = &floors.all[guest];
    let mut pieces = Vec::new();
    for segment in &line.segments {
        for (host, index, other) in floors.near(segment.line_bounds().grown(segment.radius())) {
            if host >= guest || segment.direction.dot(other.direction).abs() < PARALLEL {
                continue;
            }
            let [a, b] = other.ends.map(|end| segment.along(end).clamp(0.0, segment.length));
            let (start, length) = (a.min(b), (a - b).abs());
            let count = (length - 1e-6).ceil();
            for piece in 0..count as usize {
                let ends = [piece, piece + 1].map(|end| start + length * end as f64 / count);
                let middle = line.centre(segment.start + ends[0].midpoint(ends[1]));
                if floors.all[host].seat(index, middle, |_| 0.0).is_some() {
                    let on_host = |along| other.along(segment.point(along)).clamp(0.0, other.length);
                    let host_ends = ends.map(|along| other.start + on_host(along));
                    pieces.push(Twin { ends: ends.map(|along| segment.start + along), host, host_ends });
                }
            }
        }
    }
    pieces
}
