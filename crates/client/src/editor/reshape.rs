//! What moving a handle does to the structures.

use std::collections::{BTreeMap, BTreeSet};

use adit_mesher::structure::{Kind, Scene, Structure, StructureId};
use glam::DVec3;

use super::handle::{Grip, Handle, Role};
use super::kinds::{editable, editable_mut};
use super::selection::Selection;
use super::snap::{moved, tidy};

/// The structures that a handle changes, as they were when it was grabbed.
#[derive(Clone, Debug)]
pub(super) struct Reshape {
    subjects: Vec<(Structure, Motion)>,
}

#[derive(Clone, Debug)]
enum Motion {
    Whole,
    Parts(BTreeSet<usize>),
    /// A new node with this number, which starts at this point.
    Insert(usize, DVec3),
    /// The handle with this number goes along this unit vector.
    Slide(usize, DVec3),
    Own(Role),
}

impl Reshape {
    pub fn new(handle: &Handle, selection: &Selection, scene: &Scene) -> Self {
        let picked = || selection.picked().map(|(id, parts)| (id.clone(), parts.clone())).collect();
        let motions = match &handle.grip {
            Grip::On(id, Role::Part(part)) if selection.is_picked(id, *part) => {
                with_junctions(picked(), scene)
            }
            Grip::On(id, Role::Part(part)) => with_junctions([(id.clone(), [*part].into())].into(), scene),
            Grip::On(id, Role::Insert(index)) => {
                vec![(id.clone(), Motion::Insert(*index, handle.at.map(tidy)))]
            }
            Grip::On(id, Role::Slide(index)) => {
                vec![(id.clone(), Motion::Slide(*index, handle.guide.rails()[0].direction))]
            }
            Grip::On(id, role) => vec![(id.clone(), Motion::Own(*role))],
            _ if selection.has_picked() => with_junctions(picked(), scene),
            _ => selection.ids().map(|id| (id.clone(), Motion::Whole)).collect(),
        };
        let subject = |(id, motion): (StructureId, _)| Some((scene.get(&id)?.standing(), motion));
        Self { subjects: motions.into_iter().filter_map(subject).collect() }
    }

    pub fn originals(&self) -> impl Iterator<Item = &Structure> {
        self.subjects.iter().map(|(structure, _)| structure)
    }

    /// The kind of structure whose single point the handle moves, so that it can join another's node.
    pub fn joins_as(&self) -> Option<Kind> {
        let is_point = |(structure, motion): &(Structure, Motion)| match motion {
            Motion::Parts(parts) => parts.len() == 1 && !editable(&structure.shape).has_inner_parts(),
            Motion::Insert(..) | Motion::Own(Role::End(_) | Role::Foot(_) | Role::WallEdge(_)) => true,
            Motion::Whole | Motion::Slide(..) | Motion::Own(_) => false,
        };
        self.subjects
            .first()
            .filter(|_| self.subjects.iter().all(is_point))
            .map(|(structure, _)| structure.kind())
    }

    /// The structures with the handle `offset` from where it was grabbed.
    pub fn at(&self, offset: DVec3) -> Vec<Structure> {
        let reshape = |(structure, motion): &(Structure, Motion)| {
            let mut structure = structure.clone();
            let shape = &mut structure.shape;
            match motion {
                Motion::Insert(index, point) => {
                    editable_mut(shape).insert_node(*index, moved(*point, offset))
                }
                _ if offset == DVec3::ZERO => {}
                Motion::Whole => {
                    shape.points_mut().into_iter().for_each(|point| *point = moved(*point, offset))
                }
                Motion::Parts(indices) => editable_mut(shape).move_parts(indices, offset),
                Motion::Slide(index, direction) => editable_mut(shape).slide(*index, offset.dot(*direction)),
                Motion::Own(role) => editable_mut(shape).pull(*role, offset),
            }
            structure
        };
        self.subjects.iter().map(reshape).collect()
    }
}

