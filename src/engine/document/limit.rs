use crate::engine::problem::{Code, Problem, words};

/// The most that a kind of file may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    noun: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const SCENE: Self = Self { noun: "a scene", mebibytes: 128 };
    pub const SAVE: Self = Self { noun: "a save", mebibytes: 32 };
    pub const SCRIPT: Self = Self { noun: "a script", mebibytes: 32 };
    pub const EXPORT: Self = Self { noun: "a file to import", mebibytes: 128 };
    pub const TRANSLATION: Self = Self { noun: "a translation", mebibytes: 64 };
    pub const RECORDING: Self = Self { noun: "a recording", mebibytes: 32 };
    pub const TIMELINE: Self = Self { noun: "a timeline", mebibytes: 256 };
    pub const RECOVERY: Self = Self { noun: "unsaved edits", mebibytes: 512 };
    pub const BACKDROP: Self = Self { noun: "a backdrop", mebibytes: 64 };
    pub const DICTIONARY: Self = Self { noun: "a dictionary", mebibytes: 64 };
    pub const SETTINGS: Self = Self { noun: "a settings file", mebibytes: 32 };

    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    /// Refuses a size that is over the limit.
    pub fn check(self, bytes: u64) -> Result<(), Problem> {
        if bytes <= self.bytes() {
            return Ok(());
        }
        let Self { noun, mebibytes } = self;
        Err(Problem::new(Code::TooLarge, format!("The file is over {mebibytes} MiB, the limit for {noun}.")))
    }
}

/// The most parts that a kind of file may have. A part takes far more memory than its text, so a size alone bounds little.
#[derive(Clone, Copy, Debug)]
pub struct CountLimit {
    pub most: usize,
    parts: &'static str,
    advice: &'static str,
}

impl CountLimit {
    pub const ROWS: Self =
        Self { most: 500_000, parts: "rows", advice: "Import it in parts, each with the header row." };
    pub const DIALOGUE_LINES: Self =
        Self { most: 150_000, parts: "lines", advice: "Delete the conversations that you haven't edited from it." };
    pub const PO_ENTRIES: Self =
        Self { most: 250_000, parts: "entries", advice: "Delete the obsolete ones, and those of other games." };
    pub const RULES: Self = Self { most: 10_000, parts: "rules", advice: "Keep those that some save needs." };

    /// Refuses a count that is over the limit.
    pub fn check(self, count: usize) -> Result<(), Problem> {
        let Self { most, parts, advice } = self;
        if count <= most {
            return Ok(());
        }
        Err(Problem::new(
            Code::TooLarge,
            format!("The file has over {} {parts}, the limit. {advice}", words::number(most)),
        ))
    }
}
