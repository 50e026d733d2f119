//! What differs between the systems that files are written on.
//!
//! Each decision takes the system as a value, so that all of them are compiled and tested everywhere.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Between the tries at a file that another program has open.
const PAUSES: [Duration; 5] = [
    Duration::from_millis(10),
    Duration::from_millis(40),
    Duration::from_millis(120),
    Duration::from_millis(300),
    Duration::from_millis(500),
];

/// Windows refuses a path of 260 characters. This leaves room for a temporary file's name in place of a short one.
const LONGEST_PLAIN_PATH: usize = 230;

/// The numbers that the systems give their errors.
pub(super) mod code {
    pub const WINDOWS_INVALID_FUNCTION: i32 = 1;
    pub const WINDOWS_ACCESS_DENIED: i32 = 5;
    pub const WINDOWS_SHARING_VIOLATION: i32 = 32;
    pub const WINDOWS_LOCK_VIOLATION: i32 = 33;
    pub const WINDOWS_NOT_SUPPORTED: i32 = 50;
    pub const WINDOWS_USER_MAPPED_FILE: i32 = 1224;
    pub const EPERM: i32 = 1;
    pub const EINVAL: i32 = 22;
    pub const ENOTTY: i32 = 25;
    pub const MAC_ENOTSUP: i32 = 45;
    pub const MAC_EOPNOTSUPP: i32 = 102;
    pub const LINUX_EOPNOTSUPP: i32 = 95;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum System {
    Windows,
    Mac,
    Linux,
}

/// What is being done to a file that another program may have open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    ReplaceOrDelete,
}

impl System {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::Linux
    };

    /// Whether the file system has no such operation, as a network share or a memory stick may not.
    pub fn lacks(self, error: &io::Error) -> bool {
        let codes: &[i32] = match self {
            Self::Windows => &[code::WINDOWS_INVALID_FUNCTION, code::WINDOWS_NOT_SUPPORTED],
            Self::Mac => &[code::EPERM, code::EINVAL, code::ENOTTY, code::MAC_ENOTSUP, code::MAC_EOPNOTSUPP],
            Self::Linux => &[code::EPERM, code::EINVAL, code::LINUX_EOPNOTSUPP],
        };
        error.kind() == ErrorKind::Unsupported || error.raw_os_error().is_some_and(|code| codes.contains(&code))
    }

    /// Tries again for a second while a virus scanner, a sync client or our own reader has the file open.
    pub fn patiently<T>(self, access: Access, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        for pause in PAUSES {
            match attempt() {
                Err(error) if self.is_in_use(access, &error) => std::thread::sleep(pause),
                outcome => return outcome,
            }
        }
        attempt()
    }

    fn is_in_use(self, access: Access, error: &io::Error) -> bool {
        match (self, error.raw_os_error()) {
            (Self::Windows, Some(code::WINDOWS_ACCESS_DENIED)) => access == Access::ReplaceOrDelete,
            (Self::Windows, Some(number)) => {
                [code::WINDOWS_SHARING_VIOLATION, code::WINDOWS_LOCK_VIOLATION, code::WINDOWS_USER_MAPPED_FILE]
                    .contains(&number)
            }
            // A Windows share passes its refusals on to other systems as "busy".
            _ => error.kind() == ErrorKind::ResourceBusy,
        }
    }

    /// An absolute path in a form that has no limit on its length. `std` sees to that itself, but `tempfile` doesn't.
    pub fn unlimited(self, path: &Path) -> PathBuf {
        let Some(text) = path.to_str() else { return path.to_owned() };
        let is_special = text.starts_with(r"\\?\") || text.starts_with(r"\\.\");
        if self != Self::Windows || is_special || text.len() <= LONGEST_PLAIN_PATH {
            return path.to_owned();
        }
        match text.strip_prefix(r"\\") {
            Some(share) => format!(r"\\?\UNC\{share}").into(),
            None => format!(r"\\?\{text}").into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_path_on_windows_changes_its_form() {
        let deep = "folder\\".repeat(40);
        let unlimited = |system: System, path: &str| system.unlimited(Path::new(path)).display().to_string();
        assert_eq!(unlimited(System::Windows, &format!(r"C:\{deep}a")), format!(r"\\?\C:\{deep}a"));
        assert_eq!(unlimited(System::Windows, &format!(r"\\nas\{deep}a")), format!(r"\\?\UNC\nas\{deep}a"));
        assert_eq!(unlimited(System::Windows, &format!(r"\\?\C:\{deep}a")), format!(r"\\?\C:\{deep}a"));
        assert_eq!(unlimited(System::Windows, r"C:\game.json"), r"C:\game.json");
        assert_eq!(unlimited(System::Mac, &deep), deep);
    }

    #[test]
    fn a_read_waits_for_a_scanner_but_not_for_a_permission() {
        let tries = |number: i32| {
            let mut tries = 0;
            let attempt = || {
                tries += 1;
                if tries < 3 { Err(io::Error::from_raw_os_error(number)) } else { Ok(()) }
            };
            System::Windows.patiently(Access::Read, attempt).ok();
            tries
        };
        assert_eq!([tries(code::WINDOWS_SHARING_VIOLATION), tries(code::WINDOWS_ACCESS_DENIED)], [3, 1]);
    }
}
