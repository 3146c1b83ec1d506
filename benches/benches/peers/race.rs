//! Timing every contender on every scene.

use adit_benches::timing::microseconds;

use crate::contenders::{Contender, Input};

/// Gives microseconds as `[scene][contender][round]`.
///
/// A processor learns the branches of a scene that it meets twice running, which flatters branchy
/// code. So each round takes the scenes and contenders in a new order, and a contender warms up on
/// `warm_up` just before it is timed.
pub fn race(
    contenders: &mut [Contender],
    inputs: &[Input],
    warm_up: &Input,
    rounds: u32,
) -> Vec<Vec<Vec<f64>>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut shuffled = |count: usize| {
        let mut order: Vec<usize> = (0..count).collect();
        random.shuffle(&mut order);
        order
    };
    let mut times = vec![vec![Vec::new(); contenders.len()]; inputs.len()];
    for _ in 0..rounds {
        for scene in shuffled(inputs.len()) {
            for number in shuffled(contenders.len()) {
                let contender = &mut contenders[number];
                contender.mesh(warm_up, None);
                contender.touch(&inputs[scene]);
                times[scene][number].push(microseconds(|| contender.mesh(&inputs[scene], None)));
            }
        }
    }
    times
}
