//! Writes a box of a sim, or all that was made in it, in any format.

mod format;
mod schedule;
pub(crate) mod target;

use std::collections::BTreeSet;
use std::path::Path;

use adit_formats::plan::{Air, Paper, Plan};
use adit_formats::{Meshes, Voxels, dxf, gltf, json, obj, save, schem, vox};
use adit_mesher::structure::{Bounds, Built, Scene};
use adit_sim::{Airflow, Blueprint, Machines, Sim};
use adit_world::{CellBox, TerrainKind, World};
use anyhow::{Context, Result, ensure};
use glam::DVec3;

pub(crate) use self::format::Format;
use super::{blueprint, textures};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Only {
    Voxels,
    Structures,
}

/// The world point at the origin of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// 0, 0, 0, or whole kilometres near a scene that is far from there.
    Near,
    At(DVec3),
}

/// What to export, and how. The default is everything.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExportChoices {
    /// `None` is the box around all edits and structures.
    pub cells: Option<CellBox>,
    pub only: Option<Only>,
    pub origin: Option<Origin>,
    pub plan: PlanChoices,
    /// Replace a file that would be spared.
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlanChoices {
    pub level: Option<f64>,
    pub paper: Option<Paper>,
    pub scale: Option<u32>,
}

/// A snapshot of a sim, which another thread can write while the game goes on.
pub(crate) struct Export {
    world: World,
    scene: Scene,
    machines: Machines,
    title: String,
    choices: ExportChoices,
}

/// What went into a file.
#[derive(Default)]
pub(crate) struct Exported {
    /// `None` if the file holds no voxels.
    pub cells: Option<CellBox>,
    pub structures: usize,
    /// The world point at the origin of a mesh.
    pub origin: Option<DVec3>,
    /// A plan is drawn at 1 to this.
    pub scale: Option<u32>,
    pub warnings: Vec<String>,
}

type Progress<'a> = &'a (dyn Fn(f64) + Sync);

impl Export {
    /// `title` heads a plan.
    pub fn new(sim: &Sim, title: String, choices: ExportChoices) -> Self {
        Self {
            world: sim.world().clone(),
            scene: sim.structures().clone(),
            machines: sim.machines(),
            title,
            choices,
        }
    }

    /// The format follows the extension. `progress` gets the part that is done, from 0 to 1.
    pub fn write(&self, path: &Path, progress: Progress) -> Result<Exported> {
        self.write_unnamed(path, progress).with_context(|| path.display().to_string())
    }

    fn write_unnamed(&self, path: &Path, progress: Progress) -> Result<Exported> {
        let format = Format::of(path)?;
        self.check_choices(format)?;
        target::check(path, self.choices.force)?;
        match format {
            Format::Glb | Format::Obj => self.write_meshes(path, format, progress),
            Format::Vox | Format::Schem => self.write_voxels(path, format, progress),
            Format::Json => self.write_structures(path),
            Format::Csv => self.write_schedule(path),
            Format::Svg => self.write_plan(path),
            Format::Dxf => self.write_centrelines(path),
            Format::Blueprint => self.write_blueprint(path),
        }
    }

    fn check_choices(&self, format: Format) -> Result<()> {
        let (ExportChoices { only, origin, plan, .. }, extension) = (&self.choices, format.extension());
        ensure!(
            *only != Some(Only::Structures) || format.holds_structures(),
            "a .{extension} file holds only voxels"
        );
        ensure!(
            *only != Some(Only::Voxels) || format.holds_voxels(),
            "a .{extension} file holds only structures"
        );
        ensure!(origin.is_none() || format.is_mesh(), "only a .glb or .obj file has an origin of its own");
        ensure!(
            *plan == PlanChoices::default() || format == Format::Svg,
            "--level, --paper and --scale are only for an .svg plan"
        );
        Ok(())
    }

    /// The warning for a file that will be empty. It never takes the place of another unasked.
    fn nothing_to_export(&self, path: &Path, cause: &str) -> Result<String> {
        let warning = format!("there was nothing to export: {cause}");
        ensure!(
            self.choices.force || !path.exists(),
            "{warning}, so the file is left as it is; --force empties it"
        );
        Ok(warning)
    }

