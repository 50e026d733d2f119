use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Ui, ViewportCommand};

use super::actions::Action;
use super::backdrops::Backdrops;
use super::dialogs::{self, OpenDialog};
use super::keys::Keys;
use super::picker::Picker;
use super::request::{Dialog, Leaving, Request, Workspace};
use super::settings::Settings;
use super::shell::Shell;
use super::start::StartPage;
use super::views::Views;
use super::{banner, design, events, looks, perform, saves, start, status_bar, top_bar};
use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::store::project::Home;
use crate::workbench::{ChartCommand, Command, EditCommand, Focus, OpenGame, ProjectCommand, Status, Tone, Workbench};

/// The whole window.
pub struct App {
    bench: Workbench,
    settings: Settings,
    stored_settings: Settings,
    backdrops: Backdrops,
    workspace: Workspace,
    keys: Keys,
    picker: Picker,
    dialog: Option<OpenDialog>,
    start: StartPage,
    /// The game that the views belong to.
    shown_game: Option<PathBuf>,
    views: Views,
    /// Whether the user has closed the question about a clash with the file, for now.
    puts_off_clashes: bool,
    title: String,
    /// Set once unsaved edits have been dealt with.
    may_close: bool,
}

impl App {
    pub fn new(ctx: &Context, home: Home, first: Command) -> Self {
        design::install(ctx);
        let settings = Settings::load(&home);
        settings.apply(ctx);
        let waker = ctx.clone();
        let wake = Arc::new(move || waker.request_repaint());
        let mut bench = Workbench::new(home, wake.clone());
        bench.apply(first);
        Self {
            bench,
            stored_settings: settings.clone(),
            settings,
            backdrops: Backdrops::new(wake.clone()),
            workspace: Workspace::Play,
            keys: Keys::default(),
            picker: Picker::new(wake),
            dialog: None,
            start: StartPage::default(),
            shown_game: None,
            views: Views::default(),
            puts_off_clashes: false,
            title: String::new(),
            may_close: false,
        }
    }

    /// Asks for paths in a field of its own, and never starts another program: for tests and for kiosks.
    #[must_use]
    pub fn without_system_dialogs(mut self) -> Self {
        self.picker.has_dialogs = false;
        self
    }

    /// For the games that are opened from now on. After it, a proof only goes on while the window is in view.
    pub fn set_first_proof_time(&mut self, time: std::time::Duration) {
        self.bench.first_proof_time = time;
    }

    /// The system's dialogs then stay in front of that window.
    #[must_use]
    pub fn in_window(mut self, window: &eframe::CreationContext<'_>) -> Self {
        self.picker.set_parent(window);
        self
    }

    pub fn workbench(&self) -> &Workbench {
        &self.bench
    }

