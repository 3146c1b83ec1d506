//! The page on which a file is chosen, previewed and given its options before it is placed.

mod contents;
mod fields;
mod ground;
mod pack;
mod preview;
mod question;
mod reading;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::contents::Contents;
use self::ground::Ground;
use self::pack::PackPage;
use super::browser::Browser;
use crate::exchange::{is_heightmap, is_pack};
use crate::game::profile::{Profile, world_name};
use crate::game::request::Request;
use crate::game::session::Session;
use crate::ui::{Notices, widgets};

const EXTENSIONS: &[&str] = &[
    "blueprint",
    "vox",
    "schem",
    "litematic",
    "schematic",
    "dxf",
    "csv",
    "tsv",
    "txt",
    "json",
    "png",
    "tif",
    "tiff",
    "asc",
    "toml",
];

pub(super) enum ImportPage {
    Choosing(Browser),
    /// Something to put into this world.
    Contents(PathBuf, Box<Contents>),
    /// The ground of a new world.
    Ground(PathBuf, Box<Ground>),
    Pack(PathBuf, Box<PackPage>),
}

impl ImportPage {
    pub(super) fn new(folder: &Path) -> Self {
        Self::Choosing(Browser::new(folder, EXTENSIONS))
    }

    pub(super) fn of_file(path: PathBuf) -> Self {
        if is_pack(&path) {
            Self::Pack(path, Box::default())
        } else if is_heightmap(&path) {
            Self::Ground(path, Box::default())
        } else {
            Self::Contents(path, Box::default())
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        profile: &mut Profile,
        notices: &mut Notices,
    ) -> Option<Request> {
        let path = match self {
            Self::Choosing(browser) => {
                ui.label(widgets::muted("Models (.blueprint, .vox, .schem, .litematic, .schematic), centrelines (.dxf, .csv), structures (.json), packs (.toml) and heightmaps (.png, .tif, .asc). You can also drop a file on the window."));
                let file = browser.show(ui, 270.0)?;
                profile.remember_folder(browser.folder());
                *self = Self::of_file(file);
                return None;
            }
            Self::Contents(path, _) | Self::Ground(path, _) | Self::Pack(path, _) => path,
        };
        let header = ui.horizontal(|ui| {
            let goes_back = ui.button("Another file").clicked();
            ui.add(egui::Label::new(file_name(path)).truncate());
            goes_back
        });
        if header.inner {
            *self = Self::new(profile.last_folder());
        }
        match self {
            Self::Choosing(_) => None,
            Self::Contents(path, contents) => {
                contents.show(ui, path, session, notices).then_some(Request::Resume)
            }
            Self::Pack(path, pack) => pack.show(ui, path, session, notices).then_some(Request::Resume),
            Self::Ground(path, ground) => {
                let recipe = ground.show(ui, path)?;
                let world = profile.new_world_path(&world_name(path)).map_err(|error| notices.error(error));
                Some(Request::Create(world.ok()?, recipe))
            }
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
