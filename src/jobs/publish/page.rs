//! Puts the one HTML file together, from the game and the built player in `web/`.

use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::backdrop::{Backdrop, pixel_art_styles};
use crate::engine::proof::Goals;
use crate::engine::scene::Scene;
use crate::engine::translation::PageWords;
use crate::engine::upgrade::Table;
use crate::jobs::translate::Translated;

const HEAD: &str = include_str!("../../../web/head.html");
const BODY: &str = include_str!("../../../web/body.html");
const STYLES: [&str; 3] = [
    include_str!("../../../web/styles/page.css"),
    include_str!("../../../web/styles/stage.css"),
    include_str!("../../../web/styles/panels.css"),
];
const PLAYER: &str = include_str!("../../../web/built/player.js");
const HINT_WORKER: &str = include_str!("../../../web/built/hint-worker.js");
const ENGINE: &[u8] = include_bytes!("../../../web/built/engine.wasm.gz");
const CLOSING: &str = "</body>\n</html>\n";

pub struct Page<'a> {
    pub scene: &'a Scene,
    pub name: &'a str,
    pub table: &'a Table,
    pub backdrops: &'a [Backdrop],
    pub translations: &'a [Translated],
    /// The endings that hints lead to. `None` for a page without hints.
    pub hint_goals: Option<&'a Goals>,
    pub is_playtest: bool,
}

/// `Settings` in `web/src/embedded.ts` reads this.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings<'a> {
    game_id: &'a str,
    name: &'a str,
    is_playtest: bool,
    hint_goals: Option<Vec<&'a str>>,
    /// For each room that has a backdrop.
    aspects: BTreeMap<&'a str, f64>,
    languages: Vec<Language<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Language<'a> {
    tag: String,
    is_right_to_left: bool,
    words: &'a PageWords,
}

impl<'a> Language<'a> {
    fn of(Translated { language, page, .. }: &'a Translated) -> Self {
        Self { tag: language.tag(), is_right_to_left: language.is_right_to_left(), words: page }
    }
}

impl Page<'_> {
    pub fn to_html(&self) -> String {
        let mut html = opening(self.scene.game_id());
        html += HEAD;
        html += &format!("<title>{}</title>\n", as_html_text(self.scene.title()));
        html += &format!("<style>\n{}{}</style>\n</head>\n<body>\n", STYLES.concat(), pixel_art_styles(self.backdrops));
        html += BODY;
        html += &json_block("settings", &self.settings());
        html += &json_block("scene", self.scene.draft());
        for Translated { language, scene, .. } in self.translations {
            html += &json_block(&format!("scene-{}", language.tag()), scene.draft());
        }
        html += &json_block("upgrades", self.table);
        html += &text_block("engine", &BASE64_STANDARD.encode(ENGINE));
        if self.hint_goals.is_some() {
            html += &text_block("hint-worker", HINT_WORKER);
        }
        html += &format!("<script>{PLAYER}</script>\n");
        // The art comes last, so that play can start while the browser still reads it.
        // A text that grows by itself sets aside twice what it needs.
        html.reserve_exact(self.backdrops.iter().map(length_in_page).sum::<usize>() + CLOSING.len());
        for Backdrop { room, png, .. } in self.backdrops {
            html += &backdrop_block(room, &BASE64_STANDARD.encode(png));
        }
        html + CLOSING
    }

    fn settings(&self) -> Settings<'_> {
        let ids = |goals: &Goals| goals.endings().map(|ending| self.scene.id(ending).as_str()).collect();
        Settings {
            game_id: self.scene.game_id(),
            name: self.name,
            is_playtest: self.is_playtest,
            hint_goals: self.hint_goals.map(ids),
            languages: self.translations.iter().map(Language::of).collect(),
            aspects: self.backdrops.iter().map(|backdrop| (backdrop.room.as_str(), backdrop.aspect)).collect(),
        }
    }
}

/// Whether the file is a page that was published for this game.
pub fn is_page_of(mut file: impl Read, game_id: &str) -> bool {
    let expected = opening(game_id);
    let mut found = vec![0; expected.len()];
    file.read_exact(&mut found).is_ok() && found == expected.as_bytes()
}

/// Pages are recognised by this, so it must stay the same from version to version. A valid id needs no escaping.
fn opening(game_id: &str) -> String {
    let start = r#"<!doctype html><html lang="en"><head><meta charset="utf-8">"#;
    format!(r#"{start}<meta name="sceneproof-game" content="{game_id}">"#) + "\n"
}

fn as_html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Without a `<`, no text of the game can close the block or open a comment.
fn json_block(id: &str, value: &impl Serialize) -> String {
    // Plain strings, numbers, lists and maps with text keys always serialise.
    let json = serde_json::to_string(value).unwrap_or_default();
    text_block(id, &json.replace('<', "\\u003c"))
}

fn backdrop_block(room: &str, base64: &str) -> String {
    text_block(&format!("backdrop-{room}"), base64)
}

fn length_in_page(Backdrop { room, png, .. }: &Backdrop) -> usize {
    backdrop_block(room, "").len() + base64::encoded_len(png.len(), true).unwrap_or_default()
}

/// The browser neither runs nor shows such a block.
fn text_block(id: &str, text: &str) -> String {
    format!("<script type=\"text/plain\" id=\"{id}\">{text}</script>\n")
}
