//! One errand for each feature that takes several steps. It is done once the feature has had its effect.

use std::fs;

use egui::{Event, Key, Modifiers, OutputCommand, vec2};
use sceneproof::engine::playtest::Action;
use sceneproof::engine::scene::Draft;
use sceneproof::workbench::PublishStage;

use super::colleague;
use super::user::{Errand, User};

pub const ERRANDS: [(&str, Errand); 16] = [
    ("playtests", read_playtests),
    ("the chart", ask_the_chart),
    ("suggested rules", make_it_safe),
    ("rules", remove_a_rule),
    ("fixes", fix_a_trap),
    ("publishing", publish),
    ("translations", translate),
    ("importing a table", |user| import(user, "Export lines as CSV…", "csv")),
    ("importing conversations", |user| import(user, "Export conversations…", "txt")),
    ("spelling", correct_a_word),
    ("dragging and regions", arrange_the_map),
    ("copy and paste", copy_a_room),
    ("backdrops", drop_a_backdrop),
    ("conversation text", write_a_conversation),
    ("read-only files", save_over_a_lock),
    ("merging", finish_a_merge),
];

fn done_if(is_so: bool) -> Option<()> {
    is_so.then_some(())
}

fn done_if_edited(user: &User, before: &Draft) -> Option<()> {
    done_if(user.draft()? != *before)
}

fn read_playtests(user: &mut User) -> Option<()> {
    user.go("Open a folder of playtests…")?;
    user.give_path(&user.files.beside_scene("playtests"))?;
    // The tab may be showing the files.
    user.click_any("Notes ");
    user.click_any("Show in Play: ")?;
    let run = user.window.game().run()?;
    done_if(run.length() > 1 && matches!(&run.entry(1).action, Action::Restore(it) if it.title.starts_with("Playtest")))
}

fn ask_the_chart(user: &mut User) -> Option<()> {
    user.go("Puzzle chart")?;
    user.click_any(", required")?;
    user.click("Can the game be won without this?")?;
    done_if(user.window.game().charting.questions.answer().is_some())
}

fn count_rules(user: &User) -> usize {
    user.window.game().decisions().rules.len()
}

fn make_it_safe(user: &mut User) -> Option<()> {
    let before = count_rules(user);
    user.go("Make it safe")?;
    user.click("Accept all")?;
    done_if(count_rules(user) > before)
}

fn remove_a_rule(user: &mut User) -> Option<()> {
    let before = count_rules(user);
    user.go("Review")?;
    user.click_any("Remove rule ")?;
    done_if(count_rules(user) < before)
}

fn fix_a_trap(user: &mut User) -> Option<()> {
    let before = user.draft()?;
    user.go("Proof")?;
    // The workspace may be showing the chart or the playtests.
    user.click("Map");
    user.click_any("Findings");
    user.click_any("Point of no return: ")?;
    user.click_any("Apply: ")?;
    done_if_edited(user, &before)
}

fn publish(user: &mut User) -> Option<()> {
    user.go("Save scene")?;
    user.go("Publish…")?;
    user.click("Name, such as 1.0")?;
    user.window.type_text(&format!("2.{}", user.rng.u16(..)));
    if user.rng.bool() {
        user.click_any("For a playtest")?;
    }
    user.click("Publish anyway").or_else(|| user.click("Publish"))?;
    done_if(matches!(user.window.game().publishing.stage(), PublishStage::Written { .. }))
}

fn translate(user: &mut User) -> Option<()> {
    user.go("Translations…")?;
    user.window.enter("German");
    user.pause();
    colleague::translate(&user.files, &mut user.rng);
    user.click("Play in German")?;
    done_if(user.window.game().translating.played().is_some())
}

fn import(user: &mut User, export: &str, extension: &str) -> Option<()> {
    let file = user.files.path(&format!("{}.{extension}", user.rng.u32(..)));
    user.go(export)?;
    user.give_path(&file)?;
    let word = [" the ", " a ", " you "][user.rng.usize(..3)];
    fs::write(&file, fs::read_to_string(&file).ok()?.replace(word, &format!("{word}beautifull "))).unwrap();
    user.pause();
    let before = user.draft()?;
    user.go("Import…")?;
    user.give_path(&file)?;
    user.click("Import")?;
    done_if_edited(user, &before)
}

fn correct_a_word(user: &mut User) -> Option<()> {
    let before = user.draft()?;
    user.go("Spelling…")?;
    if user.is_distractible && user.rng.bool() {
        return user.click("Add to the word list");
    }
    user.click_any("Change all to ")?;
    done_if_edited(user, &before)
}

fn arrange_the_map(user: &mut User) -> Option<()> {
    let before = user.window.game().graphs.arranging.shown().clone();
    user.go("Edit")?;
    user.click_any("Edit game ")?;
    let room = user.find_any(" on the map")?;
    user.window.drag(room, room + vec2(0.0, 20.0 + user.rng.f32() * 20.0));
    user.click_any(" on the map")?;
    user.click_any("Region of ")?;
    user.window.enter(format!("Wing {}", user.rng.u8(..4)));
    user.window.settle();
    let after = user.window.game().graphs.arranging.shown();
    done_if(after.pins != before.pins && after.regions != before.regions)
}

fn select_a_room(user: &mut User) -> Option<()> {
    user.go("Edit")?;
    user.click_any("Edit room ")
}

fn copy_a_room(user: &mut User) -> Option<()> {
    select_a_room(user)?;
    let harness = &mut user.window.harness;
    harness.input_mut().events.push(if user.rng.bool() { Event::Cut } else { Event::Copy });
    harness.step();
    let copied = harness.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    })?;
    user.pause();
    let before = user.draft()?;
    done_if(!user.window.harness.ctx.text_edit_focused())?;
    user.window.paste(&copied);
    done_if_edited(user, &before)
}

fn drop_a_backdrop(user: &mut User) -> Option<()> {
    let picture = user.files.path(["photo.jpg", "photo.webp"][user.rng.usize(..2)]);
    image::RgbImage::from_pixel(16, 9, image::Rgb([user.rng.u8(..); 3])).save(&picture).unwrap();
    select_a_room(user)?;
    user.window.drop_file(&picture);
    user.window.settle();
    user.sees("The backdrop is now")
}

fn write_a_conversation(user: &mut User) -> Option<()> {
    const LAST_LINES: [&str; 4] = ["-> start", "-> back", "* Well? {once}", "* Half a {mark"];
    let before = user.draft()?;
    user.go("Write the conversation")?;
    user.window.harness.key_press_modifiers(Modifiers::CTRL | Modifiers::COMMAND, Key::End);
    for line in ["Porter: Mind the step.", "* Which step?", "Porter: That one.", LAST_LINES[user.rng.usize(..4)]] {
        user.pause();
        user.window.press(&[Key::Enter]);
        user.window.type_text(line);
    }
    done_if(user.draft()?.dialogues != before.dialogues)
}

fn save_over_a_lock(user: &mut User) -> Option<()> {
    select_a_room(user)?;
    user.go("Duplicate")?;
    user.files.make_scene_read_only();
    user.go("Save scene")?;
    user.click("Overwrite it")?;
    done_if(!user.window.game().is_dirty())
}

fn finish_a_merge(user: &mut User) -> Option<()> {
    colleague::merge_a_branch(&user.files, &mut user.rng)?;
    user.window.until("the conflict is noticed", |window| {
        let merging = &window.game().merging;
        merging.offer().is_some() || merging.obstacle().is_some()
    });
    user.click_any("Incoming (topic)")?;
    user.click("Merge and save")?;
    Draft::parse(&user.files.scene_text()).ok().map(drop)
}
