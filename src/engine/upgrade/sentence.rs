//! Upgrade rules in plain words.

use crate::engine::problem::words::{self, quote};
use crate::engine::revision::{Bridge, Id, Subject, Term, UpgradeRule};
use crate::engine::scene::{Kind, Scene};

/// "Whoever has “Windlass” gets “Crank” and “Socket”." An id that its revision lacks stands for itself.
pub fn rule_sentence(rule: &UpgradeRule, bridge: &Bridge) -> String {
    let dropped = dropped_names(rule, bridge);
    if rule.actions.is_empty() && rule.conditions.len() == 1 && !dropped.is_empty() {
        return format!("{} is dropped.", and(dropped));
    }
    let who = match and(rule.conditions.iter().map(|term| condition(term, bridge.old()))) {
        nothing if nothing.is_empty() => "Every player".to_owned(),
        conditions => format!("Whoever {conditions}"),
    };
    let deeds = actions(&rule.actions, bridge.newer());
    match (deeds.is_empty(), dropped.is_empty()) {
        (true, true) => format!("{who} is left as they are."),
        (true, false) => format!("{who} loses {}.", and(dropped)),
        (false, _) => format!("{who} {}.", and(deeds)),
    }
}

fn and(parts: impl IntoIterator<Item = String>) -> String {
    words::list(parts, usize::MAX)
}

fn name(id: &Id, scene: &Scene) -> String {
    id.find(scene).map_or_else(|| quote(&id.id), |thing| scene.quoted(thing))
}

/// The items and flags that the rule settles.
fn dropped_names(rule: &UpgradeRule, bridge: &Bridge) -> Vec<String> {
    let named = rule.conditions.iter().filter(|term| term.is_so).filter_map(|term| term.thing()?.find(bridge.old()));
    let is_dropped = |&thing: &_| bridge.old().switch_of(thing).is_some() && bridge.kept(thing).is_none();
    named.filter(is_dropped).map(|thing| bridge.old().quoted(thing)).collect()
}

fn condition(term: &Term, old: &Scene) -> String {
    let pick = |yes: &str, no: &str| if term.is_so { yes.to_owned() } else { no.to_owned() };
    let id = match &term.subject {
        Subject::Thing(id) => id,
        Subject::Line(id) => return format!("{} at the line {}", pick("is", "isn't"), name(id, old)),
        Subject::AnyDialogue => return "isn't talking".to_owned(),
        Subject::AnyEnding => return "hasn't finished".to_owned(),
    };
    let name = name(id, old);
    match id.kind {
        Kind::Item => format!("{} {name}", pick("has", "doesn't have")),
        Kind::Flag => format!("has {name} {}", pick("on", "off")),
        Kind::Room => format!("{} in {name}", pick("is", "isn't")),
        Kind::Hotspot => format!("{} {name}", pick("used", "didn't use")),
        Kind::Choice => format!("{} {name}", pick("said", "didn't say")),
        Kind::Node => format!("{} {name}", pick("heard", "didn't hear")),
        Kind::Dialogue => format!("{} talking to {name}", pick("is", "isn't")),
        Kind::Ending => format!("{} at the ending {name}", pick("is", "isn't")),
    }
}

/// Neighbours with the same verb share it: "gets “Crank” and “Socket”".
fn actions(terms: &[Term], new: &Scene) -> Vec<String> {
    let kind = |term: &Term| term.thing().map(|id| id.kind);
    let action = |group: &[Term]| {
        let names = and(group.iter().filter_map(Term::thing).map(|id| name(id, new)));
        match (&group[0].subject, kind(&group[0]), group[0].is_so) {
            (Subject::Line(_), ..) => format!("is at the line {names}"),
            (Subject::AnyEnding, ..) => "plays on from before the ending".to_owned(),
            (_, None, _) => "leaves the conversation".to_owned(),
            (_, Some(Kind::Item), true) => format!("gets {names}"),
            (_, Some(Kind::Item), false) => format!("loses {names}"),
            (_, Some(Kind::Flag), true) => format!("has {names} turned on"),
            (_, Some(Kind::Flag), false) => format!("has {names} turned off"),
            (_, Some(Kind::Hotspot | Kind::Choice | Kind::Node), true) => format!("is done with {names}"),
            (_, Some(Kind::Hotspot | Kind::Node), false) => format!("can use {names} again"),
            (_, Some(Kind::Choice), false) => format!("can say {names} again"),
            (_, Some(Kind::Room), _) => format!("goes to {names}"),
            (_, Some(Kind::Ending), true) => format!("is at the ending {names}"),
            (_, Some(Kind::Ending), false) => format!("plays on from before the ending {names}"),
            (_, Some(Kind::Dialogue), _) => format!("stops talking to {names}"),
        }
    };
    terms.chunk_by(|a, b| kind(a).is_some() && (kind(a), a.is_so) == (kind(b), b.is_so)).map(action).collect()
}
