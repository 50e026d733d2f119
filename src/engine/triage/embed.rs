use std::sync::Arc;
use std::time::Duration;

use super::SaveJudge;
use crate::engine::decisions::Decisions;
use crate::engine::problem::Problems;
use crate::engine::save::Save;
use crate::engine::scene::Scene;

/// A player shouldn't wait longer for a save to load.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Carries a save over to `current`, for a game to call when it meets one of its `released`  revisions.
///
/// Returns save v1 that the game loads, or the reasons why that would lose something or leave the player stuck.
/// `decisions` says which endings win and settles renames: the project's, or else the default. No file is touched.
/// `examples/migrate.rs` is a whole program.
pub fn migrate_save(
    save: &[u8],
    current: &Arc<Scene>,
    released: &[Arc<Scene>],
    decisions: Decisions,
) -> Result<String, Problems> {
    let mut desk = SaveJudge::new(current.clone(), Arc::new(released.to_vec()), decisions.into());
    desk.limits.time = TIME_LIMIT;
    let verdict = desk.verdict(&desk.read(Ok(save)));
    match verdict.state.filter(|_| verdict.is_safe) {
        Some(state) => Ok(Save::of(current, &state).to_text()),
        None => Problems::check(verdict.problems).map(|()| String::new()),
    }
}
