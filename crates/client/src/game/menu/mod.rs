//! The pause menu.

mod browser;
mod challenges;
mod copy;
mod export;
mod game;
mod import;
mod keys;
mod settings;
mod worlds;

use std::path::PathBuf;

use egui::{Align, Color32, Context, Layout, Modal, RichText, Ui, vec2};

use self::copy::CopyPage;
use self::export::ExportPage;
use self::import::ImportPage;
use self::keys::KeysPage;
use self::worlds::WorldsPage;
use super::profile::{Profile, world_name};
use super::request::Request;
use super::session::Session;
use crate::input::Input;
use crate::ui::{Notices, theme, widgets};

const PAGE_SIZE: egui::Vec2 = vec2(470.0, 410.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Game,
    /// It is reached from [`Self::Game`], and not listed.
    Copy,
    Worlds,
    Import,
    Export,
    Settings,
    Graphics,
    Keys,
    Challenges,
}

impl Page {
    const LISTED: [Self; 8] = [
        Self::Game,
        Self::Worlds,
        Self::Import,
        Self::Export,
        Self::Settings,
        Self::Graphics,
        Self::Keys,
        Self::Challenges,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Game => "This world",
            Self::Copy => "Save a copy",
            Self::Worlds => "Worlds",
            Self::Import => "Import",
            Self::Export => "Export",
            Self::Settings => "Settings",
            Self::Graphics => "Graphics",
            Self::Keys => "Keys",
            Self::Challenges => "Challenges",
        }
    }

    fn needs_world(self) -> bool {
        !matches!(self, Self::Worlds | Self::Settings | Self::Keys | Self::Challenges)
    }
}

pub(super) struct Menu {
    page: Page,
    worlds: WorldsPage,
    keys: KeysPage,
    /// These read a folder, so they are made when they are first shown.
    copy: Option<CopyPage>,
    import: Option<ImportPage>,
    export: Option<ExportPage>,
}

/// What the menu reads and changes.
pub(super) struct Subjects<'a> {
    pub(super) input: &'a Input,
    pub(super) profile: &'a mut Profile,
    pub(super) session: Option<&'a mut Session>,
    pub(super) notices: &'a mut Notices,
}

impl Menu {
    pub(super) fn new(page: Page, profile: &Profile) -> Self {
        Self {
            page,
            worlds: WorldsPage::new(profile),
            keys: KeysPage::default(),
            copy: None,
            import: None,
            export: None,
        }
    }

    pub(super) fn importing(file: PathBuf, profile: &Profile) -> Self {
        Self { import: Some(ImportPage::of_file(file)), ..Self::new(Page::Import, profile) }
    }

    /// Whether it is waiting for a key to bind, so that no key may do anything else.
    pub(super) fn is_listening(&self) -> bool {
        self.keys.is_listening()
    }

    pub(super) fn show(&mut self, ctx: &Context, mut subjects: Subjects<'_>) -> Option<Request> {
        // The graphics page leaves the world undimmed, to be judged.
        let backdrop = Color32::from_black_alpha(if self.page == Page::Graphics { 0 } else { 90 });
        let modal =
            Modal::new("menu".into()).backdrop_color(backdrop).frame(egui::Frame::window(&ctx.style()));
        let shown = modal.show(ctx, |ui| {
            let columns = ui.horizontal_top(|ui| {
                let pages = Layout::top_down_justified(Align::Min);
                let from_list = ui.allocate_ui_with_layout(vec2(140.0, PAGE_SIZE.y), pages, |ui| {
                    self.page_list(ui, subjects.session.is_some())
                });
                ui.add_space(14.0);
                let from_page = ui.allocate_ui_with_layout(PAGE_SIZE, Layout::top_down(Align::Min), |ui| {
                    ui.set_min_size(PAGE_SIZE);
                    self.page(ui, &mut subjects)
                });
                from_list.inner.or(from_page.inner)
            });
            columns.inner
        });
        shown.inner
    }

