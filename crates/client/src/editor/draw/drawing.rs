//! A drawing under way: its points, its preview, and the clicks and keys that move it on.

use adit_mesher::structure::{Kind, Shape, Structure, StructureId};
use adit_sim::command::Add;
use glam::{DVec2, DVec3};

use super::aim::Aiming;
use super::attach::attached;
use super::options::Options;
use super::preview::{self, Preview};
use crate::editor::frame::Frame;
use crate::editor::joining::NODE_REACH;
use crate::editor::kinds::{Aim, Clicks, DrawTool, Footing, Next, editable};
use crate::editor::leg::Leg;
use crate::editor::marks::PLANNED;
use crate::editor::selection::Selection;
use crate::editor::snap::{Snap, moved};
use crate::editor::{adding, commit};
use crate::input::{Action, KeyCode};
use crate::ui::theme;

pub(in crate::editor) struct Drawing {
    pub tool: DrawTool,
    points: Vec<DVec3>,
    /// The laneways picked for a route, in any order.
    laneways: Vec<StructureId>,
    /// The tape has been let go of, and stays in view until the next click.
    is_laid_down: bool,
    preview: Preview,
}

impl Drawing {
    /// A route starts with the selected laneways.
    pub fn new(tool: DrawTool, frame: &Frame, selection: &Selection) -> Self {
        let selected =
            selection.structures(frame.scene()).filter(|_| tool.behaviour().clicks() == Clicks::Laneways);
        let laneways = selected
            .filter(|built| built.structure().kind() == Kind::Laneway)
            .map(|built| built.id().clone());
        Self {
            tool,
            points: Vec::new(),
            laneways: laneways.collect(),
            is_laid_down: false,
            preview: Preview::default(),
        }
    }

    pub fn is_begun(&self) -> bool {
        !self.points.is_empty() || !self.laneways.is_empty()
    }

    pub fn can_finish(&self) -> bool {
        self.points.len() > 1 || !self.laneways.is_empty()
    }

    pub fn clear(&mut self) {
        (self.points, self.laneways, self.is_laid_down) = Default::default();
    }

    /// Adds the leg that was typed.
    pub fn drive(&mut self, leg: Leg) {
        self.points.extend(self.points.last().map(|&last| moved(last, leg.offset())));
    }

