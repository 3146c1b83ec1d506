//! The convex outline of points in a plane.

use glam::DVec2;

/// The items on the convex hull of their places, counter-clockwise (Andrew's monotone chain).
pub(super) fn convex_outline<T: Copy>(items: &mut [T], place: impl Fn(&T) -> DVec2) -> Vec<T> {
    items.sort_unstable_by(|a, b| {
        let (a, b) = (place(a), place(b));
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });
    let mut outline = Vec::new();
    let mut add_chain = |items: &mut dyn Iterator<Item = &T>| {
        let start = outline.len();
        for item in items {
            while let [.., a, b] = &outline[start..]
                && (place(b) - place(a)).perp_dot(place(item) - place(a)) <= 0.0
            {
                outline.pop();
            }
            outline.push(*item);
        }
        outline.pop();
    };
    add_chain(&mut items.iter());
    add_chain(&mut items.iter().rev());
    outline
}
