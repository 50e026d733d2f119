mod requests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Ui, ViewportCommand};

use super::backdrops::Backdrops;
use super::dialogs::{self, OpenDialog};
use super::keys::Keys;
use super::picker::Picker;
use super::request::{Dialog, Leaving, Request, Workspace};
use super::settings::Settings;
use super::shell::Shell;
use super::start::StartPage;
use super::views::Views;
use super::{banner, design, events, saves, start, status_bar, top_bar};
use crate::engine::problem::words;
use crate::store::project::Home;
use crate::workbench::{Command, Focus, OpenGame, Workbench};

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

    fn shows_changes(&self) -> bool {
        self.workspace == Workspace::Saves && self.views.saves.tab == saves::Tab::Changes
    }

    fn show_saves_tab(&mut self, tab: saves::Tab) {
        self.workspace = Workspace::Saves;
        self.views.saves.tab = tab;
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
