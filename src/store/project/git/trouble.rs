//! Why git may not have shown everything.

use std::io::{self, ErrorKind};

use crate::engine::problem::{Code, Problem, words};

const LONGEST_REASON: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    NotInstalled,
    /// In git's or the system's words.
    Failed(String),
    Shallow,
    LfsContentMissing,
}

impl Trouble {
    pub(super) fn of_start(error: &io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::NotInstalled } else { Self::Failed(error.to_string()) }
    }

    /// From what git has written to its standard error. Its advice is kept, and a mere warning is no trouble.
    pub(super) fn of_complaint(text: &str) -> Option<Self> {
        let start = ["fatal: ", "error: "].iter().filter_map(|mark| Some(text.find(mark)? + mark.len())).min()?;
        Some(Self::Failed(text[start..].split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    pub fn problem(&self) -> Problem {
        let message = match self {
            Self::NotInstalled => "The game is in a git repository, but the git program wasn't found. Install git.",
            Self::Failed(reason) => &format!("Git failed, and says: {}", words::clip(reason, LONGEST_REASON)),
            Self::Shallow => {
                "This git clone is shallow, so it lacks the older history. Get that with `git fetch --unshallow`."
            }
            Self::LfsContentMissing => {
                "The scene is kept in Git LFS, and a version of it hasn't been downloaded. \
                 Get them all with `git lfs fetch --all`."
            }
        };
        Problem::new(Code::GitFailed, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_keeps_the_advice_of_git_and_a_warning_is_none() {
        let said = "warning: odd\nfatal: detected dubious ownership\nTo add an exception, call:\n\n\tgit config\n";
        let reason = "detected dubious ownership To add an exception, call: git config";
        assert_eq!(Trouble::of_complaint(said), Some(Trouble::Failed(reason.to_owned())));
        assert_eq!(Trouble::of_complaint("warning: refname is ambiguous\n"), None);
    }
}
