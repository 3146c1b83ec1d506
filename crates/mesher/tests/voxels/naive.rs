//! A mesher that looks at one face at a time, to hold the real one against.

use std::sync::LazyLock;

use adit_mesher::adit_world::{BlockId, CellBox, Opacity, Registry, Shape, blocks};
use adit_mesher::glam::{IVec3, UVec3};
use adit_mesher::{BlockTable, ChunkMesh, Face, Pass};

/// One face of one cell.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitFace {
    cell: [i32; 3],
    face: Face,
    block: BlockId,
    pass: Pass,
    /// At the four corners, in the order of their coordinates.
    occlusion: [u8; 4],
}

/// What the ids mean.
#[derive(Clone, Copy, Debug)]
pub enum Blocks {
    /// All but 0 is opaque.
    Plain,
    BuiltIn,
    /// The built-in blocks, where one kind of leaves has inner faces.
    Leafy,
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::new);

impl Blocks {
    pub fn table(self) -> BlockTable {
        match self {
            Self::Plain => BlockTable::default(),
            Self::BuiltIn => BlockTable::from_registry(&REGISTRY),
            Self::Leafy => Self::BuiltIn.table().with_inner_faces(Pass::CutOut, &[blocks::LEAVES]),
        }
    }
}

/// The faces of the cells in `area`.
pub fn faces(area: CellBox, block: impl Fn(IVec3) -> BlockId, kinds: Blocks, shaded: bool) -> Vec<UnitFace> {
    let registry = (!matches!(kinds, Blocks::Plain)).then(|| &*REGISTRY);
    let pass = |id: BlockId| match registry.map(|registry| registry.block(id)) {
        None => (id != 0).then_some(Pass::Opaque),
        Some(block) if !matches!(block.shape(), Shape::Cube | Shape::Liquid) => None,
        Some(block) if block.opacity() == Opacity::CutOut => Some(Pass::CutOut),
        Some(block) if block.opacity() == Opacity::SeeThrough => Some(Pass::SeeThrough),
        Some(_) => Some(Pass::Opaque),
    };
    let opaque = |cell| pass(block(cell)) == Some(Pass::Opaque);
    let is_leafy = |id| matches!(kinds, Blocks::Leafy) && id == blocks::LEAVES;
    let grouped = |a, b| {
        let is_same = registry.is_some_and(|all| all.block(a).cull_group() == all.block(b).cull_group());
        is_same && !is_leafy(a) && !is_leafy(b)
    };

    let mut faces = Vec::new();
    for cell in area.cells() {
        let own = block(cell);
        let Some(own_pass) = pass(own) else { continue };
        for face in Face::ALL {
            let front = cell + face.normal();
            if opaque(front) || pass(block(front)).is_some() && grouped(own, block(front)) {
                continue;
            }
            let [major, minor] =
                [[IVec3::Y, IVec3::Z], [IVec3::X, IVec3::Z], [IVec3::X, IVec3::Y]][face.axis()];
            let corner = |a: IVec3, b: IVec3| match [a, b, a + b].map(|step| shaded && opaque(front + step)) {
                [true, true, _] => 3,
                touching => touching.into_iter().map(u8::from).sum(),
            };
            let occlusion =
                [corner(-major, -minor), corner(-major, minor), corner(major, -minor), corner(major, minor)];
            faces.push(UnitFace { cell: cell.to_array(), face, block: own, pass: own_pass, occlusion });
        }
    }
    faces.sort_unstable();
    faces
}

/// Cuts quads back into faces, each with the pass of its group and the shading of its quad.
pub fn covered<'a>(chunks: impl IntoIterator<Item = (UVec3, &'a ChunkMesh)>) -> Vec<UnitFace> {
    let mut faces = Vec::new();
    for (origin, mesh) in chunks {
        let mut next = 0;
        for (pass, face) in Pass::ALL.iter().flat_map(|&pass| Face::ALL.map(|face| (pass, face))) {
            let range = mesh.range(pass, face);
            assert_eq!(std::mem::replace(&mut next, range.end), range.start);
            for quad in &mesh.quads()[range] {
                assert_eq!(quad.face(), face);
                let mut corners: Vec<_> =
                    quad.corners().map(|at| at.to_array()).into_iter().zip(quad.occlusion()).collect();
                corners.sort_unstable();
                let occlusion = std::array::from_fn(|i| corners[i].1);
                for step in cells(quad.extent().as_ivec3()) {
                    let cell = ((origin + quad.cell()).as_ivec3() + step).to_array();
                    faces.push(UnitFace { cell, face, block: quad.block(), pass, occlusion });
                }
            }
        }
        assert_eq!(next, mesh.quads().len());
    }
    faces.sort_unstable();
    faces
}

/// The cells from the origin to `size`, in the order of an array.
pub fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.y)
        .flat_map(move |y| (0..size.z).flat_map(move |z| (0..size.x).map(move |x| IVec3::new(x, y, z))))
}
