//! What becomes of the name that the user gives a file that is to be written.

use std::path::{Path, PathBuf};

use crate::store::disk;

/// Anything longer after a dot is part of the name.
const LONGEST_EXTENSION: usize = 5;
/// Past this many files of one name, the first is suggested, and the user is asked about replacing it.
const MOST_NUMBERED: usize = 999;

/// "json" for ".fixed.save.json".
pub fn extension_of(ending: &str) -> &str {
    ending.rsplit('.').next().unwrap_or(ending)
}

/// The path with the usual extension, unless the user has typed one. "Ticket 4.2" has none.
pub fn with_extension(path: PathBuf, usual: &str) -> PathBuf {
    let typed = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
    let is_one = typed.len() <= LONGEST_EXTENSION
        && typed.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && typed.chars().all(|letter| letter.is_ascii_alphanumeric());
    // Anything else that was named like that would be taken for a scene or a save.
    let is_misleading = disk::has_extension(&path, "json") && usual != "json";
    if is_one && !is_misleading { path } else { disk::with_suffix(&path, &format!(".{usual}")) }
}

/// "shed.fixed.save.json", or "shed-2.fixed.save.json" if that exists.
pub fn free_name(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let first = folder.join(format!("{stem}{ending}"));
    let numbered = (2..=MOST_NUMBERED).map(|number| folder.join(format!("{stem}-{number}{ending}")));
    [first.clone()].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or(first)
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_the_usual_extension_unless_it_has_one() {
        let named = |name: &str, usual| with_extension(name.into(), usual).display().to_string();
        assert_eq!([named("lines", "csv"), named("Ticket 4.2", "json")], ["lines.csv", "Ticket 4.2.json"]);
        assert_eq!([named("lines.CSV", "csv"), named("slot.sav", "json")], ["lines.CSV", "slot.sav"]);
        assert_eq!(named("game.json", "txt"), "game.json.txt");
    }

    #[test]
    fn the_second_ticket_gets_another_name() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(free_name(folder.path(), "shed", ".fixed.json"), "").unwrap();
        assert_eq!(free_name(folder.path(), "shed", ".fixed.json"), folder.path().join("shed-2.fixed.json"));
    }
}
