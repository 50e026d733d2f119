//! Typing in the Script view, with the spelling on.

use std::sync::Arc;

use crate::games::Game;
use crate::measure::{report, report_all};
use crate::window::Window;
use egui::{Event, Key, Modifiers};
use sceneproof::engine::edit::Spot;
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{Choice, Node};
use sceneproof::workbench::{Command, EditCommand};

const ROOMS: usize = 1000;
const TYPED: &str = "* Is ther a boat? {once}\nKeeper: Not untill the light is turning again.\n-> back\n";

pub fn run(seed: u64) {
    // Each speech has two choices, so the first has 2,000 lines of text, and the second 2,000 speeches.
    for speeches in [667, 2000] {
        let game = with_long_conversation(Game::generated(ROOMS, seed), speeches);
        let mut window = Window::open(&game);
        window.until(|game| game.run().is_some() && game.spelling.checker().is_some());
        window.app.apply(Command::Edit(EditCommand::Select(Spot::Node(0, speeches / 2))));
        let opening = window.press(Key::T, Modifiers::COMMAND);
        window.frame(vec![]);
        println!(" {}, a conversation of {} lines of text", game.name, text(&window).lines().count());
        report("opening it as text", opening, "");

        let mut frames = vec![window.press(Key::Enter, Modifiers::NONE)];
        for letter in TYPED.repeat(3).chars() {
            frames.push(match letter {
                '\n' => window.press(Key::Enter, Modifiers::NONE),
                _ => window.frame(vec![Event::Text(letter.into())]).max(window.frame(vec![])),
            });
        }
        let editor = window.game().editor().unwrap();
        assert!(editor.is_dirty() && editor.half_typed().is_empty() && text(&window).contains("untill"));
        report_all("a frame with a keystroke", frames);
    }
}

fn text(window: &Window) -> String {
    window.game().editor().unwrap().text_of(0).unwrap().0.text().to_owned()
}

/// Each speech leads on to the next.
fn with_long_conversation(game: Game, speeches: usize) -> Game {
    let mut draft = Draft::parse(&game.text).unwrap();
    let dialogue = Arc::make_mut(&mut Arc::make_mut(&mut draft.dialogues)[0]);
    let choice = |id: &str, text: String, next: usize| Choice {
        id: id.into(),
        text: text.into(),
        once: false,
        requires: Vec::new(),
        effects: Vec::new(),
        next: (next < speeches).then(|| format!("part_{next}").into()),
    };
    let node = |number: usize| Node {
        id: format!("part_{number}").into(),
        speaker: "Keeper".into(),
        text: format!("In the year {number} the harbour froze, and the ferry lay by the quay until the spring.").into(),
        choices: vec![
            choice("more", format!("And what came after {number}?"), number + 1),
            choice("leave", "That is enough for one night.".to_owned(), speeches),
        ],
    };
    dialogue.start = "part_0".into();
    dialogue.nodes = (0..speeches).map(node).collect();
    std::fs::write(game.path("game.json"), draft.to_text()).unwrap();
    game
}
