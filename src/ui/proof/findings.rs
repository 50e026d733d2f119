//! The list of findings, and the selected one in full.

use std::collections::HashMap;

use egui::{Label, ScrollArea, Ui};

use crate::engine::problem::words;
use crate::engine::proof::{Finding, Route};
use crate::engine::scene::{HotspotIx, RoomIx, Scene, Thing};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::request::Request;
use crate::ui::shell::{Shell, Side};
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{OpenGame, PlayCommand, ProjectCommand, Proved, Tone};

struct Entry {
    tone: Tone,
    class: &'static str,
    title: String,
    reason: String,
    thing: Option<Thing>,
    room: Option<RoomIx>,
    finding: Option<Finding>,
    route: Route,
    /// A hotspot that the reason names as covered.
    covered: Option<HotspotIx>,
    /// What merely follows from it.
    follows: String,
    is_accepted: bool,
    is_new: bool,
}

#[derive(Default)]
pub struct Findings {
    listing: Memo<Option<Shared<Proved>>, Shared<List>>,
    list: Shared<List>,
    selected: usize,
}

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    /// The gravest tone of each room that has an open finding.
    tones: HashMap<RoomIx, Tone>,
    is_complete: bool,
}

impl List {
    fn of(game: &OpenGame, scene: &Scene) -> Self {
        let Some(proved) = game.proving.proved() else { return Self::default() };
        let entries = entries(game, scene, proved);
        let mut tones = HashMap::new();
        for found in &proved.report.unreachable {
            if let Thing::Room(room) = found.thing
                && !found.is_for_old_saves
                && !game.decisions().is_accepted(scene, Finding::Unreachable(found.root))
            {
                tones.insert(room, Tone::Warning);
            }
        }
        for tone in [Tone::Warning, Tone::Bad] {
            let open = entries.iter().filter(|entry| entry.tone == tone && !entry.is_accepted);
            tones.extend(open.filter_map(|entry| Some((entry.room?, tone))));
        }
        Self { entries, tones, is_complete: proved.report.complete }
    }
}

fn entries(game: &OpenGame, scene: &Scene, Proved { report, new, .. }: &Proved) -> Vec<Entry> {
    let entry = |tone, class, thing: Option<Thing>, finding: Option<Finding>, reason: &str| Entry {
        tone,
        class,
        title: thing.map_or("A new game".to_owned(), |thing| scene.name(thing).into_owned()),
        reason: reason.to_owned(),
        thing,
        room: thing.and_then(|thing| scene.room_of(thing)),
        finding,
        route: Route::new(),
        covered: None,
        follows: String::new(),
        is_accepted: finding.is_some_and(|finding| game.decisions().is_accepted(scene, finding)),
        is_new: finding.is_some_and(|finding| new.contains(&finding)),
    };
    let traps = report.dead_ends.iter().map(|found| {
        let class = if found.step.is_some() { "Point of no return" } else { "Can't be won" };
        let finding = found.step.map(Finding::DeadEnd);
        let trap = entry(Tone::Bad, class, found.step.map(Thing::from), finding, &found.reason);
        let covered = found.why.cover().map(|cover| cover.hotspot);
        let room = trap.room.or(covered.map(|hotspot| scene.owner(hotspot)));
        Entry { route: found.route.clone(), covered, room, ..trap }
    });
    let unreachable = report.causes().into_iter().map(|(root, rest)| {
        let (tone, class, finding) = if root.is_for_old_saves {
            (Tone::Plain, "Only for old saves", None)
        } else {
            (Tone::Warning, "Unreachable", Some(Finding::Unreachable(root.thing)))
        };
        let followers = rest.iter().map(|it| format!("the {} {}", it.thing.kind(), scene.quoted(it.thing)));
        Entry { follows: words::list(followers, 8), ..entry(tone, class, Some(root.thing), finding, &root.reason) }
    });
    let lints = report.lints.iter().map(|lint| {
        let (tone, class) = if lint.is_fault() { (Tone::Bad, "Covered") } else { (Tone::Plain, "Note") };
        entry(tone, class, Some(lint.thing), None, &lint.problem.message)
    });
    traps.chain(unreachable).chain(lints).collect()
}

impl Findings {
    pub fn refresh(&mut self, game: &OpenGame, scene: &Scene) {
        self.list = self.listing.get(game.proving.proved().cloned(), || Shared::new(List::of(game, scene))).clone();
    }

