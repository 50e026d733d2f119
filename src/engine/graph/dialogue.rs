//! A dialogue as cards: one for each line, with a row for each choice. It needs no valid scene.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::arrangement::Arrangement;
use super::geometry::{GRID, Point};
use super::input::{Graph, Link, Node, Style, indices};
use super::layout::Layout;
use crate::engine::scene::draft::{self, Choice, Dialogue};

const CARD_WIDTH: i32 = 18 * GRID;
/// The height of a card above its rows.
pub const CARD_HEAD: i32 = 5 * GRID;
/// The height of a row of one line. Its link leaves at half of this.
pub const CARD_ROW: i32 = 2 * GRID;
const ROW_WITH_RULE: i32 = 3 * GRID;
/// A line with more choices than this shows a page of them, and sums them all up by where they lead.
const MOST_IN_FULL: usize = 20;
const PAGE: usize = 5;
const MOST_SUMS: usize = 6;

/// How much of a dialogue is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// Only this line, and those that lead to it or that it leads to.
    pub around: Option<usize>,
    /// A line with very many choices, and the first of those that it shows.
    page: Option<(usize, usize)>,
    /// A line that is about to be made, and where the link to it was dropped.
    pub dropped: Option<(usize, Point)>,
}

/// A card's node has the card's index.
#[derive(Debug)]
pub struct DialogueGraph {
    pub dialogue: Arc<Dialogue>,
    pub scope: Scope,
    pub cards: Vec<Card>,
    /// For each line, unless it is left out.
    pub card_of: Vec<Option<usize>>,
    pub layout: Arc<Layout>,
}

#[derive(Debug)]
pub struct Card {
    /// Its index in the dialogue.
    pub line: usize,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    /// From the top of the card.
    pub span: Range<i32>,
    pub kind: RowKind,
    /// The line that it leads to.
    pub next: Option<usize>,
}

#[derive(Debug)]
pub enum RowKind {
    Choice(usize),
    /// All the choices that lead to one place.
    Sum(Vec<usize>),
    /// Stands for choices that lead to too many places to sum up.
    All,
}

impl Scope {
    /// One in which this choice of this line has a row.
    pub fn showing(dialogue: &Dialogue, line: usize, choice: Option<usize>, only_nearby: bool) -> Self {
        let count = dialogue.nodes.get(line).map_or(0, |node| node.choices.len());
        let page = match choice {
            Some(choice) if count > MOST_IN_FULL => Some((line, (choice - choice % PAGE).min(count - PAGE))),
            _ => None,
        };
        Self { around: only_nearby.then_some(line), page, dropped: None }
    }
}

impl DialogueGraph {
    /// The cards of an `earlier` layout stay where they are.
    pub fn of(dialogue: Arc<Dialogue>, scope: Scope, arrangement: &Arrangement, earlier: Option<&Arc<Layout>>) -> Self {
        let index_of = indices(dialogue.nodes.iter().map(|node| &*node.id));
        let target = |choice: &Choice| index_of.get(choice.next.as_deref()?).copied();
        let next: Vec<Vec<Option<usize>>> =
            dialogue.nodes.iter().map(|node| node.choices.iter().map(target).collect()).collect();
        let is_shown = shown_lines(&next, scope);

        let mut cards = Vec::new();
        let mut card_of = vec![None; next.len()];
        for (line, node) in dialogue.nodes.iter().enumerate().filter(|&(line, _)| is_shown[line]) {
            let first = scope.page.filter(|&(paged, _)| paged == line).map_or(0, |(_, first)| first);
            card_of[line] = Some(cards.len());
            cards.push(Card { line, rows: rows(node, &next[line], first) });
        }
        let mut links = Vec::new();
        for (from, card) in cards.iter().enumerate() {
            for row in &card.rows {
                let port = Some(row.span.start + CARD_ROW / 2);
                links.extend(row.next.and_then(|line| card_of[line]).map(|to| Link { port, ..Link::new(from, to) }));
            }
        }
        let node = |card: &Card| {
            let key = format!("{}/{}", dialogue.id, dialogue.nodes[card.line].id);
            let pin = if scope.around.is_some() { None } else { arrangement.pins.get(&*key).copied() };
            let height = card.rows.last().map_or(CARD_HEAD, |row| row.span.end);
            let first_place = scope.dropped.filter(|&(line, _)| line == card.line).map(|(_, at)| at.moved(0, -GRID));
            Node { pin, first_place, entry: Some(GRID), ..Node::new(key, CARD_WIDTH, height) }
        };
        let start = index_of.get(&*dialogue.start).and_then(|&line| card_of[line]);
        let start = start.or(scope.around.and_then(|line| *card_of.get(line)?)).unwrap_or(0);
        let graph =
            Graph { style: Style::Flow, nodes: cards.iter().map(node).collect(), links, start, regions: Vec::new() };
        Self { layout: Layout::after(graph, earlier), dialogue, scope, cards, card_of }
    }
}

fn shown_lines(next: &[Vec<Option<usize>>], scope: Scope) -> Vec<bool> {
    let Some(middle) = scope.around.filter(|&line| line < next.len()) else { return vec![true; next.len()] };
    let mut is_shown: Vec<bool> = next.iter().map(|targets| targets.contains(&Some(middle))).collect();
    for &line in next[middle].iter().flatten().chain([&middle]) {
        is_shown[line] = true;
    }
    is_shown
}

/// A card that shows a page has the same height whichever it is, so that turning it moves nothing.
fn rows(node: &draft::Node, next: &[Option<usize>], first: usize) -> Vec<Row> {
    let is_paged = node.choices.len() > MOST_IN_FULL;
    let mut rows: Vec<Row> = Vec::new();
    let mut add = |height: i32, kind: RowKind, next: Option<usize>| {
        let top = rows.last().map_or(CARD_HEAD, |row| row.span.end);
        rows.push(Row { span: top..top + height, kind, next });
    };
    let shown = node.choices.iter().enumerate().skip(first).take(if is_paged { PAGE } else { MOST_IN_FULL });
    for (index, choice) in shown {
        let has_rule = choice.once || !choice.requires.is_empty() || !choice.effects.is_empty();
        add(if has_rule || is_paged { ROW_WITH_RULE } else { CARD_ROW }, RowKind::Choice(index), next[index]);
    }
    if is_paged {
        let mut by_target = IndexMap::<Option<usize>, Vec<usize>>::new();
        for (index, &target) in next.iter().enumerate() {
            by_target.entry(target).or_default().push(index);
        }
        if by_target.len() > MOST_SUMS {
            add(CARD_ROW, RowKind::All, None);
        } else {
            for (target, choices) in by_target {
                add(CARD_ROW, RowKind::Sum(choices), target);
            }
        }
    }
    rows
}
