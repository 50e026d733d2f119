//! A patch verdict, for people and as JSON.

use std::io::{self, Write};

use anstyle::Style;
use serde_json::{Value, json};

use super::output::{BAD, Exit, FAINT, GOOD, WARNING, safe_line};
use crate::engine::upgrade::{Breach, OldSaves, PatchVerdict, Stretch};
use crate::jobs::releases::ReleaseVerdict;

pub fn style(old_saves: OldSaves) -> Style {
    match old_saves {
        OldSaves::Current | OldSaves::Safe => GOOD,
        OldSaves::Undecided => WARNING,
        OldSaves::Unsafe => BAD,
    }
}

/// With `--allow-migratable`.
pub fn exit(old_saves: OldSaves) -> Exit {
    match old_saves {
        OldSaves::Current | OldSaves::Safe => Exit::Fine,
        OldSaves::Undecided => Exit::Undecided,
        OldSaves::Unsafe => Exit::Found,
    }
}

pub fn to_json(verdict: &PatchVerdict) -> Value {
    let breach = verdict.breach();
    let stretch = |it: &Stretch| json!({"revision": it.name.short(), "route": it.scene.script(&it.route)});
    json!({
        "old_saves": verdict.old_saves(),
        "sentence": verdict.sentence(),
        "route": breach.and_then(|breach| breach.save.route()).map(|route| verdict.old.script(route)),
        "then": breach.and_then(Breach::then).map(|route| verdict.new.script(route)),
        "story": breach.map(|breach| Vec::from_iter(breach.save.story.iter().map(stretch))),
        "closed_endings": Vec::from_iter(verdict.closed_endings.iter().map(|closed| verdict.new.id(closed.ending))),
        "may_close_endings": verdict.may_close_endings,
    })
}

pub fn release_to_json(judged: &ReleaseVerdict) -> Value {
    let mut entry = judged.verdict.as_ref().map_or_else(|_| json!({}), to_json);
    entry["release"] = json!(judged.release.name);
    entry["old_saves"] = json!(judged.old_saves());
    entry["problems"] = json!(Vec::from_iter(judged.verdict.as_ref().err().into_iter().chain(&judged.invalid_rules)));
    entry
}

/// How to make the save that the patch breaks, and what to do about it.
pub fn print_evidence(out: &mut Vec<u8>, verdict: &PatchVerdict) -> io::Result<()> {
    let Some(breach) = verdict.breach() else { return Ok(()) };
    for (index, Stretch { scene, name, route }) in breach.save.story.iter().enumerate() {
        let name = safe_line(&name.to_string());
        let start = if index == 0 { format!("To make such a save in {name}") } else { format!("Migrated to {name}") };
        if !route.is_empty() {
            writeln!(out, "{FAINT}{start}: {}{FAINT:#}", scene.script(route).join(", "))?;
        }
    }
    if let Some(route) = breach.then() {
        writeln!(out, "{FAINT}Then, in the new revision: {}{FAINT:#}", verdict.new.script(route).join(", "))?;
    }
    Ok(())
}

/// One line for each release.
pub fn print_releases(out: &mut Vec<u8>, releases: &[ReleaseVerdict]) -> io::Result<()> {
    for judged in releases {
        let style = style(judged.old_saves());
        let name = safe_line(&judged.release.name);
        writeln!(out, "{style}{:<9}{style:#}  saves of {name}: {}", judged.old_saves(), safe_line(&judged.outcome()))?;
    }
    if releases.iter().any(|judged| judged.old_saves() == OldSaves::Unsafe) {
        writeln!(out, "{REMEDY}")?;
    }
    Ok(())
}

pub const REMEDY: &str = "`sceneproof rules RELEASE SCENE --suggest` looks for upgrade rules that make the patch safe.";
