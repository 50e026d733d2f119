//! A proof for people.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::ShownProof;
use crate::cli::output::{self, BAD, FAINT, GOOD, STRONG, WARNING};
use crate::engine::problem::words;
use crate::engine::proof::{Lint, Verdict};
use crate::engine::scene::{Step, Thing};

/// Without `--full`, how many of a route's last steps, of a cause's consequences and of the notes are shown.
const MOST_SHOWN: usize = 12;
/// A longer id sticks out of its column.
const WIDEST_COLUMN: usize = 40;

impl ShownProof<'_> {
    pub fn print(&self, out: &mut impl Write, in_full: bool) -> io::Result<()> {
        let most = if in_full { usize::MAX } else { MOST_SHOWN };
        let style = match self.report.verdict {
            Verdict::Sound => GOOD,
            Verdict::DeadEnd => BAD,
            Verdict::Undecided => WARNING,
        };
        writeln!(out, "{style}{}{style:#}", self.report.headline())?;
        for caveat in self.report.caveats(self.scene) {
            writeln!(out, "{caveat}")?;
        }
        self.print_dead_ends(out, most)?;
        self.print_unreachable(out, most)?;
        self.print_endings(out, in_full)?;
        self.print_lints(out, most)
    }

    fn print_dead_ends(&self, out: &mut impl Write, most: usize) -> io::Result<()> {
        if !self.report.dead_ends.is_empty() {
            heading(out, "Points of no return")?;
        }
        let mut dead_ends = Vec::from_iter(&self.report.dead_ends);
        dead_ends.sort_by_cached_key(|found| found.step.map(|step| self.order(step.into())));
        for found in dead_ends {
            let name = found.step.map_or("a new game".to_owned(), |step| self.kind_and_id(step.into()));
            print_finding(out, &name, &found.reason, self.is_dead_end_accepted(found))?;
            if found.is_route_left_out() {
                writeln!(out, "    {FAINT}The route is too long to show.{FAINT:#}")?;
            }
            self.print_route(out, &found.route, most)?;
        }
        if self.report.dead_ends.iter().any(|found| found.step.is_some() && !self.is_dead_end_accepted(found)) {
            writeln!(
                out,
                "  {FAINT}`sceneproof fix SCENE ID --out FILE` looks for the edits that remove one.{FAINT:#}"
            )?;
        }
        Ok(())
    }

    fn print_unreachable(&self, out: &mut impl Write, most: usize) -> io::Result<()> {
        let mut causes = self.report.causes();
        causes.sort_by_cached_key(|(root, _)| self.order(root.thing));
        let (for_old_saves, lost): (Vec<_>, Vec<_>) = causes.into_iter().partition(|(root, _)| root.is_for_old_saves);
        for (title, causes) in [("Unreachable", lost), ("Only for old saves", for_old_saves)] {
            if !causes.is_empty() {
                heading(out, title)?;
            }
            for (root, consequences) in causes {
                let name = self.kind_and_id(root.thing);
                if root.is_for_old_saves {
                    writeln!(out, "  {name}\n    {}", root.reason)?;
                } else {
                    print_finding(out, &name, &root.reason, self.is_unreachable_accepted(root))?;
                }
                if !consequences.is_empty() {
                    let names = consequences.iter().map(|found| self.kind_and_id(found.thing));
                    writeln!(out, "    That also shuts off {}.", words::list(names, most))?;
                }
            }
        }
        Ok(())
    }

    fn print_endings(&self, out: &mut impl Write, with_routes: bool) -> io::Result<()> {
        heading(out, "Endings")?;
        let endings = &self.report.endings;
        let width = endings.iter().map(|found| self.scene.id(found.ending).len()).max().unwrap_or(0).min(WIDEST_COLUMN);
        let unmarked = BTreeSet::from_iter(self.decisions.endings.undecided_in(self.scene, &self.report.goals));
        for found in endings {
            let role = match self.report.goals.wins(found.ending) {
                _ if unmarked.contains(&found.ending) => "unmarked",
                true => "wins    ",
                false => "loses   ",
            };
            writeln!(out, "  {:width$}  {role}  {}", self.scene.id(found.ending), found.summary())?;
            if with_routes && let Some(route) = &found.route {
                self.print_route(out, route, usize::MAX)?;
            }
        }
        Ok(())
    }

    fn print_route(&self, out: &mut impl Write, route: &[Step], most: usize) -> io::Result<()> {
        if route.is_empty() {
            return Ok(());
        }
        let shown = self.scene.script(&route[route.len().saturating_sub(most)..]).join(", ");
        let cut = if route.len() > most { "(all with --full) …, " } else { "" };
        writeln!(out, "    {FAINT}In {}: {cut}{shown}{FAINT:#}", words::count(route.len(), "step"))
    }

    fn print_lints(&self, out: &mut impl Write, most: usize) -> io::Result<()> {
        let (faults, notes): (Vec<&Lint>, Vec<&Lint>) = self.report.lints.iter().partition(|lint| lint.is_fault());
        for fault in faults {
            write!(out, "\n{}", output::render(&fault.problem, "error", BAD))?;
        }
        if !notes.is_empty() {
            heading(out, "Notes")?;
        }
        for note in notes.iter().take(most) {
            let location = output::safe_line(&note.problem.location().unwrap_or_default());
            writeln!(out, "  {} {FAINT}{location}{FAINT:#}", note.problem.message)?;
        }
        if notes.len() > most {
            writeln!(out, "  And {} more, which --full lists.", words::number(notes.len() - most))?;
        }
        Ok(())
    }

    fn order(&self, thing: Thing) -> String {
        words::natural_order(&self.kind_and_id(thing))
    }

    fn kind_and_id(&self, thing: Thing) -> String {
        format!("{} {}", thing.kind(), self.scene.whole_id(thing))
    }
}

fn print_finding(out: &mut impl Write, name: &str, reason: &str, is_accepted: bool) -> io::Result<()> {
    let (style, mark) = if is_accepted { (FAINT, " (accepted)") } else { (BAD, "") };
    writeln!(out, "  {style}{name}{mark}{style:#}\n    {reason}")
}

fn heading(out: &mut impl Write, title: &str) -> io::Result<()> {
    writeln!(out, "\n{STRONG}{title}{STRONG:#}")
}
