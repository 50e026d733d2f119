//! Merges an edited dialogue file with the scene, from what was exported.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::cells::is_control_code;
use super::{Clash, Import};
use crate::engine::edit::{self, ClashKind, Editor, Keep, Op, SceneText, Spot};
use crate::engine::export::with_plain_line_ends;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Positions, Problem};
use crate::engine::revision::Detail;
use crate::engine::scene::draft::{Choice, Dialogue, Node};
use crate::engine::scene::{Draft, Kind, Scene};
use crate::engine::screenplay::file::{DialogueFile, Edited, Record};
use crate::engine::screenplay::{Moved, Names, Rewrite, UsedIds};

pub(super) fn import(text: &str, scene: &Draft, earlier: impl FnOnce() -> Vec<Arc<Scene>>) -> Result<Import, Problem> {
    let text = with_plain_line_ends(text);
    refuse_control_codes(&text)?;
    let mut file = DialogueFile::read(&text)?;
    let mut ops = declarations(&file.declared, scene);
    let ours = applied(scene, &ops)?;
    let base = file.record.as_ref().map_or_else(|| Ok(ours.clone()), |record| as_exported(record, &ours))?;
    // A new line may get an id that the scene has gained since. The merge then tells whether it was imported before.
    let released = UsedIds::of(if file.has_new_lines() { earlier() } else { Vec::new() });
    let mut edited = file.conversations(&base, &released.without_those_of(&ours.dialogues));
    let ours_by_id: HashMap<&SmolStr, &Arc<Dialogue>> = ours.dialogues.iter().map(|it| (&it.id, it)).collect();
    // Lines with the same words can't be told apart without their tags, and would get new ids from each import.
    for it in &mut edited {
        if let Some(&own) = ours_by_id.get(&it.dialogue.id).filter(|own| differ_in_ids_only(own, &it.dialogue)) {
            it.dialogue = own.clone();
        }
    }
    let dialogues = edited.iter().map(|it| it.dialogue.clone()).collect();
    let theirs = applied(&base, &[Op::Rewrite(Rewrite { dialogues, moves: Vec::new() })])?;
    let (merged, clashes) = edit::merge(&base, &ours, &theirs, |_| Keep::Both);

    let is_changed = |it: &&Arc<Dialogue>| ours_by_id.get(&it.id) != Some(it);
    let dialogues = merged.dialogues.iter().filter(is_changed).cloned().collect();
    let moves =
        edited.iter().flat_map(|it| &it.moves).filter(|moved| is_made(moved, &ours, &merged)).cloned().collect();
    ops.push(Op::Rewrite(Rewrite { dialogues, moves }));
    let result = applied(scene, &ops)?;

    let unchecked = if file.record.is_some() { 0 } else { count_changed_lines(&ours, &merged) };
    let mut import = Import { ops, unchecked, ..Import::default() };
    let mut left_out = std::mem::take(&mut file.problems);
    for clash in clashes.into_iter().filter(|clash| clash.kind != ClashKind::AddedTwice) {
        let problem = problem_of(&clash, &file, &edited, &theirs);
        match overwriting(&clash, &result, &theirs) {
            Some((detail, op)) => import.clashes.push(Clash { problem, detail, op }),
            None => left_out.add(problem.code, || problem),
        }
    }
    import.left_out = left_out.finish_by_line();
    Ok(import)
}

fn differ_in_ids_only(one: &Dialogue, other: &Dialogue) -> bool {
    let twins: HashMap<&SmolStr, &SmolStr> = one.nodes.iter().zip(&other.nodes).map(|(a, b)| (&a.id, &b.id)).collect();
    let is_same_choice = |(a, b): (&Choice, &Choice)| {
        let next = a.next.as_ref().and_then(|next| twins.get(next).copied().cloned());
        Choice { id: b.id.clone(), next, ..a.clone() } == *b
    };
    let is_same_node = |(a, b): (&Node, &Node)| {
        (&a.speaker, &a.text, a.choices.len()) == (&b.speaker, &b.text, b.choices.len())
            && a.choices.iter().zip(&b.choices).all(is_same_choice)
    };
    one.nodes.len() == other.nodes.len()
        && twins.get(&one.start) == Some(&&other.start)
        && one.nodes.iter().zip(&other.nodes).all(is_same_node)
}