    pub fn tone_of(&self, room: RoomIx) -> Option<Tone> {
        self.list.tones.get(&room).copied()
    }

    pub fn selected_room(&self) -> Option<RoomIx> {
        self.list.entries.get(self.selected)?.room
    }

    /// Selects the room's next finding, if it has one.
    pub fn select_in(&mut self, room: RoomIx) -> bool {
        let mut in_turn = (1..=self.list.entries.len()).map(|ahead| (self.selected + ahead) % self.list.entries.len());
        in_turn.find(|&index| self.list.entries[index].room == Some(room)).map(|index| self.selected = index).is_some()
    }

    /// Returns the room of a finding that has just been picked.
    pub fn list(&mut self, ui: &mut Ui) -> Option<RoomIx> {
        if self.list.entries.is_empty() && self.list.is_complete {
            widgets::empty_state(
                ui,
                Icon::ShieldCheck,
                "Nothing to fix",
                "Every room, line, item and ending can be reached.",
            );
        }
        let (palette, before) = (Palette::of(ui), self.selected);
        widgets::rows(
            ui,
            ScrollArea::vertical().id_salt("findings"),
            size::TALL_ROW,
            self.list.entries.len(),
            |ui, index| {
                let entry = &self.list.entries[index];
                let mark = if entry.is_accepted {
                    "accepted"
                } else if entry.is_new {
                    "new"
                } else {
                    ""
                };
                let name = || format!("{}: {} {mark}", entry.class, entry.title).trim_end().to_owned();
                let mut row = Row::new(ui, size::TALL_ROW, (index == before).then_some(palette.accent_wash), name);
                let tone = if entry.is_accepted { Tone::Plain } else { entry.tone };
                row.icon(if entry.is_accepted { Icon::Check } else { widgets::tone_icon(tone) }, palette.tone(tone).0);
                let [mut upper, mut lower] = row.lines();
                upper.right_text(
                    mark,
                    text::strong_font(size::SMALL_TEXT),
                    if entry.is_accepted { palette.muted } else { palette.accent },
                );
                upper.text(&entry.title, text::body_font(), palette.text);
                lower.text(entry.class, text::small_font(), palette.tone(tone).0).text(
                    &entry.reason,
                    text::small_font(),
                    palette.muted,
                );
                if row.response.clicked() || row.response.gained_focus() {
                    self.selected = index;
                }
            },
        );
        self.selected_room().filter(|_| self.selected != before)
    }

    pub fn details(&self, ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene) {
        let Some(entry) = self.list.entries.get(self.selected) else { return };
        shell.panel(ui, Side::Bottom, "finding", 110.0, 0.45, |shell, ui| {
            ScrollArea::vertical().id_salt("finding").auto_shrink(false).content_margin(space::XS).show(ui, |ui| {
                ui.add(
                    Label::new(text::sentence(&entry.reason, size::PROSE, Palette::of(ui).text))
                        .wrap()
                        .selectable(true),
                );
                ui.horizontal_wrapped(|ui| {
                    if let Some(before) = entry.route.len().checked_sub(1) {
                        let play = widgets::primary_button(ui, Icon::Play, "Play this");
                        let tip = format!("Plays {}, and stops just before the trap", words::count(before, "step"));
                        shell.ask_if(&play.on_hover_text(tip), PlayCommand::Route(entry.route.clone(), before));
                    }
                    if let Some(thing) = entry.thing {
                        shell.ask_if(&widgets::button(ui, Icon::Pencil, "Edit this"), Request::edit(scene, thing));
                    }
                    if let Some(hotspot) = entry.covered {
                        let edit = widgets::button(ui, Icon::Pencil, "Edit the covered hotspot");
                        shell.ask_if(&edit, Request::edit(scene, hotspot.into()));
                    }
                    if let Some(finding) = entry.finding {
                        let (icon, label) = if entry.is_accepted {
                            (Icon::Undo2, "Count it again")
                        } else {
                            (Icon::Check, "Accept as intended")
                        };
                        shell.ask_if(
                            &widgets::button(ui, icon, label),
                            ProjectCommand::Accept(finding, !entry.is_accepted),
                        );
                    }
                });
                if !entry.follows.is_empty() {
                    widgets::sentence(ui, &format!("That also shuts off {}.", entry.follows));
                }
            });
        });
    }
}
