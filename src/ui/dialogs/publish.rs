//! Publishing: the gate, the release's name, the page's file, and then the result.

use egui::{Context, Ui};

use crate::engine::problem::words::quote;
use crate::engine::scene::Scene;
use crate::engine::upgrade::OldSaves;
use crate::jobs::publish::{self, WrittenPage};
use crate::store::disk;
use crate::ui::design::modal::{body, buttons, buttons_with_remark, default_button, frame, is_entered};
use crate::ui::design::{Icon, size, space, text, widgets};
use crate::ui::gate::{self, Standing};
use crate::ui::picker::typed_path;
use crate::ui::purpose::Purpose;
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{Command, OpenGame, PublishCommand, PublishForm, PublishStage, Tone};

const WIDTH: f32 = size::DIALOG * 1.4;
const MOST_BACKDROPS_NAMED: usize = 5;

pub fn publish(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
    let is_open = frame(ctx, "Publish as a web page", WIDTH, |ui| match game.publishing.stage() {
        PublishStage::Working => {
            widgets::waiting(ui, "Checking earlier saves, and writing the page…");
            buttons(ui, |_| ());
        }
        PublishStage::Written { page, has_been_shown } => {
            if !has_been_shown {
                shell.ask(Request::Launch(page.path.clone()));
                shell.ask(Command::Publish(PublishCommand::Shown));
            }
            body(ui, |ui| written(ui, game.publishing.form(), page));
            written_buttons(ui, shell, page);
        }
        _ => filling(ui, shell, game, scene),
    });
    if !is_open {
        shell.ask(Command::Publish(PublishCommand::Close));
    }
}

fn filling(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, scene: &Scene) {
    let mut form = game.publishing.form().clone();
    let is_forced = risks_saves(game);
    caution(ui, game, is_forced);
    let (standing, is_entered) = body(ui, |ui| {
        let standing = gate::show(ui, shell, game);
        (standing, fields(ui, shell, &mut form, scene))
    });
    if form != *game.publishing.form() {
        shell.ask(Command::Publish(PublishCommand::Fill(form.clone())));
    }

    let request = request(&form, game, scene, is_forced);
    let is_clean = standing != Standing::Fails && !is_forced;
    let what_is_missing = request.as_ref().err().copied().unwrap_or_default();
    buttons_with_remark(ui, what_is_missing, |ui| {
        // A scene that isn't saved can't be published "anyway".
        let button = ui.add_enabled_ui(request.is_ok(), |ui| {
            if is_clean || !is_saved(game) {
                widgets::primary_button(ui, Icon::Globe, "Publish")
            } else {
                widgets::button(ui, Icon::TriangleAlert, "Publish anyway")
            }
        });
        if let Ok(request) = request
            && (button.inner.clicked() || (is_entered && is_clean))
        {
            shell.ask(Command::Publish(PublishCommand::Start(request)));
        }
    });
}

/// Above the part that scrolls, so that it is seen in any window.
fn caution(ui: &mut Ui, game: &OpenGame, is_forced: bool) {
    if let PublishStage::Failed(failure) = game.publishing.stage() {
        widgets::toned(ui, failure.tone, &failure.text);
    } else if is_forced {
        widgets::toned(ui, Tone::Warning, "Players of an earlier release may lose their game if you publish now.");
    }
}

fn is_saved(game: &OpenGame) -> bool {
    !game.is_dirty() && game.editing.is_on_disk()
}

/// Returns whether Enter was pressed in one of them.
fn fields(ui: &mut Ui, shell: &mut Shell<'_>, form: &mut PublishForm, scene: &Scene) -> bool {
    widgets::section(ui, if form.is_playtest { "Name of this build" } else { "Name of this release" });
    let name = widgets::field(ui, &mut form.name, Icon::Tag, "Name, such as 1.0", f32::INFINITY);
    let is_name_entered = is_entered(ui, &name, &form.name);

    widgets::section(ui, "File, beside the scene unless you say where");
    let mut typed = file_name(form, scene);
    let browse = |ui: &mut Ui| shell.ask_if(&widgets::button(ui, Icon::FolderOpen, "Browse…"), Purpose::Page);
    let field = |ui: &mut Ui| widgets::field(ui, &mut typed, Icon::FileCode, "The page's file", f32::INFINITY);
    let file = widgets::sides(ui, browse, field).inner;
    if file.changed() {
        form.file = Some(typed);
    }

    widgets::option(ui, |ui| ui.checkbox(&mut form.has_hints, "Give players a Hint button"));
    widgets::option(ui, |ui| ui.checkbox(&mut form.is_playtest, "For a playtest: record what testers do"));
    ui.label(text::small(if form.is_playtest {
        "Testers are told that the page records, and send you a file. Later versions need not keep this build's saves."
    } else {
        "The scene is kept as a release, and every later version is checked against its saves."
    }));
    is_name_entered || widgets::is_entered(ui, &file)
}

