//! The steps of a merge.

use super::clash::{Clash, Clashes, Keep};
use super::three::Three;
use super::{deletions, parts, renames, wording};
use crate::engine::scene::Draft;

/// What both sides started from.
#[derive(Clone, Copy, Debug)]
pub enum Base<T> {
    Known(T),
    /// Each side made the file anew, so what only one of them has was added there.
    Empty,
    /// What only one side has may as well have been deleted by the other, so that is a clash.
    Unknown,
}

/// The merged draft and the clashes. `choose` settles each clash, by its place.
pub fn merge(base: &Draft, ours: &Draft, theirs: &Draft, choose: impl Fn(&str) -> Keep) -> (Draft, Vec<Clash>) {
    merge_from(Base::Known(base), ours, theirs, &choose)
}

pub(super) fn merge_from(
    base: Base<&Draft>,
    ours: &Draft,
    theirs: &Draft,
    choose: &dyn Fn(&str) -> Keep,
) -> (Draft, Vec<Clash>) {
    let mut clashes = Clashes::new(choose);
    let known = if let Base::Known(base) = base { Some(base.clone()) } else { None };
    let mut drafts = Three { base: known, ours: ours.clone(), theirs: theirs.clone() };
    let aligned = renames::align(&mut drafts, &mut clashes);
    let may_be_deleted = matches!(base, Base::Unknown);
    let mut merged = parts::merge(drafts.as_ref(), may_be_deleted, &mut clashes);
    if renames::tell_apart(&mut drafts, &clashes.kept_twice()) {
        merged = parts::merge(drafts.as_ref(), may_be_deleted, &mut clashes);
    }
    deletions::settle(&mut merged, drafts.as_ref(), &aligned.renamed_and_deleted, &mut clashes);
    aligned.give_their_ids(&mut merged);
    let names = wording::Names([&drafts.ours, &drafts.theirs]);
    (merged, clashes.into_found().map(|found| names.clash(found)).collect())
}
