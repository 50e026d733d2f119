//! Merges three versions of a scene's file, and keeps our layout.

use std::sync::Arc;

use super::clash::{Clash, Keep};
use super::drafts::{Base, merge_from};
use super::markers::with_markers;
use crate::engine::edit::SceneText;
use crate::engine::edit::splice::{splice, splice_borrowing};
use crate::engine::scene::Draft;

#[derive(Clone, Debug)]
pub struct FileMerge {
    base: Base<SceneText>,
    ours: SceneText,
    theirs: SceneText,
}

#[derive(Clone, Debug)]
pub struct MergedText {
    pub text: Arc<str>,
    /// What the text holds, with our side of anything that is between markers.
    pub draft: Draft,
    /// Those that are between markers.
    pub clashes: Vec<Clash>,
}

impl FileMerge {
    pub fn new(mut base: Base<SceneText>, ours: SceneText, mut theirs: SceneText) -> Self {
        theirs.draft.share_with(&ours.draft);
        if let Base::Known(base) = &mut base {
            base.draft.share_with(&theirs.draft);
            base.draft.share_with(&ours.draft);
        }
        Self { base, ours, theirs }
    }

    pub fn is_base_known(&self) -> bool {
        !matches!(self.base, Base::Unknown)
    }

    /// With every clash settled.
    pub fn settled(&self, choose: impl Fn(&str) -> Keep) -> MergedText {
        let (draft, _) = self.merge(&choose);
        MergedText { text: self.text_of(&draft).into(), draft, clashes: Vec::new() }
    }

    /// With git's markers around each clash.
    pub fn marked(&self) -> MergedText {
        let (ours, mut clashes) = self.merge(&|_| Keep::Ours);
        let our_text = self.text_of(&ours);
        if clashes.is_empty() {
            return MergedText { text: our_text.into(), draft: ours, clashes };
        }
        // A room that is kept may bring up the key that only it uses, so each side can meet clashes of its own.
        let (theirs, mut further) = self.merge(&|_| Keep::Theirs);
        let known: foldhash::HashSet<String> = clashes.iter().map(|clash| clash.place.clone()).collect();
        further.retain(|clash| !known.contains(&clash.place));
        clashes.extend(further);
        // Either way may come to the same, as when each side deleted what the other began to use in it.
        if ours == theirs {
            clashes.clear();
        }
        let their_text = splice_borrowing(&our_text, &ours, &theirs, self.lender()).unwrap_or_else(|| theirs.to_text());
        MergedText { text: with_markers(&our_text, &their_text).into(), draft: ours, clashes }
    }

    fn merge(&self, choose: &dyn Fn(&str) -> Keep) -> (Draft, Vec<Clash>) {
        let base = match &self.base {
            Base::Known(base) => Base::Known(&base.draft),
            Base::Empty => Base::Empty,
            Base::Unknown => Base::Unknown,
        };
        merge_from(base, &self.ours.draft, &self.theirs.draft, choose)
    }

    fn lender(&self) -> (&str, &Draft) {
        (&self.theirs.text, &self.theirs.draft)
    }

    /// Where only theirs touched the file, its layout is the newer one.
    fn text_of(&self, merged: &Draft) -> String {
        let spliced = match &self.base {
            Base::Known(base) if base.text == self.ours.text => splice(&self.theirs.text, &self.theirs.draft, merged),
            _ => splice_borrowing(&self.ours.text, &self.ours.draft, merged, self.lender()),
        };
        spliced.unwrap_or_else(|| merged.to_text())
    }
}
