use std::sync::Arc;

use super::change::Change;
use super::origin::{Downfall, Origin};
use super::prospect::{Hint, HintLevel, Prospect};
use super::repair::{self, NoRepair, Repair};
use super::seen::Seen;
use crate::engine::problem::Code;
use crate::engine::proof::Limits;
use crate::engine::scene::Scene;
use crate::engine::triage::judge::SaveJudge;
use crate::engine::triage::reading::Reading;
use crate::engine::triage::verdict::Verdict;

/// What a player sent, with the answers that are in so far.
///
/// The answers are about the [subject](Self::subject). Each is `None` until it has been asked for, or if it doesn't
/// apply.
#[derive(Clone, Debug)]
pub struct Ticket {
    /// The revision that the player runs.
    pub scene: Arc<Scene>,
    /// Its name, if it is a release.
    pub release: Option<String>,
    pub sent: SaveFile,
    /// The backup that came along with a damaged save.
    pub backup: Option<SaveFile>,
    pub seen: Option<Seen>,
    pub prospect: Option<Prospect>,
    /// Whether several endings count only because none is marked.
    pub counts_any_ending: bool,
    pub repairs: Option<Result<Vec<Repair>, NoRepair>>,
    pub origin: Option<Origin>,
    pub downfall: Option<Downfall>,
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub struct SaveFile {
    pub name: String,
    /// Whether it is named like a backup.
    pub is_backup: bool,
    pub reading: Reading,
    pub verdict: Verdict,
}

/// What support has picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    /// The index of one of the alternatives.
    pub repair: usize,
    pub hint: Option<HintLevel>,
    /// Allows a fix that drops contents of a save that may be newer.
    pub drop_missing: bool,
}

impl Ticket {
    pub fn new(judge: &SaveJudge, sent: SaveFile, backup: Option<SaveFile>) -> Self {
        let mut ticket = Self {
            scene: judge.scene.clone(),
            release: judge.release().map(str::to_owned),
            sent,
            backup,
            seen: None,
            prospect: None,
            counts_any_ending: judge.goals.is_any_of_several(),
            repairs: None,
            origin: None,
            downfall: None,
            is_complete: false,
        };
        let SaveFile { reading, verdict, .. } = ticket.subject();
        ticket.seen = Seen::of(judge, reading, verdict);
        ticket
    }

    /// The backup, if it stands in for a save from which no state can be taken.
    pub fn backup_in_use(&self) -> Option<&SaveFile> {
        let sent = &self.sent.verdict;
        // Such a file is good, and only can't be read here. Going back to its backup would cost the player progress.
        let may_be_good = sent.has(Code::UnknownVersion) || sent.has(Code::Sealed);
        if sent.state.is_some() || may_be_good {
            return None;
        }
        self.backup.as_ref().filter(|backup| backup.verdict.state.is_some())
    }

    pub fn subject(&self) -> &SaveFile {
        self.backup_in_use().unwrap_or(&self.sent)
    }

    pub fn ask_prospect(&mut self, judge: &SaveJudge, limits: &Limits) {
        self.prospect = Prospect::of(judge, &self.subject().verdict, limits);
    }

    /// Needs the prospect.
    pub fn ask_repairs(&mut self, judge: &SaveJudge, limits: &Limits) {
        let SaveFile { reading, verdict, .. } = self.subject();
        let mut repairs = match &self.prospect {
            Some(prospect) => repair::repairs(judge, reading, verdict, prospect, limits),
            None => Err(NoRepair::NoState),
        };
        if let (Some(backup), Ok(repairs)) = (self.backup_in_use(), &mut repairs) {
            for repair in repairs {
                repair.changes.insert(0, Change::StartFromBackup(backup.name.clone()));
            }
        }
        self.repairs = Some(repairs);
    }

    /// Needs the prospect, and is the last question.
    pub fn ask_origin(&mut self, judge: &SaveJudge, limits: &Limits) {
        let SaveFile { reading, verdict, .. } = self.subject();
        let origin = Origin::of(judge, reading, limits);
        if let (Some(origin), Some(Prospect::Stuck(_))) = (&origin, &self.prospect) {
            self.downfall = Downfall::of(judge, reading, verdict, origin, limits);
        }
        self.origin = origin;
        self.is_complete = true;
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.prospect.as_ref()?.hint()
    }

    pub fn alternatives(&self) -> &[Repair] {
        if let Some(Ok(repairs)) = &self.repairs { repairs } else { &[] }
    }

    /// Whether the repair is only written with [`Choices::drop_missing`].
    pub fn needs_consent(&self, repair: &Repair) -> bool {
        let made_with = self.subject().verdict.made_with.as_ref();
        repair.drops_something() && made_with.is_some_and(|made_with| !made_with.is_known_to_be_older())
    }

    /// The repair that may be written and announced.
    pub fn fix(&self, choices: Choices) -> Result<&Repair, NoRepair> {
        if let Some(Err(none)) = &self.repairs {
            return Err(none.clone());
        }
        let repair = self.alternatives().get(choices.repair).ok_or(NoRepair::NotFound)?;
        match &self.subject().verdict.made_with {
            Some(made_with) if self.needs_consent(repair) && !choices.drop_missing => {
                Err(NoRepair::WouldDrop(made_with.clone()))
            }
            _ => Ok(repair),
        }
    }
}
