//! Writes a box of a sim, or all that was made in it, in any format.

mod choices;
mod format;
mod meshes;
mod plan;
mod schedule;
pub(crate) mod target;

use std::collections::BTreeSet;
use std::path::Path;

use adit_formats::{Voxels, dxf, json, save, schem, vox};
use adit_mesher::structure::{Bounds, Built, Scene};
use adit_sim::{Airflow, Blueprint, Machines, Sim};
use adit_world::{CellBox, World};
use anyhow::{Context, Result, ensure};
use glam::DVec3;

pub(crate) use self::choices::{ExportChoices, Only, Origin, PlanChoices};
pub(crate) use self::format::Format;
use super::machines::CartsAndSeeps;
use super::{blueprint, counted};

/// A snapshot of a sim, which another thread can write while the game goes on.
pub(crate) struct Export {
    world: World,
    scene: Scene,
    machines: Machines,
    carts_and_seeps: CartsAndSeeps,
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
            carts_and_seeps: CartsAndSeeps::of(sim),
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
        self.choices.check(format)?;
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
            _ => schem::write_with_warnings(voxels, out),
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

    /// Also writes the laneways that the chosen structures could not be imported without, their carts, and
    /// the seeps in the box.
    fn write_structures(&self, path: &Path) -> Result<Exported> {
        let mut ids = BTreeSet::new();
        for built in self.structures(&self.scene) {
            ids.extend(built.structure().shape.laneways().into_iter().chain([built.id()]));
        }
        let machines = self.carts_and_seeps.within(&ids, self.choices.cells);
        let mut exported = if machines.is_empty() {
            self.counted(path, ids.len())?
        } else {
            Exported { structures: ids.len(), ..Exported::default() }
        };
        let loaded = machines.carts.values().filter(|cart| cart.is_loaded).count();
        if loaded > 0 {
            exported.warnings.push(format!("left out: the rock in {}", counted(loaded, "cart")));
        }
        let structures = ids.iter().filter_map(|id| self.scene.get(id)).map(Built::structure);
        save(path, |out| {
            json::write_with_machines(structures, (!machines.is_empty()).then_some(&machines), out)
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
