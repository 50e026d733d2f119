use std::cell::Cell;
use std::time::{Duration, SystemTime};

use super::*;
use crate::store::disk::system::code;

/// A folder that holds `old.json`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.0.path().join("old.json"), "old").unwrap();
        folder
    }

    /// Writes "new" while `stages` fail with an error of the system, up to `times` in all.
    fn put(&self, name: &str, mode: Mode, failure: (System, &[Stage], i32), times: usize) -> Result<(), Problem> {
        let (system, stages, number) = failure;
        let left = Cell::new(times);
        let before = |stage| {
            if !stages.contains(&stage) || left.get() == 0 {
                return Ok(());
            }
            left.set(left.get() - 1);
            Err(io::Error::from_raw_os_error(number))
        };
        Writer { system, before: &before }.put(&self.0.path().join(name), b"new", mode)
    }

    /// Each file as `name=content`.
    fn files(&self) -> Vec<String> {
        let describe = |entry: fs::DirEntry| {
            format!("{}={}", entry.file_name().display(), fs::read_to_string(entry.path()).unwrap())
        };
        let mut files: Vec<String> = fs::read_dir(self.0.path()).unwrap().flatten().map(describe).collect();
        files.sort();
        files
    }
}

#[test]
fn a_failure_at_any_stage_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    for stage in [Stage::Create, Stage::Permissions, Stage::Write, Stage::Sync, Stage::Replace] {
        for (cause, words) in [
            (ErrorKind::StorageFull, "storage"),
            (ErrorKind::PermissionDenied, "denies"),
            (ErrorKind::NotFound, "can't be written"),
        ] {
            let fail = |now| if now == stage { Err(cause.into()) } else { Ok(()) };
            let writer = Writer { before: &fail, ..Writer::REAL };
            let problem = writer.put(&folder.0.path().join("old.json"), b"new", Mode::Replace).unwrap_err();
            assert!(problem.message.contains(words), "{problem}");
            assert_eq!(folder.files(), ["old.json=old"]);
        }
    }
    assert_eq!(write(&folder.0.path().join("gone/a.json"), b"").unwrap_err().code, Code::FolderMissing);
}

#[test]
fn a_share_that_cannot_sync_or_claim_a_name_is_written_to_and_still_never_overwritten() {
    let folder = Folder::new();
    let share = (System::Mac, &[Stage::Permissions, Stage::Sync, Stage::Claim][..], code::MAC_ENOTSUP);
    assert_eq!(folder.put("old.json", Mode::New, share, usize::MAX).unwrap_err().code, Code::FileExists);
    assert_eq!(folder.put("fresh.json", Mode::New, share, usize::MAX), Ok(()));
    assert_eq!(folder.files(), ["fresh.json=new", "old.json=old"]);
    assert_eq!(folder.put("old.json", Mode::Replace, share, usize::MAX), Ok(()));
    assert_eq!(folder.files(), ["fresh.json=new", "old.json=new"]);
}

#[test]
fn on_windows_a_file_in_use_is_waited_for_but_not_for_ever() {
    for number in [code::WINDOWS_ACCESS_DENIED, code::WINDOWS_SHARING_VIOLATION] {
        let folder = Folder::new();
        let stages = &[Stage::Replace, Stage::Claim][..];
        assert!(folder.put("old.json", Mode::Replace, (System::Linux, stages, number), 1).is_err());
        assert!(folder.put("old.json", Mode::Replace, (System::Windows, stages, number), usize::MAX).is_err());
        assert_eq!(folder.files(), ["old.json=old"]);
        assert_eq!(folder.put("old.json", Mode::Replace, (System::Windows, stages, number), 2), Ok(()));
        assert_eq!(folder.put("fresh.json", Mode::New, (System::Windows, stages, number), 2), Ok(()));
        assert_eq!(folder.files(), ["fresh.json=new", "old.json=new"]);
    }
}

#[test]
fn a_write_clears_what_a_kill_left_but_not_a_write_in_progress() {
    let folder = Folder::new();
    for (name, hours) in [(".sceneproof-dead.tmp", 1), (".sceneproof-live.tmp", 0), (".other.tmp", 1)] {
        let file = fs::File::create(folder.0.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_hours(hours)).unwrap();
    }
    write(&folder.0.path().join("old.json"), b"new").unwrap();
    assert_eq!(folder.files(), [".other.tmp=", ".sceneproof-live.tmp=", "old.json=new"]);
}
