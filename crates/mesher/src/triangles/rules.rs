//! Where in a quad each number of its four vertices comes from.

use std::sync::LazyLock;

use crate::{Face, Quad};

/// The numbers of four quads' corners fill whole vectors of any width, and then repeat.
pub(super) const PERIOD: usize = 48;

/// The first words of a list that repeats.
#[repr(align(64))]
pub(super) struct Repeated<T>(pub [T; PERIOD]);

/// Numbers that are each `(word & mask) * scale + constant`: five bits of a word, or nothing, plus 0 or 1.
pub(super) struct Fields {
    pub masks: Repeated<u32>,
    /// Multiplying stands in for a shift of each lane by its own amount, which SSE2 lacks.
    pub scales: Repeated<f32>,
    pub constants: Repeated<f32>,
}

impl Fields {
    /// `field` gives for each number the shift of its bits, if it has any, and its constant.
    fn new(field: impl Fn(usize) -> (Option<u32>, u32)) -> Self {
        let fields: [_; PERIOD] = std::array::from_fn(field);
        Self {
            masks: Repeated(fields.map(|(shift, _)| shift.map_or(0, |shift| 31 << shift))),
            scales: Repeated(fields.map(|(shift, _)| 1.0 / (1 << shift.unwrap_or(0)) as f32)),
            constants: Repeated(fields.map(|(_, constant)| constant as f32)),
        }
    }
}

/// How the vertices of the quads of one direction are made.
pub(super) struct Rule {
    /// Their word has the lowest cell, and in place of the extent the highest.
    pub positions: Fields,
    /// Their word is the geometry.
    pub uvs: Fields,
    pub normals: Repeated<f32>,
}

impl Rule {
    fn new(face: Face) -> Self {
        const SHIFT: [u32; 3] = [0, 10, 5];
        let corners = Quad { geometry: 0, look: Quad::bare_look(face) }.corners();
        let positions = Fields::new(|number| {
            let is_high = corners[number / 3 % 4][number % 3];
            (Some(SHIFT[number % 3] + is_high * Quad::EXTENT_SHIFT), is_high)
        });
        let uvs = Fields::new(|number| {
            // (0, height), (width, height), (width, 0) and (0, 0).
            let is_zero = [true, false, false, false, false, true, true, true][number % 8];
            let axis = face.tangents()[number % 2].abs().max_position();
            if is_zero { (None, 0) } else { (Some(SHIFT[axis] + Quad::EXTENT_SHIFT), 1) }
        });
        let normals = Repeated(std::array::from_fn(|number| face.normal().as_vec3()[number % 3]));
        Self { positions, uvs, normals }
    }
}

/// By face.
pub(super) static RULES: LazyLock<[Rule; 6]> = LazyLock::new(|| Face::ALL.map(Rule::new));
