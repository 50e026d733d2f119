use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document};
use crate::engine::problem::Problem;
use crate::store::documents;
use crate::store::project::Home;
use crate::store::slots::Slot;

/// A game that was open before, and the slot that it had.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecentGame {
    pub title: String,
    pub scene: PathBuf,
    pub slot: Slot,
    /// The folders of saves that are watched.
    #[serde(default)]
    pub folders: Vec<PathBuf>,
}

/// The games that were open before, the latest first.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Recent {
    version: u32,
    pub games: Vec<RecentGame>,
}

/// Far more than the start page shows, because this is also where a game's slot is remembered.
const MOST_GAMES: usize = 200;

document::versioned!(Recent);

impl Recent {
    /// A list that can't be read counts as empty: it is only a convenience.
    pub fn load(home: &Home) -> Self {
        match documents::load(&home.recent_games()) {
            Ok(Some(recent)) => recent,
            Ok(None) | Err(_) => Self { version: Self::VERSION, games: Vec::new() },
        }
    }

    /// Changes the list as it is on disk now, since another window may have added to it.
    pub fn update(home: &Home, change: impl FnOnce(&mut Vec<RecentGame>)) -> Result<Vec<RecentGame>, Problem> {
        let mut recent = Self::load(home);
        change(&mut recent.games);
        // JSON can't hold a path that isn't Unicode.
        recent.games.retain(|game| serde_json::to_vec(game).is_ok());
        recent.games.truncate(MOST_GAMES);
        documents::store(&home.recent_games(), &recent)?;
        Ok(recent.games)
    }
}
