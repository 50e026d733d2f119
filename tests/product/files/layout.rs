//! Dragged boxes and regions in git.

use sceneproof::engine::graph::{Arrangement, Change, Point};
use sceneproof::store::project::Folder;

use crate::fixture::{Fixture, SHED};

#[test]
fn two_branches_that_arrange_other_things_merge_cleanly() {
    let files = Fixture::new();
    let folder = Folder::of_game(&files.scene, "shed").unwrap();
    let pin = |id: &str, x| Change::Pin(id.into(), Some(Point::new(x, 0)));
    let garden = |room: &str| Change::Region(room.into(), Some("Garden".into()));
    let branches = [
        ("ours", [pin("yard", 12), pin("gardener/hello", 24), garden("inside")]),
        ("theirs", [pin("inside", 240), pin("gardener/hint", 480), garden("yard")]),
    ];
    files.git("init -q -b main");
    files.commit_scene(SHED);
    let mut expected = Arrangement::default();
    for (name, changes) in &branches {
        files.git(&format!("checkout -q -b {name} main"));
        folder.arrange(changes).unwrap();
        files.git("add -A");
        files.git("commit -q -m arranged");
        for change in changes {
            expected.apply(change);
        }
    }
    files.git("merge -q -m merged ours");
    assert_eq!(folder.arrangement(&mut Vec::new()), expected);
}