    /// The start of a report on a file of structures, before it is written.
    fn counted(&self, path: &Path, structures: usize) -> Result<Exported> {
        let warning = (structures == 0).then(|| self.nothing_to_export(path, "no structure was found"));
        Ok(Exported {
            structures,
            warnings: warning.transpose()?.into_iter().collect(),
            ..Exported::default()
        })
    }

    fn write_voxels(&self, path: &Path, format: Format, progress: Progress) -> Result<Exported> {
        let cells = self.cells()?.context("nothing has been built or dug; choose a box to export")?;
        let voxels = Voxels::in_box(&self.world, cells).with_progress(progress);
        let warnings = save(path, |out| match format {
            Format::Vox => vox::write(voxels, out),
            _ => schem::write(voxels, out).map(|()| Vec::new()),
        })?;
        Ok(Exported { cells: Some(cells), warnings, ..Exported::default() })
    }

    fn write_blueprint(&self, path: &Path) -> Result<Exported> {
        let only = self.choices.only;
        ensure!(
            only != Some(Only::Structures),
            "a blueprint holds blocks too; export only structures as .json"
        );
        let cells = self.cells()?.context("nothing has been built or dug; choose a box to export")?;
        let taken = match only {
            None => Blueprint::of(&self.world, &self.scene, cells)?.with_machines(&self.machines),
            Some(_) => Blueprint::of(&self.world, &Scene::new(), cells)?,
        };
        let mut warnings = Vec::from_iter(blueprint::left_behind(taken.left_behind()));
        if taken.structures().is_empty() && taken.machines().is_empty() && taken.model().chunks().len() == 0 {
            warnings.push(self.nothing_to_export(path, "the box holds only air")?);
        }
        blueprint::write(&taken, path)?;
        Ok(Exported {
            cells: Some(cells),
            structures: taken.structures().len(),
            warnings,
            ..Exported::default()
        })
    }

    /// Also writes the laneways that the chosen structures could not be imported without.
    fn write_structures(&self, path: &Path) -> Result<Exported> {
        let mut ids = BTreeSet::new();
        for built in self.structures(&self.scene) {
            ids.extend(built.structure().shape.laneways().into_iter().chain([built.id()]));
        }
        let exported = self.counted(path, ids.len())?;
        save(path, |out| {
            json::write(ids.iter().filter_map(|id| self.scene.get(id)).map(Built::structure), out)
        })?;
        Ok(exported)
    }

    fn write_schedule(&self, path: &Path) -> Result<Exported> {
        let structures = self.structures(&self.scene);
        let mut exported = self.counted(path, structures.len())?;
        let (airflow, warnings) = self.airflow("the airflow columns are empty");
        exported.warnings.extend(warnings);
        save(path, |out| schedule::of(&structures, airflow.as_ref()).write(out))?;
        Ok(exported)
    }

    fn write_centrelines(&self, path: &Path) -> Result<Exported> {
        let structures = self.visible_structures(&self.scene);
        let exported = self.counted(path, structures.len())?;
        save(path, |out| dxf::write(structures, out))?;
        Ok(exported)
    }

    fn write_plan(&self, path: &Path) -> Result<Exported> {
        let (airflow, mut warnings) = self.airflow("the plan shows no airflow");
        let air = |built: &Built| {
            let airway = airflow.as_ref()?.get(built.id())?;
            let mut air = Air::new(airway.stretches.iter().map(|stretch| (stretch.to, stretch.flow)));
            air.fan = airway.fan.map(|fan| (fan.flow, fan.pressure));
            Some(air)
        };
        let note = match &airflow {
            None => "The airflow has no solution, and is not shown.".to_owned(),
            Some(airflow) if !airflow.iter().any(|(_, airway)| airway.is_ventilated()) => {
                "No air moves.".to_owned()
            }
            Some(_) => format!(
                "Airflow is modelled, not measured, at {}\u{a0}kg/m³. No arrow and no figure means still air.",
                Airflow::STANDARD_DENSITY
            ),
        };
        let PlanChoices { level, paper, scale } = self.choices.plan;
        let plan = Plan::new(&self.scene, &self.title)
            .with_air(&air)
            .with_notes(
                [note]
                    .into_iter()
                    .chain(warnings.iter().take(3).map(|warning| format!("Warning: {warning}."))),
            )
            .within(self.choices.cells.map(Bounds::from))
            .of_level(level)
            .on(paper.unwrap_or_default())
            .at_scale(scale);
        let drawn = save(path, |out| plan.write(out))?;
        if drawn.labels_left_out > 0 {
            let count = drawn.labels_left_out;
            warnings.push(format!("{count} of the labels had no room; choose one level, or larger paper"));
        }
        Ok(Exported {
            structures: drawn.structures,
            scale: Some(drawn.scale),
            warnings,
            ..Exported::default()
        })
    }