fn file_name(form: &PublishForm, scene: &Scene) -> String {
    let usual = || format!("{}{}.html", scene.game_id(), if form.is_playtest { "-playtest" } else { "" });
    form.file.clone().unwrap_or_else(usual)
}

/// Whether the user has been shown that saves aren't proved to survive. Only then may the gate be forced.
fn risks_saves(game: &OpenGame) -> bool {
    let releases = &game.patching.releases;
    let is_unproved = releases.gated().any(|it| !matches!(it.old_saves(), OldSaves::Current | OldSaves::Safe));
    (is_unproved && !releases.is_busy()) || matches!(game.publishing.stage(), PublishStage::HeldBack)
}

/// Fails with what has to be done first.
fn request(
    form: &PublishForm,
    game: &OpenGame,
    scene: &Scene,
    is_forced: bool,
) -> Result<publish::Request, &'static str> {
    if !is_saved(game) {
        return Err("Fix and save the scene first.");
    }
    if form.name.trim().is_empty() {
        return Err("Give it a name first.");
    }
    let file = typed_path(&file_name(form, scene)).ok_or("Name the file first.")?;
    let file = if file.extension().is_none() { file.with_extension("html") } else { file };
    let out = disk::folder_of(game.path()).join(file);
    Ok(publish::Request {
        name: form.name.clone(),
        may_replace: form.replaceable.as_ref() == Some(&out),
        out,
        is_playtest: form.is_playtest,
        has_hints: form.has_hints,
        is_forced,
    })
}

fn written(ui: &mut Ui, form: &PublishForm, page: &WrittenPage) {
    let kind = if form.is_playtest { "The playtest build" } else { "Release" };
    widgets::toned(ui, Tone::Good, &format!("{kind} {} is published.", quote(form.name.trim())));
    ui.label(text::mono(text::short_path(&page.path)));
    ui.label(if form.is_playtest {
        "Send this one file to your testers. Drop the recordings that they send back on this window."
    } else {
        "This one file is the whole game. Send it to players, or upload it."
    });
    ui.label(text::muted("A copy of the scene is in the folder .sceneproof. Keep that folder with your game."));
    for problem in page.left_out.iter().take(MOST_BACKDROPS_NAMED) {
        let file = problem.file.as_deref().map(disk::file_name).unwrap_or_default();
        widgets::toned(ui, Tone::Warning, &format!("The backdrop {} was left out. {}", quote(&file), problem.message));
    }
    widgets::more(ui, page.left_out.len(), MOST_BACKDROPS_NAMED);
    languages(ui, page);
}

fn written_buttons(ui: &mut Ui, shell: &mut Shell<'_>, page: &WrittenPage) {
    ui.add_space(space::XS);
    let all = |ui: &mut Ui| {
        if default_button(ui, Icon::Check, "Done") {
            ui.close();
        }
        shell.ask_if(&widgets::button(ui, Icon::Globe, "Open the page"), Request::Launch(page.path.clone()));
        let folder = disk::folder_of(&page.path).to_owned();
        shell.ask_if(&widgets::button(ui, Icon::Folder, "Show its folder"), Request::Launch(folder));
    };
    widgets::sides(ui, all, |_| ());
}

fn languages(ui: &mut Ui, page: &WrittenPage) {
    for (language, progress) in &page.languages {
        let tone = if progress.is_complete() { Tone::Good } else { Tone::Warning };
        widgets::toned(ui, tone, &format!("It offers {language}: {}.", progress.summary()));
    }
    for problem in &page.languages_left_out {
        let file = problem.file.as_deref().map(disk::file_name).unwrap_or_default();
        widgets::toned(
            ui,
            Tone::Warning,
            &format!("The translation {} was left out. {}", quote(&file), problem.message),
        );
    }
}
