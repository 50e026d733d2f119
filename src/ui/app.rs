use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Context, Event, Ui, ViewportCommand};

use super::backdrops::Backdrops;
use super::design::{self, Icon, Palette, widgets};
use super::dialogs::{self, Dialog, Leaving};
use super::keys::Keys;
use super::picker::Picker;
use super::settings::Settings;
use super::shell::{Shell, Workspace};
use super::{banner, edit, play, problems, proof, saves, start, status_bar, top_bar};
use crate::engine::edit::Spot;
use crate::engine::problem::words;
use crate::store::disk;
use crate::store::project::Home;
use crate::workbench::{Command, EditCommand, Focus, OpenGame, SavesCommand, Workbench};

/// The whole window.
pub struct App {
    pub(super) bench: Workbench,
    pub(super) settings: Settings,
    stored_settings: Settings,
    backdrops: Backdrops,
    pub(super) workspace: Workspace,
    keys: Keys,
    pub(super) picker: Picker,
    pub(super) dialog: Option<Dialog>,
    start: start::StartPage,
    pub(super) views: Views,
    title: String,
    /// Set once unsaved edits have been dealt with.
    pub(super) may_close: bool,
}

/// What the panels remember about one game.
#[derive(Default)]
pub(super) struct Views {
    game: Option<PathBuf>,
    pub play: play::PlayView,
    pub edit: edit::EditView,
    proof: proof::ProofView,
    pub saves: saves::SavesView,
    /// Whether the user has closed the question about a clash with the file, for now.
    puts_off_clashes: bool,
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
            may_close: false,
            start: start::StartPage::default(),
            views: Views::default(),
            title: String::new(),
        }
    }

    /// Asks for paths in a field of its own, and never starts another program: for tests and for kiosks.
    #[must_use]
    pub fn without_system_dialogs(mut self) -> Self {
        self.picker.has_dialogs = false;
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
        self.bench.poll();
        let focus = self.bench.take_focus();
        let game = self.bench.game();
        if self.views.game.as_deref() != game.map(OpenGame::path) {
            self.views = Views { game: game.map(|game| game.path().to_owned()), ..Views::default() };
            (self.workspace, self.dialog) = (Workspace::Play, None);
        }
        match focus {
            Some(Focus::Play) => self.workspace = Workspace::Play,
            Some(Focus::Edit) => self.workspace = Workspace::Edit,
            Some(Focus::Saves) => (self.workspace, self.views.saves.tab) = (Workspace::Saves, saves::Tab::Saves),
            None => {}
        }
        if ctx.input(|input| input.viewport().close_requested())
            && game.is_some_and(OpenGame::is_dirty)
            && !self.may_close
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Unsaved(Leaving::Window, false));
        }
        let title = match game.map(|game| (game.title(), game.invalidated())) {
            None => "Sceneproof".to_owned(),
            Some((game, 0)) => format!("{game} — Sceneproof"),
            Some((game, saves)) => format!("{game} — {} invalidated — Sceneproof", words::count(saves, "save")),
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Lays out one frame, then carries out what was asked for in it.
    pub fn show(&mut self, ui: &mut Ui) {
        let (bench, workspace) = (&self.bench, self.workspace);
        let mut shell = Shell {
            bench,
            workspace,
            settings: &mut self.settings,
            backdrops: &mut self.backdrops,
            requests: Vec::new(),
        };
        let game = bench.game();
        let clashes = game.and_then(OpenGame::editor).map_or(&[][..], |editor| editor.clashes());
        self.views.puts_off_clashes &= !clashes.is_empty();
        let asks_about_clashes = !clashes.is_empty() && !self.views.puts_off_clashes;
        let is_asking = self.dialog.is_some()
            || self.picker.is_open()
            || asks_about_clashes
            || game.is_some_and(|it| it.offer().is_some());
        self.keys.read(ui.ctx(), &mut shell, is_asking);
        read_window_events(ui.ctx(), &mut shell, is_asking);
        top_bar::show(ui, &mut shell);
        status_bar::show(ui, &mut shell);
        match game {
            Some(game) => self.views.show(ui, &mut shell, game),
            None => self.start.show(ui, &mut shell),
        }
        start::drop_hint(ui.ctx());

        self.picker.show(ui.ctx(), game).into_iter().for_each(|command| shell.ask(command));
        if let Some(dialog) = &mut self.dialog {
            let stays = dialog.show(ui.ctx(), &mut shell, &mut self.views.saves.slots);
            self.dialog.take_if(|_| !stays);
        } else if let Some(offer) = game.and_then(OpenGame::offer).filter(|_| !self.picker.is_open()) {
            dialogs::offer(ui.ctx(), &mut shell, offer);
        } else if asks_about_clashes {
            self.views.puts_off_clashes = !dialogs::clashes(ui.ctx(), &mut shell, clashes);
        }
        for request in shell.requests {
            self.carry_out(ui.ctx(), request);
            ui.ctx().request_repaint();
        }
        self.remember_settings(ui.ctx());
    }

    fn remember_settings(&mut self, ctx: &Context) {
        let (size, maximized) = ctx.input(|input| (input.viewport().inner_rect, input.viewport().maximized));
        self.settings.maximized = maximized.unwrap_or(false);
        if !self.settings.maximized {
            let size = size.unwrap_or(ctx.content_rect()).size() * ctx.zoom_factor();
            self.settings.window_size = size.round().into();
        }
        if self.settings != self.stored_settings && !ctx.input(|input| input.pointer.any_down()) {
            self.stored_settings = self.settings.clone();
            let settings = self.settings.clone();
            self.bench.store_settings(move |home| settings.store(home));
        }
    }
}

