use std::sync::Arc;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;

use super::*;

fn graph(style: Style, count: usize, links: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    Graph {
        style,
        nodes: (0..count).map(|node| Node::new(node.to_string(), 120, 48)).collect(),
        links: links.into_iter().map(|(from, to)| Link::new(from, to)).collect(),
        ..Graph::default()
    }
}

fn stretches(route: &Route) -> Vec<Rect> {
    let Route::Line(corners) = route else { return Vec::new() };
    corners.windows(2).map(|pair| Rect::between(pair[0], pair[1])).collect()
}

fn crossings(layout: &Layout) -> usize {
    let all: Vec<Rect> = layout.routes.iter().flat_map(stretches).collect();
    (0..all.len()).map(|index| all[..index].iter().filter(|other| other.overlaps(all[index])).count()).sum()
}

fn assert_readable(layout: &Layout) {
    let stubs = layout.routes.iter().filter(|route| matches!(route, Route::Stub(_))).map(Route::bounds);
    let obstacles: Vec<Rect> = layout.boxes.iter().copied().chain(stubs).collect();
    for (node, rect) in layout.boxes.iter().enumerate() {
        assert!(rect.width() >= layout.graph.nodes[node].width && rect.height() >= layout.graph.nodes[node].height);
        assert!(obstacles[node + 1..].iter().all(|other| !other.overlaps(*rect)), "box {node} is covered");
    }
    for (link, route) in layout.graph.links.iter().zip(&layout.routes) {
        let Route::Line(corners) = route else { continue };
        for (node, end) in [(link.from, corners[0]), (link.to, corners[corners.len() - 1])] {
            assert_eq!(layout.boxes[node].nearest(end), end, "{link:?} doesn't reach box {node}");
        }
        for stretch in stretches(route) {
            assert!(stretch.width() == 0 || stretch.height() == 0, "{link:?} is slanted");
            assert!(obstacles.iter().all(|it| !it.overlaps(stretch)), "{link:?} runs under a box");
        }
    }
}

