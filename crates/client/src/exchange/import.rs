//! Reads any file into something that can be previewed, and placed as one undo step.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use adit_formats::{Centrelines, dxf, json, schem, survey, vox};
use adit_mesher::structure::{Bounds, Scene, Structure, StructureId};
use adit_sim::command::{Add, Batch, Paste, Place};
use adit_sim::{Blueprint, Command};
use adit_world::{Block, CellBox, Model, Placement};
use anyhow::{Context, Result, bail, ensure};
use glam::IVec3;

use super::duplicates::Paths;
use super::machines::CartsAndSeeps;
use super::{
    Duplicates, ImportChoices, LineKind, Repeated, blueprint, counted, extension, is_heightmap, read_file,
};

/// The kinds of file that hold centrelines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineFile {
    Drawing,
    Table,
}

impl LineFile {
    pub fn of(path: &Path) -> Option<Self> {
        match &*extension(path) {
            "dxf" | "dwg" => Some(Self::Drawing),
            "csv" | "tsv" | "txt" => Some(Self::Table),
            _ => None,
        }
    }
}

/// A file that has been read. It displays as a few words that say what it holds.
pub(crate) struct Import {
    content: Content,
    /// Those of a `.json` file.
    machines: CartsAndSeeps,
    warnings: Vec<String>,
}

enum Content {
    Voxels { model: Arc<Model>, cells: u64, bounds: CellBox, blueprint: Option<Arc<Blueprint>> },
    Structures { structures: Vec<Structure>, source: Option<Source> },
}

/// The centrelines that structures were made from, and how.
struct Source {
    lines: Centrelines,
    kind: LineKind,
    radius: Option<f64>,
    /// For lines that have none.
    name: String,
}

impl Source {
    fn structures(&self) -> Vec<Structure> {
        let mut structures = match self.kind {
            LineKind::Laneway => self.lines.laneways(Add::new_id),
            LineKind::Duct => self.lines.ducts(self.radius, Add::new_id),
        };
        number_names(&mut structures, &self.name);
        structures
    }
}

/// Centrelines as the file had them.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Surveyed {
    segments: usize,
    length: f64,
}

impl Import {
    /// The format follows the extension. Large files take seconds, so the game calls this off its thread.
    /// An error may hold an [`adit_formats::Error`] that says which choice would settle it.
    pub fn read(path: &Path, choices: &ImportChoices) -> Result<Self> {
        Self::read_unnamed(path, choices).with_context(|| path.display().to_string())
    }

    fn read_unnamed(path: &Path, choices: &ImportChoices) -> Result<Self> {
        let file = || read_file(path);
        if let Some(kind) = LineFile::of(path) {
            let read = if kind == LineFile::Drawing { dxf::read } else { survey::read };
            return Ok(Self::from_lines(read(&file()?, &choices.centreline_options())?, path, choices));
        }
        Ok(match &*extension(path) {
            "vox" => {
                let (model, warnings) = vox::read_with_warnings(&file()?)?;
                Self { warnings, ..Self::from_model(model)? }
            }
            "schem" | "schematic" | "litematic" => Self::from_model(schem::read(&file()?)?)?,
            blueprint::EXTENSION => Self::from_blueprint(blueprint::read(path)?),
            "json" => {
                let (structures, machines) = json::read_with_machines(&file()?)?;
                Self::from_structures(structures, machines.unwrap_or_default(), choices.new_ids)?
            }
            _ if is_heightmap(path) => {
                bail!("a heightmap makes a new world: adit new WORLD --heightmap FILE")
            }
            _ => {
                bail!(
                    "only .blueprint, .vox, .schem, .litematic, .schematic, .dxf, .csv and .json files can be imported"
                )
            }
        })
    }

    fn from_model(mut model: Model) -> Result<Self> {
        let bounds = model.bounds().context("there is nothing but air")?;
        model.set_frame(bounds);
        let warnings = Vec::from_iter(waterlogged(&model));
        let content =
            Content::Voxels { cells: model.cell_count(), model: model.into(), bounds, blueprint: None };
        Ok(Self { content, machines: CartsAndSeeps::default(), warnings })
    }

