use super::made_with::MadeWith;
use super::verdict::{Status, Verdict};
use crate::engine::problem::Code;
use crate::engine::proof::Progress;

/// The answer to "will it load?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Headline {
    Loads,
    /// The save is of this revision, and only its encoding or a message around it is in the way.
    LoadsOnceCleaned,
    /// Proved: everything in it has a place, no rule changes it, and it can be won in every way that it could.
    LosesNothing,
    LosesEnding,
    /// It can be won, but whether in every way that it could is undecided.
    MayLoseEnding,
    ChangedByRules,
    AtLosingEnding,
    /// Migration isn't what made it so.
    StillStuck,
    WouldBeStuck,
    Undecided,
    MayBeNewer,
    IsNewer,
    ReleaseMissing,
    Conflict,
    Invalid,
    NotASave,
    OtherGame,
    Unreadable,
}

impl Headline {
    pub fn of(verdict: &Verdict) -> Self {
        match (verdict.status, &verdict.made_with) {
            (Status::Current, _) => Self::Loads,
            (Status::OtherGame, _) => Self::OtherGame,
            (Status::Unreadable, _) => Self::Unreadable,
            (Status::Invalid, _) if verdict.has(Code::NotASave) || verdict.has(Code::SceneNotSave) => Self::NotASave,
            (Status::Invalid, _) => Self::Invalid,
            (_, Some(MadeWith::This)) => Self::LoadsOnceCleaned,
            (_, Some(MadeWith::Unknown)) => Self::MayBeNewer,
            (_, Some(MadeWith::LaterRelease(_))) => Self::IsNewer,
            (_, Some(MadeWith::MissingRelease(_))) => Self::ReleaseMissing,
            (Status::Conflict, _) => Self::Conflict,
            (Status::Migratable, _) => Self::of_migration(verdict),
        }
    }

    fn of_migration(verdict: &Verdict) -> Self {
        match verdict.progress {
            Some(Progress::Stuck) if verdict.is_safe => Self::StillStuck,
            Some(Progress::Stuck) => Self::WouldBeStuck,
            Some(Progress::Lost) => Self::AtLosingEnding,
            Some(Progress::Undecided) | None => Self::Undecided,
            Some(_) if !verdict.lost_endings.endings.is_empty() => Self::LosesEnding,
            Some(_) if verdict.lost_endings.stop.is_some() => Self::MayLoseEnding,
            Some(_) if !verdict.rules.is_empty() => Self::ChangedByRules,
            Some(_) => Self::LosesNothing,
        }
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Loads => "Yes. The game loads it as it is.",
            Self::LoadsOnceCleaned => "No, but the save in it is whole, and a clean copy loads.",
            Self::LosesNothing => "No, but migrating it loses nothing.",
            Self::LosesEnding => "No. It can be migrated and then won, but it loses an ending.",
            Self::MayLoseEnding => "No. It can be migrated and then won, but whether it loses an ending is undecided.",
            Self::ChangedByRules => "No. It can be migrated, and upgrade rules then change it.",
            Self::AtLosingEnding => "No. It can be migrated, and is then at a losing ending.",
            Self::StillStuck => "No. It can be migrated, but the player was stuck already and stays so.",
            Self::WouldBeStuck => "No, and once migrated the player would be stuck.",
            Self::Undecided => "No. It can be migrated, but whether it can then be won is undecided.",
            Self::MayBeNewer => "Not in this version. The save may be from a newer one.",
            Self::IsNewer => "Not in this version. The save is from a newer one.",
            Self::ReleaseMissing => "No, and what migrating it would cost can't be checked.",
            Self::Conflict => "No, and something in it has no place in this revision.",
            Self::Invalid => "No. It isn't a valid save.",
            Self::NotASave => "No. It isn't a save.",
            Self::OtherGame => "No. It belongs to another game.",
            Self::Unreadable => "It can't be read.",
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::testing::{edited, judge_of, save_after, tower, verdict_on, without_the_envelope};
    use super::*;
    use crate::engine::proof::Stop;

    #[test]
    fn a_reworded_game_loses_nothing_only_for_a_save_that_is_known_and_winnable() {
        let old = tower();
        let new = edited(&old, "A tower", "The tower");
        let headline =
            |releases: &[_], steps| Headline::of(&verdict_on(&judge_of(&new, releases), &save_after(&old, steps)));
        let released = [old.clone()];
        assert_eq!(headline(&released, &["envelope"]), Headline::LosesNothing);
        assert_eq!(headline(&released, &["envelope", "drain"]), Headline::StillStuck);
        assert_eq!(headline(&[], &["envelope"]), Headline::MayBeNewer);
    }

    #[test]
    fn a_save_of_a_later_release_is_called_newer() {
        let old = tower();
        let new = edited(&old, "A tower", "The tower");
        let verdict = verdict_on(&judge_of(&old, &[old.clone(), new.clone()]), &save_after(&new, &[]));
        assert_eq!(Headline::of(&verdict), Headline::IsNewer);
    }

    #[test]
    fn a_mailed_save_is_migratable_and_says_what_changed() {
        let judge = judge_of(&tower(), &[]);
        let verdict = verdict_on(&judge, &save_after(&judge.scene, &[]).replace('\n', "\n> "));
        assert_eq!((verdict.status, Headline::of(&verdict)), (Status::Migratable, Headline::LoadsOnceCleaned));
        assert_eq!(verdict.problems[0].message, "The save is in a mail or chat message, which quoted its lines.");
    }

    #[test]
    fn an_undecided_save_names_the_limit_and_stays_behind() {
        let old = tower();
        let check = |time: Duration, memory: usize, stop: Stop, words: &str| {
            let mut judge = judge_of(&without_the_envelope(&old), std::slice::from_ref(&old));
            judge.limits.time = time;
            judge.limits.memory = memory;
            let verdict = verdict_on(&judge, &save_after(&old, &[]));
            assert_eq!(
                (Headline::of(&verdict), verdict.stop, verdict.is_safe),
                (Headline::Undecided, Some(stop), false)
            );
            assert!(verdict.problems[0].message.contains(words));
        };
        check(Duration::ZERO, usize::MAX, Stop::Time, "time limit");
        check(Duration::MAX, 0, Stop::Memory, "memory limit");
    }
}
