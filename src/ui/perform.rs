//! What each action does.

use std::path::PathBuf;

use egui::{Context, ViewportCommand};

use super::App;
use super::actions::Action;
use super::dialogs::{Dialog, Help, Leaving, Prompt};
use super::picker::Purpose;
use super::saves::Tab;
use super::settings::{Settings, Theme, ZOOM_RANGE};
use super::shell::{Request, Workspace};
use crate::engine::edit::{Op, Spot};
use crate::engine::scene::Thing;
use crate::store::disk;
use crate::workbench::{
    Command, EditCommand, Export, OpenGame, PlayCommand, ProjectCommand, SavesCommand, Status, Tone,
};

impl App {
    pub(super) fn carry_out(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Action(action) => self.perform(ctx, action),
            Request::Command(command) => self.bench.apply(command),
            Request::Dialog(dialog) => self.dialog = Some(dialog),
            Request::Pick(purpose) => self.picker.browse(purpose, self.bench.game()),
            Request::Copied => self.bench.set_status(Status::new(Tone::Good, "Copied.")),
            Request::Launch(path) => self.launch(Some(path)),
            Request::Edit(spot, key) => {
                self.workspace = Workspace::Edit;
                self.views.edit.jump_to(key);
                self.bench.apply(Command::Edit(EditCommand::Select(spot)));
            }
            Request::Show(thing) => {
                self.workspace = Workspace::Play;
                self.bench
                    .game()
                    .and_then(OpenGame::scene)
                    .into_iter()
                    .for_each(|scene| self.views.play.details.select(scene, thing));
            }
            Request::Leave(Leaving::Game) => self.bench.apply(Command::Close),
            Request::Leave(Leaving::Window) => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let (game, is_editing) = (self.bench.game(), self.workspace == Workspace::Edit);
        let (run, selection) = (
            game.and_then(OpenGame::run),
            game.and_then(OpenGame::editor).map(|it| it.selection()).unwrap_or_default(),
        );
        let request: Request = match action {
            Action::NewGame => Purpose::NewGame.into(),
            Action::Open => Purpose::Scene.into(),
            Action::OpenTyped => return self.picker.type_in(Purpose::Scene, game),
            Action::StartPage if game.is_some_and(OpenGame::is_dirty) => Dialog::Unsaved(Leaving::Game, false).into(),
            Action::StartPage => Command::Close.into(),
            Action::SaveScene => EditCommand::Save.into(),
            Action::SaveSceneAs => Purpose::SceneCopy.into(),
            Action::Revert => EditCommand::Revert.into(),
            Action::ExportScript => Purpose::Export(Export::Script).into(),
            Action::ExportLines => Purpose::Export(Export::Lines).into(),
            Action::ExportSupport => Purpose::Export(Export::Support).into(),
            Action::ExportSaves => Purpose::Export(Export::Saves).into(),
            Action::ExportTranscript => Purpose::Export(Export::Transcript).into(),
            Action::EditInEditor => return self.launch(game.map(|game| game.path().to_owned())),
            Action::ShowSceneFolder => return self.launch(game.map(|game| disk::folder_of(game.path()).to_owned())),
            Action::ShowSlotFolder => return self.launch(game.map(|game| game.slot().folder().to_owned())),
            Action::Quit => return ctx.send_viewport_cmd(ViewportCommand::Close),

            Action::Undo if is_editing => EditCommand::Undo.into(),
            Action::Redo if is_editing => EditCommand::Redo.into(),
            Action::Undo => PlayCommand::Undo.into(),
            Action::Redo => PlayCommand::Redo.into(),
            Action::Duplicate => Op::Duplicate(selection).into(),
            Action::Delete => Dialog::Delete(selection).into(),
            Action::Search => {
                self.workspace = Workspace::Edit;
                return self.views.edit.focus_search();
            }
            Action::WordCounts => Dialog::WordCounts(None).into(),
            Action::EditThis => {
                let Some(run) = run else { return };
                let state = run.state();
                let here =
                    state.ending().map(Thing::from).or(state.node().map(Thing::from)).unwrap_or(state.room().into());
                Request::edit(run.scene(), self.views.play.details.thing(run.scene()).unwrap_or(here))
            }
            Action::PlayFromHere => {
                let thing = game.and_then(|game| game.editor()?.draft().thing_at(selection, game.scene()?));
                self.workspace = Workspace::Play;
                thing.filter(|_| selection != Spot::Game).map_or(PlayCommand::New, PlayCommand::PlayFrom).into()
            }

            Action::Save => PlayCommand::Save.into(),
            Action::Load => PlayCommand::Load.into(),
            Action::New => PlayCommand::New.into(),
            Action::Slots => Dialog::Slots.into(),
            Action::FilterState => {
                (self.workspace, self.settings.state_panel) = (Workspace::Play, true);
                return self.views.play.focus_filter();
            }
            Action::Bookmark => {
                let Some(run) = run else { return };
                Dialog::Prompt(
                    Prompt::Bookmark(run.position()),
                    run.entry(run.position()).note.as_deref().unwrap_or_default().into(),
                )
                .into()
            }
            Action::NextBranch => {
                let Some(run) = run else { return };
                let mut near = (run.position() + 1..run.length()).take(1).chain((0..=run.position()).rev());
                PlayCommand::NextBranch(near.find(|&at| run.branches(at).1 > 1).unwrap_or(0)).into()
            }
            Action::ClearTimeline => Dialog::ClearTimeline.into(),
            Action::SavePlaythrough => Prompt::Playthrough.into(),
            Action::OpenScript => Purpose::Script.into(),
            Action::Cover => ProjectCommand::Cover.into(),

            Action::OpenSave => Purpose::Saves.into(),
            Action::PasteSave => Prompt::PastedSave.into(),
            Action::WatchFolder => Purpose::WatchedFolder.into(),
            Action::UseKey => Purpose::Key.into(),
            Action::Migrate => Dialog::Migrate(false).into(),
            Action::UndoWrite => SavesCommand::Undo.into(),
            Action::Release => Prompt::Release { is_reviewed: false }.into(),
            Action::AddOlder => Purpose::OlderVersion.into(),
            Action::Review => {
                (self.workspace, self.views.saves.tab) = (Workspace::Saves, Tab::Changes);
                let Some((fingerprint, _)) = game.and_then(|game| game.impact()?.since.clone()) else { return };
                ProjectCommand::Review(fingerprint).into()
            }

            Action::Palette => Dialog::Palette(Default::default()).into(),
            Action::Shortcuts => Dialog::Help(Help::Shortcuts).into(),
            Action::Guide => Dialog::Help(Help::Guide).into(),
            Action::About => Dialog::Help(Help::About).into(),
            Action::ShowPlay => return self.workspace = Workspace::Play,
            Action::ShowEdit => return self.workspace = Workspace::Edit,
            Action::ShowProof => return self.workspace = Workspace::Proof,
            Action::ShowSaves => return self.workspace = Workspace::Saves,
            Action::DesignerView => return self.change(ctx, |settings| settings.designer_view ^= true),
            Action::TimelinePanel => return self.change(ctx, |settings| settings.timeline_panel ^= true),
            Action::StatePanel => return self.change(ctx, |settings| settings.state_panel ^= true),
            Action::DarkTheme => return self.change(ctx, |settings| settings.theme = Theme::Dark),
            Action::LightTheme => return self.change(ctx, |settings| settings.theme = Theme::Light),
            Action::SystemTheme => return self.change(ctx, |settings| settings.theme = Theme::System),
            Action::ZoomIn => return self.change(ctx, |settings| settings.zoom += 0.1),
            Action::ZoomOut => return self.change(ctx, |settings| settings.zoom -= 0.1),
            Action::ResetZoom => return self.change(ctx, |settings| settings.zoom = 1.0),
        };
        self.carry_out(ctx, request);
    }

    fn change(&mut self, ctx: &Context, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.settings.zoom = ((self.settings.zoom * 10.0).round() / 10.0).clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
        self.settings.apply(ctx);
    }

    /// Hands a file or a folder to the program that the system has for it.
    fn launch(&mut self, path: Option<PathBuf>) {
        let Some(path) = path else { return };
        if !self.picker.has_dialogs || open::that_detached(&path).is_err() {
            let text = format!("The system has no program to open it with. It is at {}", path.display());
            self.bench.set_status(Status::new(Tone::Warning, text));
        }
    }
}