    pub fn apply(&mut self, command: Command) {
        self.bench.apply(command);
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The part of a frame that also runs while the window is hidden, so that the task bar stays true.
    pub fn poll(&mut self, ctx: &Context) {
        self.bench.set_in_view(ctx.input(|input| input.viewport().visible()) != Some(false));
        self.bench.poll();
        self.follow_game();
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close && self.bench.game().is_some_and(OpenGame::is_dirty) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // It may have been closed from the task bar, and the question has to be seen.
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            self.dialog = Some(Dialog::Unsaved(Leaving::Window).into());
        }
        let title = title_for(self.bench.game());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Starts afresh for another game, and shows what the last command has made worth showing.
    fn follow_game(&mut self) {
        let path = self.bench.game().map(OpenGame::path);
        if self.shown_game.as_deref() != path {
            self.shown_game = path.map(Path::to_owned);
            self.views = Views::default();
            self.workspace = Workspace::Play;
            self.dialog = None;
        }
        match self.bench.take_focus() {
            Some(Focus::Play) => self.workspace = Workspace::Play,
            Some(Focus::Edit) => self.workspace = Workspace::Edit,
            Some(Focus::Playtests) => {
                self.workspace = Workspace::Proof;
                self.views.proof.show_playtests();
            }
            Some(Focus::Saves) => self.show_saves_tab(saves::Tab::Saves),
            Some(Focus::Changes) => self.show_saves_tab(saves::Tab::Changes),
            None => {}
        }
    }

    /// Lays out one frame, then carries out what was asked for in it.
    pub fn show(&mut self, ui: &mut Ui) {
        for request in self.lay_out(ui) {
            self.carry_out(ui.ctx(), request);
            ui.ctx().request_repaint();
        }
        self.remember_settings(ui.ctx());
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Vec<Request> {
        let shows_changes = self.shows_changes();
        let mut shell = Shell {
            bench: &self.bench,
            workspace: self.workspace,
            settings: &mut self.settings,
            backdrops: &mut self.backdrops,
            requests: Vec::new(),
        };
        let game = self.bench.game();
        let offer = game.and_then(|game| game.loading.offer());
        let clashes = game.and_then(OpenGame::editor).map(|editor| editor.clashes()).unwrap_or_default();
        let merge = game.and_then(|game| game.merging.offer());
        let has_clashes = !clashes.is_empty() || merge.is_some();
        if !has_clashes {
            self.puts_off_clashes = false;
        }
        let asks_about_clashes = has_clashes && !self.puts_off_clashes;
        let read_only = game.filter(|game| game.editing.asks_about_read_only());
        let migration = game.and_then(|game| game.migrating.options());
        let is_publishing = game.is_some_and(|game| game.publishing.is_open());
        let game_asks =
            is_publishing || asks_about_clashes || offer.is_some() || migration.is_some() || read_only.is_some();
        let is_asking = self.dialog.is_some() || self.picker.is_open() || game_asks;

        self.keys.read(ui.ctx(), &mut shell, is_asking);
        events::read(ui.ctx(), &mut shell, is_asking);
        top_bar::show(ui, &mut shell);
        status_bar::show(ui, &mut shell);
        if let Some(game) = game {
            banner::show(ui, &mut shell, game, shows_changes);
            self.views.show(ui, &mut shell, game);
        } else {
            self.start.show(ui, &mut shell);
        }
        start::drop_hint(ui.ctx());

        if let Some(command) = self.picker.show(ui.ctx(), game) {
            shell.ask(command);
        }
        if let Some(dialog) = &mut self.dialog {
            if !dialog.show(ui.ctx(), &mut shell, &mut self.views.saves.slots) {
                self.dialog = None;
            }
        } else if let Some(offer) = offer
            && !self.picker.is_open()
        {
            dialogs::offer(ui.ctx(), &mut shell, offer);
        } else if let (Some(game), Some(options)) = (game, migration)
            && !self.picker.is_open()
        {
            dialogs::migrate(ui.ctx(), &mut shell, game, options);
        } else if let Some((game, scene)) = game.zip(game.and_then(OpenGame::scene))
            && is_publishing
            && !self.picker.is_open()
        {
            dialogs::publish(ui.ctx(), &mut shell, game, scene);
        } else if asks_about_clashes {
            self.puts_off_clashes = !match merge {
                Some(merge) => dialogs::git_conflict(ui.ctx(), &mut shell, merge),
                None => dialogs::clashes(ui.ctx(), &mut shell, clashes),
            };
        } else if let Some(game) = read_only {
            dialogs::read_only(ui.ctx(), &mut shell, game);
        }
        shell.requests
    }

    fn carry_out(&mut self, ctx: &Context, request: Request) {
        let game = self.bench.game();
        match request {
            Request::Action(action) => self.perform(ctx, action),
            Request::Command(Command::Edit(
                command @ (EditCommand::Apply(_) | EditCommand::Paste(_) | EditCommand::Duplicate),
            )) => self.edit(command),
            Request::Command(command) => self.bench.apply(command),
            Request::Dialog(dialog) => self.dialog = Some(dialog.into()),
            Request::Pick(purpose) => self.picker.browse(purpose, game),
            Request::TypePath(purpose) => self.picker.type_in(purpose, game),
            Request::Workspace(workspace) => self.workspace = workspace,
            Request::Edit(spot, key) => {
                self.workspace = Workspace::Edit;
                self.views.edit.jump_to(key);
                self.bench.apply(Command::Edit(EditCommand::Select(spot)));
            }
            Request::Write(spot) => {
                self.workspace = Workspace::Edit;
                self.views.edit.focus_script();
                self.bench.apply(Command::Edit(EditCommand::Select(spot)));
            }
            Request::EditShown(otherwise) => {
                let Some(scene) = game.and_then(OpenGame::scene) else { return };
                let thing = self.views.play.details.thing(scene).unwrap_or(otherwise);
                self.carry_out(ctx, Request::edit(scene, thing));
            }
            Request::Show(thing) => {
                let Some(scene) = game.and_then(OpenGame::scene) else { return };
                self.workspace = Workspace::Play;
                self.views.play.details.select(scene, thing);
            }
            Request::ShowChanges => {
                if let Some(fingerprint) = game.and_then(worth_reviewing) {
                    self.bench.apply(Command::Project(ProjectCommand::Review(fingerprint)));
                }
                self.show_saves_tab(saves::Tab::Changes);
            }
            Request::ShowClashes => {
                self.puts_off_clashes = false;
                self.bench.apply(Command::Edit(EditCommand::EndGesture));
            }
            Request::ShowChart(whose) => {
                self.workspace = Workspace::Proof;
                self.views.proof.show_chart(whose.is_some());
                if let Some(whose) = whose {
                    self.bench.apply(Command::Chart(ChartCommand::Follow(whose)));
                }
            }
            Request::ShowFindings => {
                self.workspace = Workspace::Proof;
                self.views.proof.show_findings();
            }
            Request::ShowEndings => {
                self.workspace = Workspace::Proof;
                self.views.proof.show_endings();
            }
            Request::ShowPlaythroughs => {
                self.workspace = Workspace::Proof;
                self.views.proof.show_playthroughs();
            }
            Request::FocusSearch => {
                self.workspace = Workspace::Edit;
                self.views.edit.focus_search();
            }
            Request::FocusStateFilter => {
                self.workspace = Workspace::Play;
                self.settings.state_panel = true;
                self.views.play.focus_filter();
            }
            Request::Setting(change) => {
                self.settings.change(change);
                self.settings.apply(ctx);
            }
            Request::Launch(path) => self.launch(&path),
            Request::Copied => self.bench.set_status(Status::new(Tone::Good, "Copied.")),
            Request::Clip { is_cut } => self.clip(ctx, is_cut),
            Request::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Request::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Request::Leave(Leaving::Game) => self.bench.apply(Command::Close),
            Request::Leave(Leaving::Window) => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Asks about an ending that the command makes, in whichever way it does.
    fn edit(&mut self, command: EditCommand) {
        let endings = |bench: &Workbench| Some(bench.game()?.editor()?.draft().endings.clone());
        let before = endings(&self.bench);
        self.bench.apply(Command::Edit(command));
        let Some((before, after)) = before.zip(endings(&self.bench)) else { return };
        if after.len() > before.len() {
            let unchanged = before.iter().zip(after.iter()).take_while(|(old, new)| old == new).count();
            self.dialog = Some(Dialog::NewEnding(Spot::Ending(unchanged)).into());
        }
    }

    fn clip(&mut self, ctx: &Context, is_cut: bool) {
        let Some(game) = self.bench.game() else { return };
        let Some((editor, text)) = game.editor().zip(game.clipping(is_cut)) else { return };
        ctx.copy_text(text);
        let spots = editor.all_selected();
        let things = looks::things_name(editor.draft(), &spots);
        let sentence = if is_cut { format!("Cut {things}, ready to be pasted.") } else { format!("Copied {things}.") };
        if is_cut {
            self.edit(EditCommand::Apply(Op::delete_all(&spots)));
        }
        self.bench.set_status(Status::new(Tone::Good, sentence));
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let action = match action {
            Action::Undo if self.shows_changes() => Action::UndoRules,
            Action::Redo if self.shows_changes() => Action::RedoRules,
            other => other,
        };
        if matches!(action, Action::AddRule | Action::AcceptRules | Action::Retire) {
            self.show_saves_tab(saves::Tab::Changes);
        }
        let Some(request) = perform::request_for(action, self.bench.game(), self.workspace) else { return };
        if action == Action::PlayFromHere {
            self.workspace = Workspace::Play;
        }
        self.carry_out(ctx, request);
    }

    fn shows_changes(&self) -> bool {
        self.workspace == Workspace::Saves && self.views.saves.tab == saves::Tab::Changes
    }

    fn show_saves_tab(&mut self, tab: saves::Tab) {
        self.workspace = Workspace::Saves;
        self.views.saves.tab = tab;
    }

    /// Hands a file or a folder to the program that the system has for it.
    fn launch(&mut self, path: &Path) {
        if !self.picker.has_dialogs || open::that_detached(path).is_err() {
            let text = format!("The system has no program to open it with. It is at {}", path.display());
            self.bench.set_status(Status::new(Tone::Warning, text));
        }
    }

    fn remember_settings(&mut self, ctx: &Context) {
        self.settings.maximized = ctx.input(|input| input.viewport().maximized).unwrap_or(false);
        if !self.settings.maximized {
            let window = ctx.input(|input| input.viewport().inner_rect).unwrap_or(ctx.content_rect());
            self.settings.window_size = (window.size() * ctx.zoom_factor()).round().into();
        }
        if self.settings != self.stored_settings && !ctx.input(|input| input.pointer.any_down()) {
            self.stored_settings = self.settings.clone();
            let settings = self.settings.clone();
            self.bench.store_settings(move |home| settings.store(home));
        }
    }
}

/// The fingerprint of a release whose saves break, or else of the revision that most invalidated saves have.
fn worth_reviewing(game: &OpenGame) -> Option<String> {
    let broken = game.patching.releases.broken().next().map(|judged| judged.release.fingerprint.clone());
    broken.or_else(|| game.saves.impact()?.commonest_revision.clone())
}

fn title_for(game: Option<&OpenGame>) -> String {
    let Some(game) = game else { return "Sceneproof".to_owned() };
    match game.saves.invalidated() {
        0 => format!("{} — Sceneproof", game.title()),
        saves => format!("{} — {} invalidated — Sceneproof", game.title(), words::count(saves, "save")),
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.poll(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