    fn from_blueprint(blueprint: Blueprint) -> Self {
        let (model, bounds) = (Arc::clone(blueprint.model()), blueprint.cells());
        let content =
            Content::Voxels { cells: model.cell_count(), model, bounds, blueprint: Some(blueprint.into()) };
        Self { content, machines: CartsAndSeeps::default(), warnings: Vec::new() }
    }

    fn from_lines(lines: Centrelines, path: &Path, choices: &ImportChoices) -> Self {
        let warnings = lines.warnings().into();
        let source = Source {
            lines,
            kind: choices.kind.unwrap_or(LineKind::Laneway),
            radius: choices.radius,
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        };
        Self {
            content: Content::Structures { structures: source.structures(), source: Some(source) },
            machines: CartsAndSeeps::default(),
            warnings,
        }
    }

    fn from_structures(
        mut structures: Vec<Structure>,
        mut machines: CartsAndSeeps,
        new_ids: bool,
    ) -> Result<Self> {
        ensure!(!structures.is_empty() || !machines.seeps.is_empty(), "the file holds no structures");
        if new_ids {
            renew_ids(&mut structures, &mut machines);
        }
        Ok(Self { content: Content::Structures { structures, source: None }, machines, warnings: Vec::new() })
    }

    /// Deals with the centrelines that `scene` has already, once they are moved by `at`.
    /// Without a choice, the error is [`Repeated`] and nothing changes.
    pub fn settle_duplicates(&mut self, scene: &Scene, at: IVec3, choice: Option<Duplicates>) -> Result<()> {
        let Content::Structures { structures, source: Some(source) } = &mut self.content else {
            return Ok(());
        };
        if choice == Some(Duplicates::Keep) {
            return Ok(());
        }
        let kind = structures[0].kind();
        let (paths, mut new) = (Paths::of(scene, kind), source.lines.clone());
        let is_new = |ends: [_; 2]| !paths.cover(ends.map(|end| at.as_dvec3() + end));
        let metres = new.retain_steps(source.kind == LineKind::Laneway, is_new);
        if metres == 0.0 {
            return Ok(());
        }
        let repeated = Repeated { kind, metres: (new.segment_count() > 0).then_some(metres) };
        ensure!(choice.is_some(), repeated);
        ensure!(repeated.metres.is_some(), "{repeated}, so there is nothing new");
        self.warnings.push(format!("{repeated}, and was skipped"));
        source.lines = new;
        *structures = source.structures();
        Ok(())
    }

    /// Its voxels, if it is a voxel file. The model's frame is the tight box around them.
    pub fn model(&self) -> Option<&Arc<Model>> {
        if let Content::Voxels { model, .. } = &self.content { Some(model) } else { None }
    }

    /// If it is one, its air and its structures are placed with its voxels.
    pub fn blueprint(&self) -> Option<&Arc<Blueprint>> {
        if let Content::Voxels { blueprint, .. } = &self.content { blueprint.as_ref() } else { None }
    }

    /// The number of its cells that are not air.
    pub fn cells(&self) -> u64 {
        if let Content::Voxels { cells, .. } = self.content { cells } else { 0 }
    }

    /// Its structures at the file's own coordinates; none for a voxel file.
    pub fn structures(&self) -> &[Structure] {
        if let Content::Structures { structures, .. } = &self.content { structures } else { &[] }
    }

    pub fn surveyed(&self) -> Option<Surveyed> {
        let Content::Structures { source: Some(Source { lines, .. }), .. } = &self.content else {
            return None;
        };
        Some(Surveyed { segments: lines.segment_count(), length: lines.length() })
    }

    /// The box around its cells, or around its seeps and the nodes of its structures, when placed at `at` with no turns.
    pub fn bounds(&self, at: IVec3) -> Bounds {
        match &self.content {
            Content::Voxels { bounds, .. } => {
                Bounds::new(at.as_dvec3(), at.as_dvec3() + bounds.size().as_dvec3())
            }
            Content::Structures { .. } => {
                let seeps = self.machines.seeps.values().map(|seep| seep.at.as_dvec3() + at.as_dvec3());
                self.moved_structures(at).fold(Bounds::around(seeps), |bounds, mut structure| {
                    bounds.union(Bounds::around(structure.shape.points_mut().into_iter().map(|point| *point)))
                })
            }
        }
    }

