//! Newton's method on a network of branches, in the form of Todini and Pilati's gradient algorithm:
//! each step solves one sparse symmetric system for the pressures, and the flows follow.

use faer::linalg::solvers::Solve;
use faer::sparse::linalg::solvers::{Llt, SymbolicLlt};
use faer::sparse::{SparseColMat, Triplet};
use faer::{Col, Side};

use super::fan::FanLaw;

const MAX_STEPS: usize = 200;
/// The branch law and the balance of flow hold to this share of the largest pressure and flow.
const TOLERANCE: f64 = 1e-10;
/// In Pa per m³/s. A flatter branch would swamp its neighbours in the matrix.
const LEAST_SLOPE: f64 = 1e-7;

/// `p[from] - p[to] + fan = resistance Q |Q|`.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub from: usize,
    pub to: usize,
    /// To a flow from `from` to `to`, and to one the other way.
    pub resistance: [f64; 2],
    pub fan: Option<FanLaw>,
}

#[derive(Debug)]
pub(super) struct Solution {
    /// For each branch.
    pub flows: Vec<f64>,
    /// For each junction, relative to the lowest-numbered one that it is connected to.
    pub pressures: Vec<f64>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Failure {
    /// This branch's fixed flow cannot be balanced.
    DeadEnd {
        branch: usize,
    },
    Diverged,
}

/// Sets of junctions, each named by its lowest member.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Branch {
    pub fn new(from: usize, to: usize, resistance: [f64; 2]) -> Self {
        Self { from, to, resistance, fan: None }
    }

    pub fn add(&mut self, [forward, backward]: [f64; 2]) {
        self.resistance[0] += forward;
        self.resistance[1] += backward;
    }

    /// What its resistance takes at `flow`, in Pa.
    pub fn loss(&self, flow: f64) -> f64 {
        self.resistance_to(flow) * flow * flow.abs()
    }

    fn resistance_to(&self, flow: f64) -> f64 {
        self.resistance[usize::from(flow < 0.0)]
    }

    fn fixed_flow(&self) -> Option<f64> {
        self.fan.as_ref()?.fixed_flow()
    }

    /// The `p[from] - p[to]` that gives `flow`, and its slope.
    fn drop_at(&self, flow: f64) -> (f64, f64) {
        let (rise, slope) = self.fan.as_ref().map_or((0.0, 0.0), |fan| fan.rise(flow));
        (self.loss(flow) - rise, 2.0 * self.resistance_to(flow) * flow.abs() - slope)
    }
}

pub(super) fn solve(junctions: usize, branches: &[Branch]) -> Result<Solution, Failure> {
    let flows = branches.iter().map(|branch| branch.fixed_flow().unwrap_or(0.0)).collect();
    let solution = Solution { flows, pressures: vec![0.0; junctions] };
    let mut newton = Newton { branches, is_datum: datums(junctions, branches)?, symbolic: None, solution };
    for step in 0..MAX_STEPS {
        let pressure_scale = newton.pressure_scale();
        if newton.has_converged(pressure_scale) {
            let noise = 1e-9 * largest(newton.solution.flows.iter().copied()).max(1.0);
            newton.solution.flows.iter_mut().filter(|flow| flow.abs() < noise).for_each(|flow| *flow = 0.0);
            return Ok(newton.solution);
        }
        newton.step(pressure_scale, step == 0).ok_or(Failure::Diverged)?;
    }
    Err(Failure::Diverged)
}

/// Picks one junction of each connected part to stay at pressure 0. Branches of fixed flow connect
/// nothing, as they set no pressure; what they bring into a part, others must take out.
fn datums(junctions: usize, branches: &[Branch]) -> Result<Vec<bool>, Failure> {
    let mut parts = Sets::new(junctions);
    branches
        .iter()
        .filter(|branch| branch.fixed_flow().is_none())
        .for_each(|branch| parts.join(branch.from, branch.to));
    let fixed =
        || branches.iter().enumerate().filter_map(|(i, branch)| Some((i, branch, branch.fixed_flow()?)));
    let mut gains = vec![0.0; junctions];
    for (_, branch, flow) in fixed() {
        gains[parts.find(branch.from)] -= flow;
        gains[parts.find(branch.to)] += flow;
    }
    for (index, branch, flow) in fixed().filter(|(_, _, flow)| *flow != 0.0) {
        let ends = [parts.find(branch.from), parts.find(branch.to)];
        if ends[0] != ends[1] && ends.iter().any(|&part| gains[part].abs() > TOLERANCE * flow.abs()) {
            return Err(Failure::DeadEnd { branch: index });
        }
    }
    Ok((0..junctions).map(|junction| parts.find(junction) == junction).collect())
}