/// Adds the parts of other structures that are joined to the moving ones.
fn with_junctions(
    mut moving: BTreeMap<StructureId, BTreeSet<usize>>,
    scene: &Scene,
) -> Vec<(StructureId, Motion)> {
    for (id, nodes) in moving.clone() {
        let Some(built) = scene.get(&id) else { continue };
        for node in nodes {
            for (other, part) in editable(&built.structure().shape).joined_parts(node, built, scene) {
                moving.entry(other).or_default().insert(part);
            }
        }
    }
    moving.into_iter().map(|(id, parts)| (id, Motion::Parts(parts))).collect()
}

#[cfg(test)]
mod tests {
    use adit_mesher::structure::{Cylinder, Laneway, LanewayNode, Opening, Shape, Wall};
    use glam::dvec3;

    use super::*;
    use crate::editor::handle::{Edge, Guide};

    fn pulled(structures: &[Structure], role: Role, offset: DVec3) -> Vec<Shape> {
        let scene = Scene::from_structures(structures.to_vec()).unwrap();
        let grip = Grip::On(structures[0].id.clone(), role);
        let handle = Handle { grip, at: DVec3::ZERO, guide: Guide::level(DVec3::ZERO) };
        let reshape = Reshape::new(&handle, &Selection::default(), &scene);
        assert!(reshape.at(DVec3::ZERO).iter().eq(reshape.originals()));
        reshape.at(offset).into_iter().map(|structure| structure.shape).collect()
    }

    #[test]
    fn a_cylinder_end_slides_along_the_axis_and_never_passes_the_other() {
        let pipe = |start: DVec3, end: DVec3| Shape::from(Cylinder::new(start, end, 0.2));
        let (start, end) = (DVec3::ZERO, dvec3(3.0, 4.0, 0.0));
        let subject = [Structure::new("pipe", pipe(start, end))];
        assert_eq!(pulled(&subject, Role::End(1), dvec3(3.0, 4.0, 7.0)), [pipe(start, end * 2.0)]);
        assert_eq!(pulled(&subject, Role::End(1), end * -3.0), [pipe(start, dvec3(0.03, 0.04, 0.0))]);
        assert_eq!(pulled(&subject, Role::End(0), -end), [pipe(-end, end)]);
    }

    #[test]
    fn openings_stay_where_they_are_when_the_wall_grows_round_them() {
        let mut wall = Wall::new(DVec3::ZERO);
        wall.yaw = 90.0;
        wall.openings = vec![Opening::new(1.0, 2.0, 0.0, 2.0), Opening::new(5.0, 7.0, 1.0, 2.5)];
        let subject = [Structure::new("wall", wall)];
        let after = |role, offset| pulled(&subject, role, offset)[0].as_wall().unwrap().clone();

        let longer = after(Role::WallEdge(Edge::Left), DVec3::Z * 2.0);
        assert_eq!((longer.origin, longer.length), (DVec3::Z * 2.0, 12.0));
        assert_eq!(longer.openings, [Opening::new(3.0, 4.0, 0.0, 2.0), Opening::new(7.0, 9.0, 1.0, 2.5)]);
        let deeper = after(Role::WallEdge(Edge::Bottom), DVec3::NEG_Y);
        assert_eq!((deeper.origin, deeper.height), (DVec3::NEG_Y, 5.0));
        assert_eq!(deeper.openings, [Opening::new(1.0, 2.0, 0.0, 2.0), Opening::new(5.0, 7.0, 2.0, 3.5)]);

        assert_eq!(after(Role::OpeningEdge(1, Edge::Left), DVec3::Z * -9.0).openings[1].left, 6.95);
        let swung = after(Role::Foot(1), dvec3(6.0, 0.0, 10.0));
        assert_eq!((swung.origin, swung.yaw, swung.length), (DVec3::ZERO, 0.0, 6.0));
    }

    #[test]
    fn a_junction_moves_as_one() {
        let laneway = |points: [DVec3; 2]| Laneway::new(points.map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0)));
        let [a, b, c] = [DVec3::ZERO, DVec3::X * 20.0, dvec3(20.0, 0.0, 20.0)];
        let mine =
            [("a", [a, b]), ("b", [c, b]), ("c", [a, c])].map(|(id, ends)| Structure::new(id, laneway(ends)));
        let moved = b + DVec3::X;
        assert_eq!(
            pulled(&mine, Role::Part(1), DVec3::X),
            [laneway([a, moved]).into(), laneway([c, moved]).into()]
        );
    }
}
