//! After *Save scene as*, the work that isn't in the scene goes on in the copy.

use std::path::PathBuf;

use super::OpenGame;
use crate::engine::edit::{Op, RuleChange};
use crate::store::disk;
use crate::workbench::command::EditCommand;
use crate::workbench::outcome::{Handover, Notice};
use crate::workbench::status::{Status, Tone};

impl OpenGame {
    /// The unsaved edits are the copy's from now on, unless some of them can't go there.
    pub(super) fn hand_over_to(&mut self, copy: PathBuf, warning: Option<Status>) {
        let mut handover = Handover { warnings: Vec::from_iter(warning.map(|it| it.text)), ..Handover::default() };
        if let Some(warning) = self.editing.half_typed_warning() {
            handover.half_typed = self.editor().map(|editor| editor.manuscripts().clone());
            handover.warnings.push(warning);
        }
        let file = disk::file_name(&self.path);
        let has_the_releases = disk::folder_of(&disk::absolute(&copy)) == disk::folder_of(&self.path);
        match self.unsaved_rules() {
            None => self.leave_edits(),
            Some(rules) if has_the_releases => {
                handover.rules = Some(rules);
                handover.warnings.push(format!(
                    "The new upgrade rules came along. Save once more to store them, which does so for {file} too."
                ));
                self.leave_edits();
            }
            Some(_) => handover.warnings.push(format!(
                "The releases stay in the folder of {file}, and so do the new upgrade rules. They come back, with \
                 your unsaved edits, when you open it."
            )),
        }
        self.notices.push(Notice::SavedAs(copy, Box::new(handover)));
    }

    pub(in crate::workbench) fn take_over(&mut self, Handover { half_typed, rules, warnings }: Handover) {
        if let Some(manuscripts) = half_typed {
            self.editing.take_over_texts(manuscripts);
            self.logging.keep_unsaved_edits(self.editing.unsaved_edits());
        }
        if let Some(rules) = rules {
            self.apply_edit(EditCommand::Apply(Op::ChangeRules(rules)));
        }
        if !warnings.is_empty() {
            self.out.say(Tone::Warning, warnings.join(" "));
        }
    }

    /// From the stored rules of the latest release to those of the draft, if the editor has changed any.
    fn unsaved_rules(&self) -> Option<RuleChange> {
        let log = self.editor()?.unsaved_log();
        if !log.changes_rules() {
            return None;
        }
        let stored = self.judging.stored_decisions();
        let leaves = stored.releases.last()?.fingerprint.clone();
        let before = stored.rules_leaving(&leaves);
        let after = log.rules_after(&leaves, before.clone());
        (after != before).then_some(RuleChange { leaves, before, after })
    }

    /// Unlike discarding them, this stores no rule.
    fn leave_edits(&mut self) {
        self.editing.apply(EditCommand::Revert, self.watch.art(), &mut self.out);
        self.logging.keep_unsaved_edits(None);
    }
}
