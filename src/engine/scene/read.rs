use std::sync::Arc;

use super::{Draft, Scene};
use crate::engine::document;
use crate::engine::problem::{Fault, Problem, Problems};

const UNFINISHED_MERGE: &str = "The scene has git conflict markers in it, from a merge that wasn't finished. \
    Finish it in Sceneproof's window, or with `sceneproof resolve`.";

impl Draft {
    /// The scene as indented JSON, with every default written out.
    pub fn to_text(&self) -> String {
        // Plain strings, numbers and lists always serialise.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Like [`validate`](Self::validate), with each problem's line and column in the text that it was read from.
    pub fn validate_in(&self, text: &str) -> Result<Arc<Scene>, Problems> {
        self.validate().map_err(|mut problems| {
            document::locate(text, &mut problems);
            problems
        })
    }

    /// Checks the syntax, the version and the shape, but not the rules.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        document::parse(text).map_err(|problem| match problem.fault() {
            Some(Fault::ConflictMarkers) => Problem { message: UNFINISHED_MERGE.to_owned(), ..problem },
            _ => problem,
        })
    }
}

impl Scene {
    /// Parses and validates `text`. Each problem has its line and column.
    pub fn parse(text: &str) -> Result<Arc<Self>, Problems> {
        Draft::parse(text)?.validate_in(text)
    }
}