    /// With its warnings. If it has no solution, the one warning starts with `consequence`.
    fn airflow(&self, consequence: &str) -> (Option<Airflow>, Vec<String>) {
        match Airflow::solve(&self.scene, &self.world, Airflow::STANDARD_DENSITY) {
            Ok(airflow) => {
                let warnings = airflow.warnings().to_vec();
                (Some(airflow), warnings)
            }
            Err(cause) => (None, vec![format!("{consequence}: {cause}")]),
        }
    }

    fn write_meshes(&self, path: &Path, format: Format, progress: Progress) -> Result<Exported> {
        let only = self.choices.only;
        let cells = if only == Some(Only::Structures) { None } else { self.cells()? };
        // In the game a lining is open wherever no rock is behind it. With no rock in the file, it is wanted whole.
        let has_rock = cells.is_some() && self.world.terrain().kind() != TerrainKind::Empty;
        let scene = match only {
            Some(Only::Voxels) => &Scene::new(),
            _ if has_rock => &self.scene,
            _ => &Scene::from_structures(self.scene.iter().map(|built| built.structure().clone()))?,
        };
        let structures = self.visible_structures(scene);

        let registry = self.world.registry();
        let mut meshes = Meshes::new()
            .with_registry(registry)
            .with_textures(&textures::image)
            .with_structures(structures.iter().copied());
        if let Some(cells) = cells {
            meshes = meshes.with_voxels(Voxels::in_box(&self.world, cells).with_progress(progress));
        }
        let mut warnings = Vec::new();
        if meshes.is_empty()? {
            let cause = match (only, cells) {
                (Some(Only::Structures), _) => "no structure was found",
                (_, None) => "untouched terrain needs --from and --to",
                (_, Some(_)) => "nothing in the box has a surface",
            };
            warnings.push(self.nothing_to_export(path, cause)?);
        }

        let origin = match (self.choices.origin, format) {
            (Some(Origin::At(origin)), _) => origin,
            (Some(Origin::Near), _) | (None, Format::Glb) => meshes.near_origin()?,
            (None, _) => {
                if meshes.near_origin()? != DVec3::ZERO {
                    warnings.push(
                        "this far from 0,0,0, thin things go flat in programs that keep 32-bit positions, \
                         as Blender and Godot do; --origin auto avoids that"
                            .to_owned(),
                    );
                }
                DVec3::ZERO
            }
        };
        match format {
            Format::Glb => _ = save(path, |out| gltf::write(&meshes, Some(origin), out))?,
            _ => obj::save(&meshes, origin, path)?,
        }
        Ok(Exported { cells, structures: structures.len(), origin: Some(origin), scale: None, warnings })
    }

    /// `None` if no box was chosen and the world is untouched.
    fn cells(&self) -> Result<Option<CellBox>> {
        if self.choices.cells.is_some() {
            return Ok(self.choices.cells);
        }
        let cells_of = |bounds: Bounds| {
            let min = bounds.min().floor();
            CellBox::new(min.as_ivec3(), (bounds.max().ceil() - 1.0).max(min).as_ivec3())
        };
        let structures =
            self.scene.iter().map(Built::bounds).filter(|bounds| !bounds.is_empty()).map(cells_of);
        Ok(structures.chain(self.world.edit_bounds()?).reduce(CellBox::union))
    }

    /// A structure that reaches into the chosen box is taken whole.
    fn structures<'a>(&self, scene: &'a Scene) -> Vec<&'a Built> {
        let chosen = self.choices.cells.map(Bounds::from);
        scene.iter().filter(|built| chosen.is_none_or(|chosen| chosen.overlaps(built.bounds()))).collect()
    }

    fn visible_structures<'a>(&self, scene: &'a Scene) -> Vec<&'a Built> {
        let mut structures = self.structures(scene);
        structures.retain(|built| !built.structure().hidden);
        structures
    }
}
