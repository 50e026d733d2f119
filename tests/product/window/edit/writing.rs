//! A conversation typed as text.

use crate::fixture::{Fixture, SHED};
use crate::window::Window;
use egui::{Event, Key, Modifiers};

impl Window {
    fn writing(files: &Fixture) -> Self {
        let mut window = Self::editing(files);
        window.command(Key::T);
        window.jump(Key::End);
        window
    }

    /// Sends all keys in one frame, as when the window lags behind the writer. A tab character is the Tab key.
    fn write(&mut self, keys: &str) {
        let press =
            |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
        self.harness.input_mut().events.extend(keys.chars().map(|letter| match letter {
            '\n' => press(Key::Enter),
            '\t' => press(Key::Tab),
            _ => Event::Text(letter.into()),
        }));
        self.harness.run_steps(4 + 3 * keys.matches(['\n', '\t']).count());
    }

    fn jump(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::CTRL | Modifiers::COMMAND, key);
        self.harness.run_steps(3);
    }

    fn script(&self, dialogue: usize) -> String {
        self.game().editor().unwrap().text_of(dialogue).unwrap().0.text().to_owned()
    }
}

#[test]
fn a_hub_with_five_topics_is_typed_without_the_mouse_and_without_an_id() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.command(Key::K);
    window.enter("New conversation");
    window.enter("Boy");
    window.write("What do you want?\n");
    let mut expected = "Boy: What do you want?\n".to_owned();
    for topic in ["Roses", "Snails", "Rain", "Sheds", "Keys"] {
        window.write(&format!("* {topic}?\nB\tI like {topic}.\n-> back\n"));
        expected += &format!("    * {topic}?\n        Boy: I like {topic}.\n        -> back\n");
    }
    assert_eq!(window.script(1).trim_end(), expected.trim_end());

    window.write("* A present. {once} {if has \t {set made friends\t");
    window.command(Key::S);
    window.see("Saved game.json");
    window.settle();
    let saved = sceneproof::store::scenes::open(&files.scene).unwrap().scene;
    let hub = &saved.draft().dialogues[1].nodes[0];
    let ids = Vec::from_iter(hub.choices.iter().map(|choice| choice.id.as_str()));
    assert_eq!(ids, ["roses", "snails", "rain", "sheds", "keys", "a_present", "leave"]);
    assert!(
        hub.choices[5].once
            && hub.choices[5].requires.len() == 1
            && saved.draft().flags.contains(&"made_friends".into())
    );

    window.press(&[Key::ArrowUp, Key::F6]);
    window.until("the reply is played", |window| {
        window.run().state().node().is_some_and(|node| window.run().scene().node(node).text == "I like Keys.")
    });
    window.press(&[Key::E]);
    window.press(&[Key::ArrowUp, Key::End]);
    window.write("!");
    assert!(window.script(1).contains("I like Keys.!"));
}

#[test]
fn half_typed_text_survives_other_views_a_save_and_a_crash_and_never_reaches_the_scene() {
    let files = Fixture::new();
    let mut window = Window::writing(&files);
    window.harness.event(Event::Paste("    * Nice day. {set chatted}".into()));
    window.see("Line 6: The game has no flag chatted");
    window.click("Graph");
    window.see("has a mistake, so its latest changes aren't in the game");
    window.command(Key::S);
    window.settle();
    assert!(!window.game().is_dirty() && files.read("my gäme/game.json") == SHED);
    drop(window);

    let mut window = Window::writing(&files);
    assert!(window.script(0).ends_with("* Nice day. {set chatted}"));
    window.command(Key::Enter);
    window.until("the choice is in the draft", |window| {
        window.draft().dialogues[0].nodes[0].choices[2].effects.len() == 1
    });
}

#[test]
fn a_cut_line_is_pasted_with_its_id_and_undo_takes_it_back() {
    let files = Fixture::new();
    let mut window = Window::writing(&files);
    let ids = |window: &Window| {
        Vec::from_iter(window.draft().dialogues[0].nodes[0].choices.iter().map(|it| it.id.to_string()))
    };
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::ArrowUp);
    window.harness.event(Event::Cut);
    window.harness.run_steps(3);
    assert_eq!(ids(&window), ["ask", "bye"]);
    window.jump(Key::Home);
    window.press(&[Key::ArrowDown]);
    window.harness.event(Event::Paste("    * I got in. {if unlocked}\r\n".into()));
    window.harness.run_steps(3);
    assert_eq!(ids(&window), ["boast", "ask", "bye"]);
    window.command(Key::Z);
    window.command(Key::Z);
    assert!(!window.game().is_dirty());
}

#[test]
fn a_misspelt_word_in_the_text_is_corrected_from_the_keyboard() {
    let files = Fixture::new();
    let mut window = Window::writing(&files);
    window.write("* Lovely wether tomorow");
    window.settle();
    window.command(Key::Period);
    window.click("Change to tomorrow");
    assert_eq!(window.draft().dialogues[0].nodes[0].choices[2].text, "Lovely wether tomorrow");
}

#[test]
fn a_typed_line_does_not_get_an_id_that_a_release_had_and_the_graph_follows_it() {
    let files = Fixture::new();
    assert_eq!(files.run("release SCENE 1.0").exit, 0);
    files.edit(r#""id": "ask""#, r#""id": "enquire""#);
    let mut window = Window::writing(&files);
    window.click("Both");
    window.write("* Ask! {once}\nGardener: Ask what?");
    assert_eq!(window.draft().dialogues[0].nodes[0].choices[2].id, "ask_2");
    window.until("the graph has the reply", |window| {
        window
            .game()
            .graphs
            .dialogue
            .latest()
            .is_some_and(|graph| graph.dialogue.nodes.iter().any(|it| it.id == "ask_what"))
    });
}

#[test]
fn half_typed_text_goes_along_to_a_copy_of_the_scene() {
    let files = Fixture::new();
    let mut window = Window::writing(&files);
    window.harness.event(Event::Paste("    * Nice day. {set chatted}".into()));
    window.menu("File: Save scene as…");
    window.enter(files.path("copy.json"));
    window.until("the copy is open", |window| window.game().path() == files.path("copy.json"));
    window.settle();
    assert!(window.script(0).ends_with("* Nice day. {set chatted}") && window.shows("They are kept."));
    assert_eq!(files.read("copy.json"), SHED);
}