    /// Acts on this frame's input, aiming at `pixel` if the cursor is in the world, and draws the preview.
    /// Gives what it has just made or changed.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        pixel: Option<DVec2>,
        is_clicked: bool,
        options: &mut Options,
        snap: Snap,
    ) -> Option<Selection> {
        let input = frame.input;
        self.laneways.retain(|id| frame.scene().get(id).is_some());
        self.follow_keys(frame, options);
        let next = match pixel {
            Some(pixel) => self.next(frame, pixel, options, snap),
            None => self.typed_leg(options),
        };
        if input.key_pressed(KeyCode::Enter) {
            if let Some(Next::Laneway(id)) = next.filter(|_| !self.is_begun()) {
                self.laneways.push(id);
            }
            return self.finish(frame, options);
        }
        if let Some(pixel) = pixel.filter(|_| is_clicked) {
            return self.click(frame, pixel, next, options);
        }
        self.show(frame, next.as_ref(), options);
        None
    }

    /// Builds what has been drawn. A refused drawing stays, to be mended.
    pub fn finish(&mut self, frame: &mut Frame, options: &Options) -> Option<Selection> {
        if !self.can_finish() {
            frame.notices.info(self.advice());
            return None;
        }
        if self.tool == DrawTool::Tape {
            self.is_laid_down = true;
            return None;
        }
        let shapes = self.shapes(frame, &self.points, &self.laneways, options);
        let warning = |shape| self.tool.behaviour().warning(shape, &frame.sight());
        let warning = shapes.iter().flatten().find_map(warning);
        let made = self.add(frame, shapes)?;
        if let Some(warning) = warning {
            frame.notices.info(warning);
        }
        Some(made)
    }

    /// What to do next.
    pub fn advice(&self) -> &'static str {
        self.tool.behaviour().advice()[usize::from(self.is_begun())]
    }

    fn follow_keys(&mut self, frame: &mut Frame, options: &mut Options) {
        let input = frame.input;
        if input.key_pressed(KeyCode::Backspace) || input.pressed(Action::Undo) {
            self.points.pop();
            self.laneways.pop();
            self.is_laid_down = false;
        }
        let steps = i32::from(input.repeated(Action::Grow)) - i32::from(input.repeated(Action::Shrink));
        if let Some(size) = (steps != 0).then(|| options.resize(self.tool, steps.into())).flatten() {
            frame.notices.info(size);
        }
        if input.pressed(Action::Turn) && self.tool.takes_points() {
            options.toggle_level(self.tool);
            let keeps_level = options.keeps_level(self.tool);
            frame.notices.info(if keeps_level {
                "Points keep their level"
            } else {
                "Points lie on what you click"
            });
        }
    }

    fn typed_leg(&self, options: &Options) -> Option<Next> {
        let last = self.points.last().filter(|_| self.tool.footing() == Footing::FloorLine)?;
        Some(Next::Point(Aim { point: moved(*last, options.drive.offset()), is_on_node: false }))
    }

    fn next(&self, frame: &Frame, pixel: DVec2, options: &Options, snap: Snap) -> Option<Next> {
        let (sight, tool) = (frame.sight(), self.tool);
        if self.points.is_empty() {
            let next = tool.behaviour().on_structure(&sight, pixel, &options.settings, snap);
            if next.is_some() || !tool.takes_points() {
                return next;
            }
        }
        // The drawing's own start closes a loop.
        let reach = NODE_REACH * frame.zoom();
        let is_near =
            |point: &&DVec3| frame.camera.project(**point).is_some_and(|shown| shown.distance(pixel) < reach);
        if let Some(&point) =
            self.points.first().filter(|_| self.points.len() > 2 && snap.to_nodes).filter(is_near)
        {
            return Some(Next::Point(Aim { point, is_on_node: true }));
        }
        let last = self.points.last().copied().filter(|_| !self.is_laid_down);
        Aiming { sight, pixel, tool, options, snap }
            .next(last, frame.input.modifiers().shift)
            .map(Next::Point)
    }

    fn click(
        &mut self,
        frame: &mut Frame,
        pixel: DVec2,
        next: Option<Next>,
        options: &mut Options,
    ) -> Option<Selection> {
        let Some(next) = next else {
            frame.notices.info(self.advice());
            return None;
        };
        if self.is_laid_down {
            self.clear();
        }
        match next {
            Next::Whole(shape) => self.add(frame, Ok(vec![*shape])),
            Next::Extended { structure, .. } => {
                let mut selection = Selection::default();
                selection.pick(&structure.id, editable(&structure.shape).parts().len() - 1);
                let result = commit::replace(frame.sim, vec![*structure]);
                frame.report(result).then_some(selection)
            }
            Next::Fan(structure) => {
                let selection = [structure.id.clone()].into_iter().collect();
                let result = commit::replace(frame.sim, vec![*structure]);
                frame.report(result).then_some(selection)
            }
            Next::Command { command, subject, .. } => {
                let result = commit::submit(frame.sim, *command);
                frame.report(result).then(|| subject.into_iter().collect())
            }
            Next::Laneway(id) if self.laneways.contains(&id) => self.finish(frame, options),
            Next::Laneway(id) => {
                self.laneways.push(id);
                None
            }
            Next::Point(Aim { point, .. }) => {
                let last = self.points.last().copied();
                let is_again = |last| {
                    last == point
                        || frame.camera.project(last).is_some_and(|shown| shown.distance(pixel) < 3.0)
                };
                if last.is_some_and(is_again) {
                    return self.finish(frame, options);
                }
                options.drive.heading = match last {
                    Some(last) => Leg::between(last, point).heading.round(),
                    None => (-frame.camera.yaw.to_degrees()).round().rem_euclid(360.0),
                };
                self.points.push(point);
                let is_pair = self.tool.behaviour().clicks() == Clicks::TwoPoints && self.points.len() == 2;
                let made = is_pair.then(|| self.finish(frame, options)).flatten();
                if is_pair {
                    self.points.pop();
                }
                made
            }
        }
    }

    fn add(&mut self, frame: &mut Frame, shapes: Result<Vec<Shape>, String>) -> Option<Selection> {
        let mut made = Selection::default();
        let result = shapes.and_then(|shapes| {
            let structures: Vec<_> =
                shapes.into_iter().map(|shape| Structure::new(Add::new_id(), shape)).collect();
            made.extend(structures.iter().map(|structure| structure.id.clone()));
            adding::add(frame.sim, structures)
        });
        frame.report(result).then(|| self.clear()).map(|()| made)
    }

    fn shapes(
        &self,
        frame: &Frame,
        points: &[DVec3],
        laneways: &[StructureId],
        options: &Options,
    ) -> Result<Vec<Shape>, String> {
        let (tool, settings) = (self.tool.behaviour(), &options.settings);
        if laneways.is_empty() {
            let points = if options.attaches { &tool.fitted(points, &frame.sight()) } else { points };
            let shapes = if points.len() > 1 { tool.through(points, settings) } else { Vec::new() };
            let attach = |shape: Shape| {
                options.attaches.then(|| attached(&shape, points, frame.scene())).flatten().unwrap_or(shape)
            };
            return Ok(shapes.into_iter().map(attach).collect());
        }
        let route =
            frame.scene().route_through(laneways).map_err(|error| commit::explain(error, frame.scene()))?;
        Ok(tool.along(route, settings))
    }

    fn show(&mut self, frame: &mut Frame, next: Option<&Next>, options: &Options) {
        let (mut points, mut laneways) = (self.points.clone(), self.laneways.clone());
        match next {
            Some(Next::Point(aim)) if !self.is_laid_down && points.last() != Some(&aim.point) => {
                points.push(aim.point)
            }
            Some(Next::Laneway(id)) => laneways.push(id.clone()),
            Some(Next::Whole(shape)) => return self.preview.show(frame, vec![(**shape).clone()]),
            Some(Next::Fan(structure)) => return preview::fan(frame, structure),
            Some(&Next::Command { at, .. }) => return frame.marks().ring(at),
            Some(Next::Extended { outlined, .. }) => {
                return frame.marks().outline(outlined, PLANNED.width(3.0));
            }
            Some(Next::Point(_)) | None => {}
        }

        let mut marks = frame.marks();
        preview::points(&mut marks, &points, self.tool == DrawTool::Tape);
        if let Some(Next::Point(aim)) = next {
            marks.dot(aim.point, theme::ACCENT);
            if aim.is_on_node {
                marks.ring(aim.point);
            }
        }
        let shapes = self.shapes(frame, &points, &laneways, options);
        preview::route(&mut frame.marks(), &laneways, shapes.as_ref().err());
        self.preview.show(frame, shapes.unwrap_or_default());
    }
}
