//! Writes a box of a sim, or all that was made in it, in any format.

use std::collections::BTreeSet;
use std::path::Path;

use adit_formats::schedule::Schedule;
use adit_formats::{Meshes, Voxels, gltf, json, obj, save, schem, vox};
use adit_mesher::structure::{Bounds, Built, Scene};
use adit_sim::{Airflow, Airway, Sim};
use adit_world::{CellBox, TerrainKind, World};
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use super::{extension, textures};

type AirflowColumn = (&'static str, fn(&Airway) -> Option<f64>);

const AIRFLOW_COLUMNS: [AirflowColumn; 6] = [
    ("flow_m3_s", |airway| Some(airway.flow)),
    ("delivered_m3_s", |airway| Some(airway.delivered)),
    ("speed_m_s", |airway| Some(airway.speed)),
    ("pressure_drop_pa", |airway| Some(airway.pressure_drop)),
    ("fan_flow_m3_s", |airway| Some(airway.fan?.flow)),
    ("fan_pressure_pa", |airway| Some(airway.fan?.pressure)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Only {
    Voxels,
    Structures,
}

/// A snapshot of a sim, which another thread can write while the game goes on.
pub(crate) struct Export {
    world: World,
    scene: Scene,
    chosen: Option<CellBox>,
    only: Option<Only>,
    origin: Option<DVec3>,
}

/// What went into a file.
#[derive(Default)]
pub(crate) struct Exported {
    /// `None` if the file holds no voxels.
    pub cells: Option<CellBox>,
    pub structures: usize,
    /// The world point at the origin of a `.glb`.
    pub origin: Option<DVec3>,
    pub warnings: Vec<String>,
}

impl Export {
    /// Without `cells`, the box around all edits and structures. A structure that reaches into the box is taken whole.
    pub fn new(sim: &Sim, cells: Option<CellBox>, only: Option<Only>) -> Self {
        Self {
            world: sim.world().clone(),
            scene: sim.structures().clone(),
            chosen: cells,
            only,
            origin: None,
        }
    }

    /// Sets the world point at the origin of a `.glb`, in place of one near the scene.
    pub fn with_origin(self, origin: Option<DVec3>) -> Self {
        Self { origin, ..self }
    }

    /// The format follows the extension. `progress` gets the part that is done, from 0 to 1.
    pub fn write(&self, path: &Path, progress: &(dyn Fn(f64) + Sync)) -> Result<Exported> {
        self.write_unnamed(path, progress).with_context(|| path.display().to_string())
    }

    fn write_unnamed(&self, path: &Path, progress: &(dyn Fn(f64) + Sync)) -> Result<Exported> {
        let format = extension(path);
        ensure!(self.origin.is_none() || format == "glb", "only a .glb file has an origin of its own");
        match &*format {
            "glb" | "obj" => self.write_meshes(path, format == "glb", progress),
            "vox" | "schem" => {
                ensure!(self.only != Some(Only::Structures), "a .{format} file holds only voxels");
                let cells = self.cells()?.context("nothing has been built or dug; choose a box to export")?;
                let voxels = Voxels::in_box(&self.world, cells).with_progress(progress);
                save(path, |out| {
                    if format == "vox" { vox::write(voxels, out) } else { schem::write(voxels, out) }
                })?;
                Ok(Exported { cells: Some(cells), ..Exported::default() })
            }
            "json" | "csv" => {
                ensure!(self.only != Some(Only::Voxels), "a .{format} file holds only structures");
                if format == "json" { self.write_structures(path) } else { self.write_schedule(path) }
            }
            _ => bail!("the name must end in .glb, .obj, .vox, .schem, .json or .csv"),
        }
    }

    /// Also writes the laneways that the chosen structures could not be imported without.
    fn write_structures(&self, path: &Path) -> Result<Exported> {
        let mut ids = BTreeSet::new();
        for built in self.structures(&self.scene) {
            ids.extend(built.structure().shape.laneways().into_iter().chain([built.id()]));
        }
        save(path, |out| {
            json::write(ids.iter().filter_map(|id| self.scene.get(id)).map(Built::structure), out)
        })?;
        Ok(Exported { structures: ids.len(), ..Exported::default() })
    }

    fn write_schedule(&self, path: &Path) -> Result<Exported> {
        let (warnings, airflow) = match Airflow::solve(&self.scene, &self.world, Airflow::STANDARD_DENSITY) {
            Ok(airflow) => (airflow.warnings().to_vec(), Some(airflow)),
            Err(cause) => (vec![format!("the airflow columns are empty: {cause}")], None),
        };
        let structures = self.structures(&self.scene);
        let mut schedule = Schedule::new(structures.iter().copied());
        for (heading, value) in AIRFLOW_COLUMNS {
            schedule = schedule.with_column(heading, |built| value(airflow.as_ref()?.get(built.id())?));
        }
        save(path, |out| schedule.write(out))?;
        Ok(Exported { structures: structures.len(), warnings, ..Exported::default() })
    }

    fn write_meshes(&self, path: &Path, is_glb: bool, progress: &(dyn Fn(f64) + Sync)) -> Result<Exported> {
        let cells = if self.only == Some(Only::Structures) { None } else { self.cells()? };
        // In the game a lining is open wherever no rock is behind it. With no rock in the file, it is wanted whole.
        let has_rock = cells.is_some() && self.world.terrain().kind() != TerrainKind::Empty;
        let scene = match self.only {
            Some(Only::Voxels) => &Scene::new(),
            _ if has_rock => &self.scene,
            _ => &Scene::from_structures(self.scene.iter().map(|built| built.structure().clone()))?,
        };
        let mut structures = self.structures(scene);
        structures.retain(|built| !built.structure().hidden);

        let registry = self.world.registry();
        let textures = |skin| textures::image(registry, skin);
        let mut meshes = Meshes::new()
            .with_registry(registry)
            .with_textures(&textures)
            .with_structures(structures.iter().copied());
        if let Some(cells) = cells {
            meshes = meshes.with_voxels(Voxels::in_box(&self.world, cells).with_progress(progress));
        }
        let origin = if is_glb {
            Some(save(path, |out| gltf::write(&meshes, self.origin, out))?)
        } else {
            obj::save(&meshes, path).map(|()| None)?
        };
        Ok(Exported { cells, structures: structures.len(), origin, warnings: Vec::new() })
    }

    /// `None` if no box was chosen and the world is untouched.
    fn cells(&self) -> Result<Option<CellBox>> {
        if self.chosen.is_some() {
            return Ok(self.chosen);
        }
        let cells_of = |bounds: Bounds| {
            let min = bounds.min().floor();
            CellBox::new(min.as_ivec3(), (bounds.max().ceil() - 1.0).max(min).as_ivec3())
        };
        let structures =
            self.scene.iter().map(Built::bounds).filter(|bounds| !bounds.is_empty()).map(cells_of);
        Ok(structures.chain(self.world.edit_bounds()?).reduce(CellBox::union))
    }

    fn structures<'a>(&self, scene: &'a Scene) -> Vec<&'a Built> {
        let chosen =
            self.chosen.map(|cells| Bounds::new(cells.min().as_dvec3(), cells.max().as_dvec3() + 1.0));
        scene.iter().filter(|built| chosen.is_none_or(|chosen| chosen.overlaps(built.bounds()))).collect()
    }
}