struct Newton<'a> {
    branches: &'a [Branch],
    is_datum: Vec<bool>,
    /// The pattern of the matrix is the same at every step.
    symbolic: Option<SymbolicLlt<usize>>,
    solution: Solution,
}

impl Newton<'_> {
    /// Leaves out branches of fixed flow: their fans overcome any loss, which reaches no junction.
    fn pressure_scale(&self) -> f64 {
        let free = self.branches.iter().zip(&self.solution.flows).filter(|(b, _)| b.fixed_flow().is_none());
        let terms = free.flat_map(|(branch, &flow)| {
            [branch.loss(flow), branch.fan.as_ref().map_or(0.0, |fan| fan.rise(flow).0)]
        });
        largest(terms).max(1e-3)
    }

    /// By how much `flow` misses the branch law. A fan of fixed flow makes up any difference.
    fn excess(&self, branch: &Branch, flow: f64) -> f64 {
        let across = self.solution.pressures[branch.from] - self.solution.pressures[branch.to];
        if branch.fixed_flow().is_some() { 0.0 } else { branch.drop_at(flow).0 - across }
    }

    /// The net inflow at each junction.
    fn gains(&self, flows: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut gains = vec![0.0; self.is_datum.len()];
        for (branch, flow) in self.branches.iter().zip(flows) {
            gains[branch.from] -= flow;
            gains[branch.to] += flow;
        }
        gains
    }

    fn has_converged(&self, pressure_scale: f64) -> bool {
        let flows = || self.solution.flows.iter().copied();
        let flow_scale = largest(flows()).max(1.0);
        let obeys_law = |(branch, flow)| self.excess(branch, flow).abs() <= TOLERANCE * pressure_scale;
        pressure_scale.is_finite()
            && self.branches.iter().zip(flows()).all(obeys_law)
            && self.gains(flows()).iter().all(|gain| gain.abs() <= 10.0 * TOLERANCE * flow_scale)
    }

    fn step(&mut self, pressure_scale: f64, is_first: bool) -> Option<()> {
        // The law is flat at zero flow, so the slope is taken at no less than the flow of a small
        // pressure. From rest, the whole pressure gives a first guess of the right size.
        let floor_pressure = pressure_scale * if is_first { 1.0 } else { 1e-12 };
        let conductance = |(branch, &flow): (&Branch, &f64)| {
            let floor = (2.0 * (branch.resistance[0].max(branch.resistance[1]) * floor_pressure).sqrt())
                .max(LEAST_SLOPE);
            let friction_only = branch.resistance_to(flow) * flow.abs();
            let slope = branch.drop_at(flow).1.max(0.1 * friction_only).max(floor);
            if branch.fixed_flow().is_some() { 0.0 } else { 1.0 / slope }
        };
        let conductances: Vec<_> = self.branches.iter().zip(&self.solution.flows).map(conductance).collect();
        let rows = || self.branches.iter().zip(&self.solution.flows).zip(&conductances);
        let mut changes: Vec<_> = rows().map(|((branch, &flow), c)| -c * self.excess(branch, flow)).collect();
        let gains = self.gains(self.solution.flows.iter().zip(&changes).map(|(flow, change)| flow + change));

        let rises = self.solve_pressures(&conductances, &gains)?;
        for ((change, branch), conductance) in changes.iter_mut().zip(self.branches).zip(&conductances) {
            *change += conductance * (rises[branch.from] - rises[branch.to]);
        }
        self.solution.pressures.iter_mut().zip(rises.iter()).for_each(|(pressure, rise)| *pressure += rise);
        let share = if is_first { 1.0 } else { self.best_share(&changes) };
        self.solution.flows.iter_mut().zip(changes).for_each(|(flow, change)| *flow += share * change);
        self.solution.flows.iter().all(|flow| flow.is_finite()).then_some(())
    }

    /// The rises of pressure that drain `gains` through the branches.
    fn solve_pressures(&mut self, conductances: &[f64], gains: &[f64]) -> Option<Col<f64>> {
        let size = gains.len();
        let is_free = |junction: usize| !self.is_datum[junction];
        let mut entries: Vec<_> =
            (0..size).filter(|&j| !is_free(j)).map(|j| Triplet::new(j, j, 1.0)).collect();
        for (branch, &conductance) in self.branches.iter().zip(conductances).filter(|(b, _)| b.from != b.to) {
            let (low, high) = (branch.from.min(branch.to), branch.from.max(branch.to));
            entries.extend(
                [low, high].into_iter().filter(|&j| is_free(j)).map(|j| Triplet::new(j, j, conductance)),
            );
            if is_free(low) && is_free(high) {
                entries.push(Triplet::new(high, low, -conductance));
            }
        }
        let right_side = Col::from_fn(size, |j| if is_free(j) { gains[j] } else { 0.0 });
        let matrix = SparseColMat::try_new_from_triplets(size, size, &entries).ok()?;
        if self.symbolic.is_none() {
            self.symbolic = SymbolicLlt::try_new(matrix.symbolic(), Side::Lower).ok();
        }
        Some(
            Llt::try_new_with_symbolic(self.symbolic.clone()?, matrix.as_ref(), Side::Lower)
                .ok()?
                .solve(right_side),
        )
    }

    /// The solution minimises the integral of the branch laws. A step that overshoots the minimum along
    /// its own line by far is cut back to about there.
    fn best_share(&self, changes: &[f64]) -> f64 {
        let gradient = |share: f64| -> f64 {
            let rows = self.branches.iter().zip(&self.solution.flows).zip(changes);
            rows.map(|((branch, flow), change)| change * self.excess(branch, flow + share * change)).sum()
        };
        let allowed = -0.5 * gradient(0.0);
        let mut shares = std::iter::successors(Some(1.0), |share| Some(share / 2.0)).take(40);
        shares.find(|&share| allowed <= 0.0 || gradient(share) <= allowed).unwrap_or(1.0)
    }
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |largest, value| largest.max(value.abs()))
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::{Fan, FanState};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const JUNCTIONS: usize = 24;

    fn branch() -> impl Strategy<Value = Branch> {
        let stalling = |p: f64| Fan::Curve(vec![[0.0, 0.8 * p], [15.0, p], [40.0, 0.7 * p], [60.0, 0.1 * p]]);
        let fan = prop_oneof![
            16 => Just(None),
            1 => (-500.0..5000.0).prop_map(|p| Some(Fan::Pressure(p))),
            1 => (100.0..3000.0).prop_map(move |p| Some(stalling(p))),
            1 => (0.0..80.0).prop_map(|q| Some(Fan::Flow(q))),
        ];
        let state = prop_oneof![Just(FanState::On), Just(FanState::Reversed)];
        (0..JUNCTIONS, 0..JUNCTIONS, -4.0..3.0, 0.5..2.0, fan, state).prop_map(
            |(from, to, exponent, skew, fan, state)| Branch {
                from,
                to,
                resistance: [1.0, skew].map(|factor| factor * 10f64.powf(exponent)),
                fan: FanLaw::new(fan.as_ref(), state, 1.2),
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

        /// Every drop is the difference of two junction pressures, so they sum to zero round every loop.
        #[test]
        fn flow_balances_and_every_loop_closes(mut branches in vec(branch(), 1..70)) {
            let Solution { flows, pressures } = loop {
                match solve(JUNCTIONS, &branches) {
                    Err(Failure::DeadEnd { branch }) => branches[branch].fan = None,
                    outcome => break outcome.unwrap(),
                }
            };
            let mut gains = [0.0; JUNCTIONS];
            let scale = largest(pressures.iter().copied()).max(1e3) / 1e3;
            for (branch, flow) in branches.iter().zip(flows) {
                gains[branch.from] -= flow;
                gains[branch.to] += flow;
                if let Some(fixed) = branch.fixed_flow() {
                    prop_assert_eq!(flow, fixed);
                    continue;
                }
                let rise = branch.fan.as_ref().map_or(0.0, |fan| fan.rise(flow).0);
                let miss = pressures[branch.from] - pressures[branch.to] + rise - branch.loss(flow);
                prop_assert!(miss.abs() < 1e-6 * scale, "{branch:?} misses by {miss} Pa");
            }
            prop_assert!(gains.iter().all(|gain: &f64| gain.abs() < 1e-6), "{gains:?}");
        }
    }

    #[test]
    fn a_fan_in_a_loop_without_resistance_has_no_answer() {
        let fan = FanLaw::new(Some(&Fan::Pressure(100.0)), FanState::On, 1.2);
        let short_circuit = Branch { fan, ..Branch::new(0, 0, [0.0; 2]) };
        assert_eq!(solve(1, &[short_circuit]).unwrap_err(), Failure::Diverged);
    }
}
