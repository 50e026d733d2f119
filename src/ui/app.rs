use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Context, Event, Ui, ViewportCommand};

use super::actions::Action;
use super::backdrops::Backdrops;
use super::design::{self, Icon, Palette, widgets};
use super::help::Help;
use super::keys::Keys;
use super::picker::{Picker, Purpose};
use super::settings::{Settings, Theme, ZOOM_RANGE};
use super::shell::{Request, Shell, Workspace};
use super::{banner, play, problems, saves, start, status_bar, top_bar};
use crate::disk;
use crate::problem::words;
use crate::project::Home;
use crate::workbench::{Command, OpenGame, PlayCommand, Status, Tone, Workbench};

/// The whole window.
pub struct App {
    bench: Workbench,
    settings: Settings,
    stored_settings: Settings,
    backdrops: Backdrops,
    workspace: Workspace,
    keys: Keys,
    picker: Picker,
    help: Option<Help>,
    start: start::StartPage,
    views: Views,
    title: String,
}

/// What the panels remember about one game.
#[derive(Default)]
struct Views {
    game: Option<PathBuf>,
    play: play::PlayView,
    saves: saves::SavesView,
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
            help: None,
            start: start::StartPage::default(),
            views: Views::default(),
            title: String::new(),
        }
    }

    pub fn workbench(&self) -> &Workbench {
        &self.bench
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The part of a frame that also runs while the window is hidden, so that the task bar stays true.
    pub fn poll(&mut self, ctx: &Context) {
        self.bench.poll();
        let game = self.bench.game();
        if self.views.game.as_deref() != game.map(OpenGame::path) {
            self.views = Views { game: game.map(|game| game.path().to_owned()), ..Views::default() };
            self.workspace = Workspace::Play;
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
        self.keys.read(ui.ctx(), &mut shell, self.help.is_some() || self.picker.is_open());
        read_window_events(ui.ctx(), &mut shell);

        top_bar::show(ui, &mut shell);
        status_bar::show(ui, &mut shell);
        match bench.game() {
            Some(game) => self.views.show(ui, &mut shell, game),
            None => self.start.show(ui, &mut shell),
        }
        start::drop_hint(ui.ctx());
        self.help = self.help.filter(|help| help.show(ui.ctx()));
        if let Some((Purpose::Scene, scene)) = self.picker.show(ui.ctx()) {
            shell.ask(Command::Open { scene, slot: None });
        }

        for request in shell.requests {
            match request {
                Request::Action(action) => self.perform(ui.ctx(), action),
                Request::Command(command) => self.bench.apply(command),
            }
            ui.ctx().request_repaint();
        }
        self.remember_settings(ui.ctx());
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let game = self.bench.game();
        let mut change = |change: &dyn Fn(&mut Settings)| {
            change(&mut self.settings);
            self.settings.zoom =
                ((self.settings.zoom * 10.0).round() / 10.0).clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
            self.settings.apply(ctx);
        };
        match action {
            Action::Open => self.picker.browse(Purpose::Scene),
            Action::OpenTyped => self.picker.type_in(Purpose::Scene),
            Action::StartPage => self.bench.apply(Command::Close),
            Action::EditInEditor => self.launch(game.map(|game| game.path().to_owned())),
            Action::ShowSceneFolder => self.launch(game.map(|game| disk::folder_of(game.path()).to_owned())),
            Action::ShowSlotFolder => self.launch(game.map(|game| game.slot().folder().to_owned())),
            Action::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Action::Save => self.bench.apply(Command::Play(PlayCommand::Save)),
            Action::Load => self.bench.apply(Command::Play(PlayCommand::Load)),
            Action::New => self.bench.apply(Command::Play(PlayCommand::New)),
            Action::DesignerView => change(&|settings| settings.designer_view ^= true),
            Action::FilterState => {
                (self.workspace, self.settings.state_panel) = (Workspace::Play, true);
                self.views.play.focus_filter();
            }
            Action::ShowPlay => self.workspace = Workspace::Play,
            Action::ShowSaves => self.workspace = Workspace::Saves,
            Action::HistoryPanel => change(&|settings| settings.history_panel ^= true),
            Action::StatePanel => change(&|settings| settings.state_panel ^= true),
            Action::DarkTheme => change(&|settings| settings.theme = Theme::Dark),
            Action::LightTheme => change(&|settings| settings.theme = Theme::Light),
            Action::SystemTheme => change(&|settings| settings.theme = Theme::System),
            Action::ZoomIn => change(&|settings| settings.zoom += 0.1),
            Action::ZoomOut => change(&|settings| settings.zoom -= 0.1),
            Action::ResetZoom => change(&|settings| settings.zoom = 1.0),
            Action::Shortcuts => self.help = Some(Help::Shortcuts),
            Action::About => self.help = Some(Help::About),
        }
    }

    /// Hands a file or a folder to the program that the system has for it.
    fn launch(&mut self, path: Option<PathBuf>) {
        let Some(path) = path else { return };
        if open::that_detached(&path).is_err() {
            let text = format!("The system has no program to open it with. It is at {}", path.display());
            self.bench.set_status(Status::new(Tone::Warning, text));
        }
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
        banner::show(ui, shell, game);
        problems::panel(ui, shell, game);
        match (game.run(), shell.workspace) {
            (Some(run), Workspace::Play) => self.play.show(ui, shell, game, run),
            (Some(run), Workspace::Saves) => self.saves.show(ui, shell, game, run.scene()),
            (None, _) => {
                CentralPanel::no_frame().frame(egui::Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
                    let advice = "Fix the problems below in your text editor and save. The game starts by itself.";
                    widgets::empty_state(ui, Icon::FileX, "This scene can't be played yet", advice);
                });
            }
        }
    }
}

fn read_window_events(ctx: &Context, shell: &mut Shell<'_>) {
    ctx.input(|input| {
        if input.events.contains(&Event::WindowFocused(true)) {
            shell.ask(Command::CheckFiles);
        }
        if let Some(scene) = input.raw.dropped_files.first().map(|file| Path::to_owned(file.path())) {
            shell.ask(Command::Open { scene, slot: None });
        }
    });
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.poll(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
