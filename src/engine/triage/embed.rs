//! Migration for a game that ships its old scenes.

use std::sync::Arc;
use std::time::Duration;

use super::{Reading, SaveJudge, Verdict};
use crate::engine::decisions::Decisions;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::save::Save;
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;

/// A player shouldn't wait longer for a save to load.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Carries a save over to `current`, for a game to call when it meets one of its `released` revisions.
///
/// Returns save v1 that the game loads, or the reasons why that would lose something or leave the player stuck.
/// `decisions` are the project's: which endings win, the renames and the upgrade rules. No file is touched.
/// `examples/migrate.rs` is a whole program.
pub fn migrate_save(
    save: &[u8],
    current: &Arc<Scene>,
    released: &[Arc<Scene>],
    mut decisions: Decisions,
) -> Result<String, Problems> {
    Problems::check(decisions.problems.clone())?;
    let released = Arc::new(released.to_vec());
    decisions.follow_endings(current, &[], &*released);
    let mut judge = SaveJudge::new(current.clone(), released, decisions.into());
    judge.limits.time = TIME_LIMIT;
    let verdict = Verdict::of(&judge, &Reading::of(&judge, Ok(save)), &judge.limits);
    if let (Some(state), true) = (&verdict.state, verdict.is_safe) {
        return Ok(Save::of(current, state).to_text());
    }
    Problems::check(verdict.problems)?;
    Err(Problem::new(Code::Undecided, "It is undecided whether the save can be carried over.").into())
}

/// Like [`migrate_save`], for a save that was sealed with `key`. The result isn't sealed.
pub fn migrate_sealed_save(
    sealed: &[u8],
    key: &Key,
    current: &Arc<Scene>,
    released: &[Arc<Scene>],
    decisions: Decisions,
) -> Result<String, Problems> {
    migrate_save(&key.unseal(sealed)?, current, released, decisions)
}
