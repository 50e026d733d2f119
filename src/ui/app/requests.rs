//! Carries out what the panels have asked for during a frame.

use std::path::Path;

use egui::{Context, ViewportCommand};

use super::App;
use crate::engine::edit::{Op, Spot};
use crate::ui::actions::Action;
use crate::ui::request::{Dialog, Leaving, Request, Workspace};
use crate::ui::{looks, perform, saves};
use crate::workbench::{ChartCommand, Command, EditCommand, OpenGame, ProjectCommand, Status, Tone, Workbench};

impl App {
    pub(super) fn carry_out(&mut self, ctx: &Context, request: Request) {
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

    /// Hands a file or a folder to the program that the system has for it.
    fn launch(&mut self, path: &Path) {
        if !self.picker.has_dialogs || open::that_detached(path).is_err() {
            let text = format!("The system has no program to open it with. It is at {}", path.display());
            self.bench.set_status(Status::new(Tone::Warning, text));
        }
    }
}

/// The fingerprint of a release whose saves break, or else of the revision that most invalidated saves have.
fn worth_reviewing(game: &OpenGame) -> Option<String> {
    let broken = game.patching.releases.broken().next().map(|judged| judged.release.fingerprint.clone());
    broken.or_else(|| game.saves.impact()?.commonest_revision.clone())
}
