//! The one-step makers, drawing, and backdrops.

use std::fs;
use std::io::Cursor;

use crate::fixture::Fixture;
use egui::Key;
use egui_kittest::kittest::Queryable;
use image::{DynamicImage, ImageFormat};

use super::super::Window;

fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::new_rgb8(width, height).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_locked_door_is_made_by_keyboard_and_undone_in_one_step() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::K);
    window.enter("locked door");
    window.enter("Cellar");
    window.see("Leads to: a new room");
    window.enter("Iron key");
    window.see("Edit hotspot To Cellar");
    window.see("Proof: The player can't get stuck");
    assert_eq!((window.draft().rooms[2].hotspots.len(), window.draft().items.len()), (1, 3));
    window.command(Key::Z);
    assert!(!window.game().is_dirty());
}

#[test]
fn two_items_are_combined_by_mouse() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room Inside the shed");
    window.click("Add to the room");
    window.click("Edit: New combination of two items…");
    window.pick("First item: pick from the game", "br", "Brass key");
    window.pick("Second item: pick from the game", "", "Brass key");
    window.fill("What they make", "Pick");
    window.see("That takes three different items.");
    window.pick("Second item: pick from the game", "", "Spade");
    window.click("Make it");
    let made = &window.draft().rooms[1].hotspots[3];
    assert_eq!((&*made.text, made.effects.len()), ("You combine the brass key and the spade.", 3));
}

#[test]
fn a_hotspot_is_drawn_inside_another() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click("Draw");
    window.drag(window.at("Room canvas", 0.45, 0.4), window.at("Room canvas", 0.55, 0.5));
    window.type_text("Keyhole");
    let hotspots = &window.draft().rooms[0].hotspots;
    assert_eq!((hotspots[1].rect.0, hotspots[3].rect.0), ([0.4, 0.1, 0.2, 0.8], [0.45, 0.4, 0.1, 0.1]));
    assert_eq!(hotspots[3].label, "Keyhole");
}

#[test]
fn a_photo_becomes_a_png_and_an_oversized_image_is_called_that() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    for (name, width, format) in [("photo.jpg", 64, ImageFormat::Jpeg), ("photo.webp", 48, ImageFormat::WebP)] {
        fs::write(files.path(name), picture(width, 32, format)).unwrap();
        window.drop_file(&files.path(name));
        window.settle();
        let png = fs::read(files.path("my gäme/art/yard.png")).unwrap();
        assert_eq!(image::load_from_memory_with_format(&png, ImageFormat::Png).unwrap().width(), width);
    }

    // A JPEG says its size after this marker, its length and its depth.
    let mut huge = picture(8, 8, ImageFormat::Jpeg);
    let size = huge.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap() + 5;
    huge[size..size + 4].copy_from_slice(&[12_000_u16.to_be_bytes(); 2].concat());
    fs::write(files.path("huge.jpg"), huge).unwrap();
    window.drop_file(&files.path("huge.jpg"));
    window.see("The image is too large: 12,000 by 12,000 pixels.");
}

#[test]
fn only_small_art_is_enlarged_sharply_in_the_window_and_in_the_page() {
    let files = Fixture::new();
    fs::create_dir(files.path("my gäme/art")).unwrap();
    fs::write(files.path("my gäme/art/yard.png"), picture(320, 180, ImageFormat::Png)).unwrap();
    fs::write(files.path("my gäme/art/inside.png"), picture(1280, 720, ImageFormat::Png)).unwrap();
    let mut window = Window::open(&files);
    window.until("the backdrop is sharp", |window| {
        let textures = window.harness.ctx.tex_manager();
        let textures = textures.read();
        textures
            .allocated()
            .any(|(_, it)| it.name == "backdrop" && it.options.magnification == egui::TextureFilter::Nearest)
    });

    assert_eq!(files.run("publish SCENE 1.0 --out page.html").exit, 0);
    let page = files.read("page.html");
    let rules: Vec<&str> = page.lines().filter(|line| line.contains("image-rendering: pixelated")).collect();
    let start = rules[0].split([',', '"']).nth(2).unwrap();
    assert!(rules.len() == 1 && page.contains(&format!("id=\"backdrop-yard\">{start}")), "{rules:?}");
}

#[test]
fn a_flag_is_found_by_its_words_and_before_longer_ones() {
    let files = Fixture::new();
    files.edit(r#""asked", "unlocked""#, r#""asked", "unlocked", "power_on_roof", "power_on""#);
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click("Edit hotspot Flowerpot");
    window.click("Add condition");
    window.enter("power on");
    assert_eq!(window.draft().rooms[0].hotspots[0].requires[0].parts().1, "power_on");
}

#[test]
fn the_names_of_stacked_hotspots_are_all_whole_and_in_the_picture() {
    let files = Fixture::new();
    let names = ["Flowerpot", "Shed door", "Gardener"];
    files.change(|scene| {
        for index in 0..names.len() {
            scene["rooms"][0]["hotspots"][index]["rect"] = serde_json::json!([0.96, 0.5, 0.04, 0.2]);
        }
    });
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    let picture = window.harness.get_by_label("Room canvas").rect();
    let places = names.map(|name| {
        let place = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            egui::Shape::Text(it) if it.galley.text() == name && !it.galley.elided => Some(it.visual_bounding_rect()),
            _ => None,
        };
        window.harness.output().shapes.iter().filter_map(place).find(|place| picture.contains_rect(*place)).unwrap()
    });
    assert!(!places[0].intersects(places[1]) && !places[1].intersects(places[2]) && !places[0].intersects(places[2]));
}
