use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// What the file system says about a file: enough to tell, without reading it, that it hasn't changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub bytes: u64,
    pub modified: Option<SystemTime>,
    /// The inode and its change time, which catch a replacement that kept the size and the date.
    identity: (u64, i64, i64),
}

/// The coarsest clock of a file system in use (FAT, some network shares).
const COARSE_TICK: Duration = Duration::from_secs(2);
/// The tick of a file system whose times have fractions of a second.
const FINE_TICK: Duration = Duration::from_millis(20);

impl Stamp {
    /// The stamp of what `path` leads to, if that exists.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = Default::default();
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok(), identity })
    }

    /// Whether the file is so fresh that another write could still leave the same stamp.
    pub fn is_racy(&self) -> bool {
        self.modified.is_none_or(|modified| {
            let whole_seconds = modified.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|t| t.subsec_nanos() == 0);
            let tick = if whole_seconds { COARSE_TICK } else { FINE_TICK };
            modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) < tick
        })
    }
}