fn any_graph() -> impl Strategy<Value = Graph> {
    let pin = weighted(0.15, (-600..600, -600..600).prop_map(|(x, y)| Point::new(x, y)));
    let node = (0..260, 0..200, weighted(0.5, 0..200), pin, weighted(0.2, 0..2_usize));
    let link = (any::<usize>(), any::<usize>(), weighted(0.5, 0..200), prop::bool::weighted(0.1));
    let style = prop::sample::select(vec![Style::Chart, Style::Flow, Style::Map]);
    (style, vec(node, 1..60), vec(link, 0..60)).prop_map(|(style, nodes, links)| {
        let count = nodes.len();
        let node = |(index, (width, height, entry, pin, region)): (usize, _)| Node {
            key: index.to_string().into(),
            width,
            height,
            entry,
            pin,
            first_place: None,
            region,
        };
        let link = |(from, to, port, is_stub): (usize, usize, _, _)| Link {
            port,
            is_stub,
            ..Link::new(from % count, to % count)
        };
        Graph {
            style,
            nodes: nodes.into_iter().enumerate().map(node).collect(),
            links: links.into_iter().map(link).collect(),
            start: 0,
            regions: vec!["North".into(), "South".into()],
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_link_runs_under_a_box_and_no_box_covers_another(first in any_graph(), mut second in any_graph()) {
        let layout = Layout::after(first.clone(), None);
        assert_readable(&layout);
        // The same boxes, in the same regions, with other sizes, pins and links.
        second.style = first.style;
        for (node, was) in second.nodes.iter_mut().zip(&first.nodes) {
            node.region = was.region;
        }
        assert_readable(&Layout::after(second, Some(&layout)));
    }
}

#[test]
fn an_empty_graph_has_an_empty_layout() {
    for style in [Style::Chart, Style::Flow, Style::Map] {
        assert_eq!(Layout::of(graph(style, 0, [])).bounds, Rect::default());
    }
}

#[test]
fn returns_to_a_hub_are_stubs_and_its_lines_cross_nothing() {
    let mut hub = graph(Style::Flow, 9, (1..9).flat_map(|line| [(0, line), (line, 0)]));
    hub.nodes[0].height = 300;
    for link in hub.links.iter_mut().filter(|link| link.from == 0) {
        link.port = Some(48 + 24 * link.to as i32);
    }
    let layout = Layout::of(hub);
    assert_readable(&layout);
    for (link, route) in layout.graph.links.iter().zip(&layout.routes) {
        assert_eq!(matches!(route, Route::Stub(_)), link.to == 0);
    }
    assert_eq!(crossings(&layout), 0);
}

#[test]
fn a_tree_has_no_crossing() {
    for style in [Style::Chart, Style::Map] {
        assert_eq!(crossings(&Layout::of(graph(style, 19, (1..19).map(|node| ((node - 1) / 2, node))))), 0);
    }
}

#[test]
fn a_long_chain_is_divided_into_areas_that_fill_a_screen() {
    for style in [Style::Flow, Style::Map] {
        let layout = Layout::of(graph(style, 300, (1..300).map(|node| (node - 1, node))));
        assert!((8..=24).contains(&layout.areas.len()), "{}", layout.areas.len());
        assert_eq!(layout.areas.iter().map(|area| area.nodes.len()).sum::<usize>(), 300);
        assert!(
            layout.bounds.width() < 3 * layout.bounds.height() && layout.bounds.height() < 2 * layout.bounds.width()
        );
        for (index, area) in layout.areas.iter().enumerate() {
            assert!(layout.areas[..index].iter().all(|other| !other.frame.overlaps(area.frame)));
        }
    }
}

#[test]
fn a_new_box_a_new_link_a_rename_and_a_deletion_move_nothing() {
    for style in [Style::Flow, Style::Map] {
        let mut edited = graph(style, 50, (1..50).map(|node| ((node - 1) / 3, node)));
        let first = Layout::after(edited.clone(), None);
        edited.nodes.push(Node::new("new", 120, 48));
        edited.links.extend([Link::new(2, 50), Link::new(7, 0), Link::new(30, 12)]);
        let second = Layout::after(edited.clone(), Some(&first));
        assert_eq!(second.boxes[..50], first.boxes);
        edited.nodes[4].key = "renamed".into();
        let third = Layout::after(edited.clone(), Some(&second));
        assert_eq!(third.boxes, second.boxes);
        edited.nodes.pop();
        edited.links.retain(|link| link.to != 50);
        assert_eq!(Layout::after(edited, Some(&third)).boxes, first.boxes);
    }
}

#[test]
fn a_pinned_box_moves_only_the_one_that_it_covers_and_both_come_back() {
    let plain = graph(Style::Map, 8, (1..8).map(|node| (node - 1, node)));
    let first = Layout::after(plain.clone(), None);
    let mut pinned = plain.clone();
    pinned.nodes[6].pin = Some(first.boxes[1].corner());
    let second = Layout::after(pinned.clone(), Some(&first));
    assert_eq!(second.boxes[6], first.boxes[1]);
    assert_eq!((0..8).filter(|&node| second.boxes[node] != first.boxes[node]).collect::<Vec<_>>(), [1, 6]);
    assert_eq!(second, Arc::new(Layout::of(pinned)), "it opens as it was left");
    assert_eq!(Layout::after(plain, Some(&second)), first);
}

#[test]
fn one_line_leads_from_one_area_of_a_flow_to_another_and_the_rest_are_stubs() {
    let mut flow = graph(Style::Flow, 4, [(0, 1), (1, 2), (2, 3), (0, 3), (3, 0)]);
    flow.regions = vec!["First".into(), "Second".into()];
    for (index, node) in flow.nodes.iter_mut().enumerate() {
        node.region = Some(index / 2);
    }
    let layout = Layout::of(flow);
    let stubs: Vec<bool> = layout.routes.iter().map(|route| matches!(route, Route::Stub(_))).collect();
    assert_eq!(stubs, [false, false, false, true, true]);
    assert_eq!(layout.is_return, [false, false, false, false, true]);
}

#[test]
fn a_very_wide_stage_of_a_chart_takes_several_columns() {
    let layout = Layout::of(graph(Style::Chart, 201, (1..201).map(|step| (0, step))));
    assert_readable(&layout);
    let in_first_column = layout.boxes.iter().filter(|rect| rect.left == layout.boxes[1].left);
    assert_eq!(in_first_column.count(), 24);
    let one_column = 200 * (layout.boxes[0].height() + Style::Chart.row_gap());
    assert!(layout.bounds.height() < one_column / 2, "{:?}", layout.bounds);
}

#[test]
fn a_long_link_of_a_chart_goes_around_the_regions_between_its_ends() {
    let mut chart = graph(Style::Chart, 60, (1..60).map(|node| (node - 1, node)).chain([(3, 58)]));
    chart.regions = (0..30).map(|region| region.to_string().into()).collect();
    for (index, node) in chart.nodes.iter_mut().enumerate() {
        node.region = Some(index / 2);
    }
    let layout = Layout::of(chart);
    for region in 2..29 {
        let inside = Rect::around(layout.boxes[2 * region..][..2].iter().copied()).unwrap().grown(GRID);
        assert!(stretches(&layout.routes[59]).iter().all(|stretch| !stretch.overlaps(inside)), "region {region}");
    }
}