    /// What was assumed, left out or left unconnected.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Places it, all or nothing. Voxels are turned, and then have their lowest corner at `at`.
    /// Structures keep their own coordinates, moved by `at`, and are not turned.
    pub fn command(&self, at: IVec3, quarter_turns: i32) -> Command {
        if let Some(blueprint) = self.blueprint() {
            return Paste::new(at).turns(quarter_turns).blueprint(Arc::clone(blueprint)).into();
        }
        match self.model() {
            Some(model) => Place::new(model.clone(), Placement::at(at).turned(quarter_turns)).into(),
            None if self.machines.is_empty() => Add::all(self.moved_structures(at)).into(),
            None => {
                let add = (!self.structures().is_empty()).then(|| Add::all(self.moved_structures(at)).into());
                Batch::new(add.into_iter().chain(self.machines.commands(at))).into()
            }
        }
    }

    fn moved_structures(&self, by: IVec3) -> impl Iterator<Item = Structure> {
        self.structures().iter().cloned().map(move |mut structure| {
            structure.shape.translate(by.as_dvec3());
            structure
        })
    }
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            Content::Voxels { cells, bounds, .. } => {
                let size = bounds.size();
                write!(
                    f,
                    "{} in a box of {} x {} x {}",
                    counted(*cells as usize, "block"),
                    size.x,
                    size.y,
                    size.z
                )
            }
            Content::Structures { structures, source: Some(Source { lines, .. }) } => {
                let (segments, length) = (lines.segment_count(), lines.length());
                let made = counted(structures.len(), structures[0].kind().name());
                write!(f, "{made} from {} of {length:.1} m in all", counted(segments, "segment"))
            }
            Content::Structures { structures, .. } => {
                f.write_str(&counted(structures.len(), "structure"))?;
                for (count, noun) in
                    [(self.machines.carts.len(), "cart"), (self.machines.seeps.len(), "seep")]
                {
                    if count > 0 {
                        write!(f, ", {}", counted(count, noun))?;
                    }
                }
                Ok(())
            }
        }
    }
}

/// Names the nameless after their file, and numbers those that share a name. A drawing's layer 0 is no name.
fn number_names(structures: &mut [Structure], file: &str) {
    let mut counts: HashMap<String, [usize; 2]> = HashMap::new();
    for structure in &mut *structures {
        if matches!(&*structure.name, "" | "0") {
            structure.name = file.into();
        }
        counts.entry(structure.name.clone()).or_default()[0] += 1;
    }
    for structure in structures {
        if let Some([_, numbered]) = counts.get_mut(&structure.name).filter(|[all, _]| *all > 1) {
            *numbered += 1;
            structure.name += &format!(" {numbered}");
        }
    }
}

/// The warning for Minecraft blocks that share their cell with water, which no block of Adit's can.
fn waterlogged(model: &Model) -> Option<String> {
    let is_waterlogged = |block: &Block| block.property("waterlogged") == Some("true");
    let ids: HashSet<_> =
        model.registry().iter().filter(|(_, block)| is_waterlogged(block)).map(|(id, _)| id).collect();
    let chunks = model.chunks().filter(|(_, chunk)| chunk.may_contain(|id| ids.contains(&id)));
    let cells: usize = chunks.map(|(_, chunk)| chunk.mask(|id| ids.contains(&id)).count() as usize).sum();
    (cells > 0).then(|| format!("left out: the water in {}", counted(cells, "waterlogged block")))
}

fn renew_ids(structures: &mut [Structure], machines: &mut CartsAndSeeps) {
    let renewed: HashMap<_, _> =
        structures.iter().map(|structure| (structure.id.clone(), Add::new_id())).collect();
    let renew = |id: &mut StructureId| *id = renewed.get(id).unwrap_or(id).clone();
    for structure in structures {
        renew(&mut structure.id);
        structure.shape.laneways_mut().into_iter().for_each(renew);
    }
    for cart in machines.carts.values_mut() {
        renew(&mut cart.rail);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waterlogged_blocks_are_counted() {
        let mut model = Model::new();
        for (x, state) in (0..).zip([true, false, true]) {
            let name = format!("minecraft:oak_fence[waterlogged={state}]");
            let id = model.register(Block::named(name, [160, 130, 80])).unwrap();
            model.set(IVec3::X * x, id).unwrap();
        }
        assert_eq!(
            Import::from_model(model).unwrap().warnings(),
            ["left out: the water in 2 waterlogged blocks"]
        );
    }
}