    fn page_list(&mut self, ui: &mut Ui, has_world: bool) -> Option<Request> {
        ui.spacing_mut().button_padding.y = 6.0;
        ui.label(RichText::new("ADIT").size(28.0).extra_letter_spacing(6.0).color(theme::ACCENT));
        ui.add_space(6.0);
        let resumes = has_world && widgets::primary_button(ui, "Resume").clicked();
        ui.add_space(6.0);
        for page in Page::LISTED.into_iter().filter(|page| has_world || !page.needs_world()) {
            if ui.selectable_value(&mut self.page, page, page.name()).changed() {
                self.keys = KeysPage::default();
            }
        }
        let quits = ui.with_layout(Layout::bottom_up(Align::Min).with_cross_justify(true), |ui| {
            ui.button("Quit").clicked()
        });
        resumes.then_some(Request::Resume).or(quits.inner.then_some(Request::Quit))
    }

    fn page(&mut self, ui: &mut Ui, subjects: &mut Subjects<'_>) -> Option<Request> {
        let Subjects { input, profile, session, notices } = subjects;
        let world =
            session.as_ref().filter(|_| self.page == Page::Game).map(|session| world_name(&session.path));
        ui.add(
            egui::Label::new(RichText::new(world.as_deref().unwrap_or(self.page.name())).heading())
                .truncate(),
        );
        ui.separator();
        match (self.page, session) {
            (Page::Game, Some(session)) => return game::show(ui, session, profile),
            (Page::Copy, Some(session)) => {
                let page = self.copy.get_or_insert_with(|| CopyPage::new(&session.path, profile));
                return page.show(ui, session, notices);
            }
            (Page::Import, Some(session)) => {
                let page = self.import.get_or_insert_with(|| ImportPage::new(profile.last_folder()));
                return page.show(ui, session, profile, notices);
            }
            (Page::Export, Some(session)) => {
                let page = self.export.get_or_insert_with(|| ExportPage::new(profile.last_folder(), session));
                return page.show(ui, session, profile);
            }
            (Page::Settings, _) => settings::general(ui, &mut profile.settings),
            (Page::Graphics, Some(session)) => {
                let automatic = session.renderer.suggested_quality();
                let before = profile.settings.graphics;
                settings::graphics(ui, &mut profile.settings, automatic, session.renderer.gl_name());
                if profile.settings.graphics != before {
                    session.view_distance = None;
                }
            }
            (Page::Keys, _) => self.keys.show(ui, input, &mut profile.settings.keys, notices),
            (Page::Challenges, session) => {
                return challenges::show(ui, session.as_deref_mut(), profile, notices);
            }
            (_, session) => {
                let current = session.as_ref().map(|session| session.path.as_path());
                return self.worlds.show(ui, profile, current, notices);
            }
        }
        None
    }
}

/// Asks what to do when quitting would lose edits.
pub(super) fn unsaved(ctx: &Context, cause: &str) -> Option<Request> {
    let modal = Modal::new("unsaved".into()).frame(egui::Frame::window(&ctx.style())).show(ctx, |ui| {
        ui.set_width(480.0);
        ui.heading("Your latest edits are not saved");
        ui.colored_label(theme::DANGER, cause);
        ui.label("They are still in memory. Save them in a copy, or remove the cause and try again.");
        ui.add_space(6.0);
        let buttons = ui.horizontal(|ui| {
            let copy = widgets::primary_button(ui, "Save a copy…").clicked().then_some(Request::SaveCopy);
            let again = ui.button("Try again").clicked().then_some(Request::Quit);
            let resume = ui.button("Keep playing").clicked().then_some(Request::Resume);
            let lose = ui.button("Quit and lose them").clicked().then_some(Request::QuitUnsaved);
            copy.or(again).or(resume).or(lose)
        });
        buttons.inner
    });
    modal.inner
}
