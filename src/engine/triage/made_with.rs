use super::judge::SaveJudge;
use super::reading::Reading;
use crate::engine::revision::RevisionName;

/// The revision that a save was made with, seen from the one that it is judged against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MadeWith {
    This,
    Earlier(RevisionName),
    LaterRelease(String),
    /// A release whose scene can't be found.
    MissingRelease(String),
    /// No release and no revision that can be found, so it may be newer than all of them.
    Unknown,
}

impl MadeWith {
    /// `None` unless the file is a save of this game.
    pub(super) fn of(judge: &SaveJudge, reading: &Reading) -> Option<Self> {
        let header = reading.header.as_ref().filter(|header| header.game_id == *judge.scene.game_id())?;
        let fingerprint = header.fingerprint.as_str();
        if fingerprint == judge.scene.fingerprint().as_str() {
            return Some(Self::This);
        }
        Some(match (judge.decisions.release_of(fingerprint), reading.own()) {
            (None, None) => Self::Unknown,
            (Some(release), None) => Self::MissingRelease(release.to_owned()),
            (Some(release), Some(_)) if is_later_release(judge, fingerprint) => Self::LaterRelease(release.to_owned()),
            (_, Some(_)) => Self::Earlier(judge.history.name_of(fingerprint)),
        })
    }

    /// Whether what has no place here is known to have been removed. If not, the player's own game may still have it.
    pub fn is_known_to_be_older(&self) -> bool {
        matches!(self, Self::This | Self::Earlier(_))
    }

    /// As it stands after "from". It never shows a fingerprint.
    pub fn name(&self) -> String {
        match self {
            Self::This => "this version".to_owned(),
            Self::Earlier(RevisionName::Release(name)) | Self::LaterRelease(name) | Self::MissingRelease(name) => {
                format!("release {name}")
            }
            Self::Earlier(RevisionName::Given(name)) => name.clone(),
            Self::Earlier(_) => "a version that was never released".to_owned(),
            Self::Unknown => "an unknown version".to_owned(),
        }
    }

    pub fn sentence(&self) -> String {
        let name = self.name();
        match self {
            Self::This | Self::Earlier(_) => format!("The save is from {name}."),
            Self::LaterRelease(_) => format!("The save is from {name}, which is newer than this one."),
            Self::MissingRelease(_) => {
                format!("The save is from {name}, whose scene can't be found, so renames went unchecked.")
            }
            Self::Unknown => {
                "The save matches no release and may be newer than this version, so renames went unchecked.".to_owned()
            }
        }
    }
}

fn is_later_release(judge: &SaveJudge, fingerprint: &str) -> bool {
    let place = |wanted: &str| judge.decisions.releases.iter().rposition(|release| release.fingerprint == wanted);
    place(judge.scene.fingerprint().as_str()).is_some_and(|own| place(fingerprint) > Some(own))
}
