//! Fills the holes in a grid of heights, in time linear in its size.
//!
//! The grid is halved until no hole is left. On the way back each hole takes the coarser grid's
//! value and is then smoothed against its neighbours: the pull-push method of Gortler et al., "The Lumigraph".

const SMOOTHING_PASSES: usize = 6;

/// Replaces every NaN in `heights`, which has rows of `width` and at least one number.
pub(super) fn fill(heights: &mut [f32], width: usize) {
    let is_void: Vec<bool> = heights.iter().map(|height| height.is_nan()).collect();
    if !is_void.contains(&true) {
        return;
    }
    let voids = || is_void.iter().enumerate().filter(|(_, is_void)| **is_void).map(|(index, _)| index);
    let coarse_width = width.div_ceil(2);
    let mut coarse = halve(heights, width);
    fill(&mut coarse, coarse_width);
    for index in voids() {
        heights[index] = coarse[index % width / 2 + coarse_width * (index / width / 2)];
    }
    for _ in 0..SMOOTHING_PASSES {
        for index in voids() {
            let x = index % width;
            let neighbours = [
                (x > 0).then(|| index - 1),
                (x + 1 < width).then_some(index + 1),
                index.checked_sub(width),
                Some(index + width).filter(|&below| below < heights.len()),
            ];
            heights[index] = mean(neighbours.into_iter().flatten().map(|neighbour| heights[neighbour]));
        }
    }
}

/// The mean of the known heights in each square of four.
fn halve(heights: &[f32], width: usize) -> Vec<f32> {
    let squares = heights.chunks(2 * width).flat_map(|rows| (0..width).step_by(2).map(move |x| (rows, x)));
    squares
        .map(|(rows, x)| {
            let square = rows.chunks(width).flat_map(|row| &row[x..width.min(x + 2)]);
            mean(square.copied().filter(|height| !height.is_nan()))
        })
        .collect()
}

/// NaN if there are no values.
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