/// The export writes none. They can hide a line's marks, or pass for a part of its words, so no line can be trusted.
fn refuse_control_codes(text: &str) -> Result<(), Problem> {
    let Some(offset) = text.find(is_control_code) else { return Ok(()) };
    let message = "The file has codes that can't be seen, such as a terminal's colours, so nothing is imported. Delete \
                   them, or export the conversations again to a file.";
    Err(Problem::new(Code::BadLine, message).positioned(Positions::new(text).at(offset)))
}

/// The file may be imported twice, so what the scene has already isn't made again.
fn declarations(declared: &[(Kind, &str)], scene: &Draft) -> Vec<Op> {
    let names = Names::of(scene);
    let mut seen = HashSet::default();
    let mut ops = Vec::new();
    for &(kind, name) in declared {
        if names.find(kind, name).is_err() && seen.insert((kind, name.to_lowercase())) {
            ops.push(Op::Declare(kind, name.to_owned()));
        }
    }
    ops
}

fn applied(draft: &Draft, ops: &[Op]) -> Result<Draft, Problem> {
    let mut editor = Editor::new(SceneText { text: "".into(), draft: draft.clone() });
    editor.apply(Op::Several(ops.to_vec()))?;
    Ok(editor.draft().clone())
}

/// The scene, with the conversations, flags and items that were exported in the place of its own.
fn as_exported(record: &Record, scene: &Draft) -> Result<Draft, Problem> {
    let shares_a_conversation = || record.dialogues.iter().any(|it| scene.dialogues.contains(it));
    if record.game_id != scene.game_id && !shares_a_conversation() {
        let message = format!("The file was exported from {}, which is another game.", quote(&record.game_id));
        return Err(Problem::new(Code::NotAnExport, message));
    }
    Ok(Draft {
        items: with_later(&record.items, &scene.items, |item| &item.id),
        flags: with_later(&record.flags, &scene.flags, |id| id),
        dialogues: with_later(&record.dialogues, &scene.dialogues, |dialogue| &dialogue.id),
        ..scene.clone()
    })
}

fn with_later<T: Clone>(exported: &[T], now: &[T], id: fn(&T) -> &SmolStr) -> Arc<Vec<T>> {
    let known: HashSet<&SmolStr> = exported.iter().map(id).collect();
    Arc::new(exported.iter().chain(now.iter().filter(|it| !known.contains(id(it)))).cloned().collect())
}

/// A line that has changed here too stays where it is, and the new id may be that of a line that was added here.
fn is_made(Moved { kind, old, new }: &Moved, ours: &Draft, merged: &Draft) -> bool {
    let has = |draft: &Draft, id: &str| draft.find_spot(*kind, id).is_some();
    has(ours, old) && !has(merged, old) && !has(ours, new) && has(merged, new)
}

/// The texts of the scene that are gone from their conversation.
fn count_changed_lines(before: &Draft, after: &Draft) -> usize {
    let texts = |draft: &Draft| -> HashSet<SmolStr> {
        let nodes = draft.dialogues.iter().flat_map(|dialogue| &dialogue.nodes);
        nodes.flat_map(|node| node.choices.iter().map(|choice| &choice.text).chain([&node.text])).cloned().collect()
    };
    texts(before).difference(&texts(after)).count()
}

fn problem_of(clash: &edit::Clash, file: &DialogueFile<'_>, edited: &[Edited], theirs: &Draft) -> Problem {
    let edit::Clash { subject, ours: here, theirs: there, .. } = clash;
    let problem =
        Problem::new(Code::ChangedHere, format!("{subject} Here: {}. In the file: {}.", quote(here), quote(there)));
    let spot = clash.nearest_in(theirs);
    let (Spot::Dialogue(index) | Spot::Node(index, _) | Spot::Choice(index, ..)) = spot else { return problem };
    match edited.iter().find(|it| it.dialogue.id == theirs.dialogues[index].id) {
        Some(edited) => problem.positioned(file.position_of(edited, spot.place())),
        None => problem,
    }
}

/// Only words can be taken from the file on their own. A rule or a link may depend on other lines.
fn overwriting(clash: &edit::Clash, result: &Draft, theirs: &Draft) -> Option<(Detail, Op)> {
    let (spot, field, before) = clash.text_in(result)?;
    let (_, _, after) = clash.text_in(theirs)?;
    let detail = Detail { field: field.into(), before: before.to_string(), after: after.to_string() };
    Some((detail, Op::SetText(spot, field, after.clone())))
}