impl Views {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        self.puts_off_clashes &= !banner::show(ui, shell, game);
        problems::panel(ui, shell, game);
        match (shell.workspace, game.run(), game.editor()) {
            (Workspace::Edit, _, Some(editor)) => self.edit.show(ui, shell, game, editor),
            (Workspace::Play, Some(run), _) => self.play.show(ui, shell, game, run),
            (Workspace::Proof, Some(run), _) => self.proof.show(ui, shell, game, run),
            (Workspace::Saves, Some(_), _) => self.saves.show(ui, shell, game),
            _ => {
                let place = if game.can_fix_problems() {
                    "Click a problem below to fix it"
                } else {
                    "Fix the problem below in your text editor and save"
                };
                CentralPanel::no_frame().frame(egui::Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
                    widgets::empty_state(
                        ui,
                        Icon::FileX,
                        "This scene can't be played yet",
                        &format!("{place}. The game starts by itself."),
                    );
                });
            }
        }
    }
}

/// Only a PNG can be a backdrop, but whoever drops one of the others meant it to be.
const IMAGES: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];

fn read_window_events(ctx: &Context, shell: &mut Shell<'_>, is_asking: bool) {
    let (has_focus, dropped) = ctx.input(|input| {
        (
            input.events.contains(&Event::WindowFocused(true)),
            Vec::from_iter(input.raw.dropped_files.iter().map(|it| it.path().to_owned())),
        )
    });
    if has_focus {
        shell.ask(Command::CheckFiles);
    }
    let editor = shell.bench.game().and_then(OpenGame::editor).filter(|_| shell.workspace == Workspace::Edit);
    match (&*dropped, editor.map(|editor| editor.selection())) {
        ([], _) => {}
        ([image], Some(Spot::Room(room) | Spot::Hotspot(room, _)))
            if IMAGES.iter().any(|it| disk::has_extension(image, it)) =>
        {
            shell.ask(EditCommand::SetBackdrop(Spot::Room(room), image.clone()));
        }
        _ => shell.ask(Command::Dropped(dropped)),
    }
    if shell.workspace == Workspace::Saves && !is_asking && !ctx.text_edit_focused() {
        widgets::take_paste(ctx).into_iter().for_each(|text| shell.ask(SavesCommand::Paste(text)));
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
