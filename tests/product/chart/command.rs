//! `chart`.

use serde_json::{Value, json};

use crate::fixture::Fixture;
use crate::support::Adventure;

fn entry<'a>(chart: &'a Value, id: &str) -> &'a Value {
    chart["steps"].as_array().unwrap().iter().find(|step| step["id"] == id).unwrap()
}

#[test]
fn the_faulty_sample_is_charted_with_its_points_of_no_return() {
    let ran = Fixture::hotel().run("chart SCENE --json");
    let chart = ran.json();
    assert_eq!((ran.exit, &chart["complete"]), (0, &json!(true)));
    for trap in ["countess/offer/come_back_later", "lobby/fountain", "lobby/lift"] {
        assert_eq!(entry(&chart, trap)["point_of_no_return"], true);
    }
    assert_eq!(entry(&chart, "lobby/lift")["kind"], "hotspot");
    assert_eq!(entry(&chart, "lobby/fountain")["required"], false);
}

#[test]
fn a_chart_that_is_cut_short_says_so() {
    let files = Fixture::with(&Adventure::new(30, 1).draft().to_text());
    let ran = files.run("chart SCENE --time-limit 0 --json");
    assert_eq!((ran.exit, &ran.json()["complete"]), (3, &json!(false)));
    assert_eq!(files.run("chart SCENE --goal nothing").exit, 2);
}

#[test]
fn the_picture_keeps_names_as_text_and_never_replaces_the_scene() {
    let files = Fixture::new();
    files.edit("Flowerpot", "<b>Pot & \\u0007pan</b>");
    assert_eq!(files.run("chart SCENE --out chart.svg").exit, 0);
    let svg = files.read("chart.svg");
    assert!(svg.starts_with("<svg ") && svg.contains(">&lt;b&gt;Pot &amp;  pan&lt;/b&gt;</text>"), "{svg}");
    assert_eq!(svg.matches("<g><title>").count(), 5);

    let scene = std::fs::read(&files.scene).unwrap();
    assert_ne!(files.run("chart SCENE --out SCENE").exit, 0);
    assert_eq!(std::fs::read(&files.scene).unwrap(), scene);
    assert_eq!(files.run("chart SCENE --out missing/chart.svg").exit, 2);
}
