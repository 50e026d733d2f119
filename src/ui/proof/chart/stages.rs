//! How many steps each stage has, as bars.

use std::ops::Range;

use egui::{Color32, Mesh, Painter, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::focus::Focus;
use crate::engine::chart::Chart;
use crate::engine::problem::words;
use crate::ui::design::{Palette, text};
use crate::ui::viewport;

const HEIGHT: f32 = 48.0;
const LOWEST_BAR: f32 = 2.0;
/// Narrower bars have no gap between them.
const LEAST_PITCH_WITH_GAP: f32 = 3.0;

/// How many stages share a bar, so that none is thinner than a point. It is then as high as the widest of them.
fn stages_per_bar(rect: Rect, stages: usize) -> usize {
    stages.div_ceil(rect.width().max(1.0) as usize).max(1)
}

/// `color` gets the stages of a bar.
pub fn paint_bars(painter: &Painter, rect: Rect, widths: &[usize], color: impl Fn(Range<usize>) -> Color32) {
    let per_bar = stages_per_bar(rect, widths.len());
    let pitch = rect.width() / widths.len() as f32 * per_bar as f32;
    let gap = if pitch < LEAST_PITCH_WITH_GAP { 0.0 } else { 1.0 };
    let most = widths.iter().max().copied().unwrap_or(1);
    let mut mesh = Mesh::default();
    for (bar, stages) in widths.chunks(per_bar).enumerate() {
        let width = stages.iter().max().copied().unwrap_or(0);
        let height = (rect.height() * width as f32 / most as f32).max(LOWEST_BAR);
        let corner = pos2(rect.left() + pitch * bar as f32, rect.bottom() - height);
        let first = bar * per_bar;
        mesh.add_colored_rect(
            Rect::from_min_size(corner, vec2(pitch - gap, height)),
            color(first..first + stages.len()),
        );
    }
    painter.add(mesh);
}

/// Returns the stage that has just been picked, by a click or by the arrow keys.
pub fn show(ui: &mut Ui, chart: &Chart, focus: &Focus) -> Option<usize> {
    let widths = &chart.stages.widths;
    let last = widths.len().checked_sub(1)?;
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Steps at each stage"));
    let stage_at = |x: f32| (((x - rect.left()) / rect.width() * widths.len() as f32) as usize).min(last);
    let pointed = response.hover_pos().map(|pointer| stage_at(pointer.x));
    let picked = if let Focus::Stages(stages) = focus { stages.clone() } else { 0..0 };
    let overlap = |left: &Range<usize>, right: &Range<usize>| left.start < right.end && right.start < left.end;
    paint_bars(ui.painter(), rect, widths, |stages| {
        if overlap(&stages, &picked) || pointed.is_some_and(|stage| stages.contains(&stage)) {
            palette.accent
        } else if chart.narrow_stretches.iter().any(|stretch| overlap(&stages, stretch)) {
            palette.text
        } else {
            palette.strong_border
        }
    });
    let told = pointed.or((picked.len() == 1).then_some(picked.start)).filter(|&stage| stage <= last);
    ui.label(text::small(match told {
        Some(stage) => format!("Stage {}: {}", words::number(stage + 1), words::count(widths[stage], "step")),
        None => {
            let widest = widths.iter().max().copied().unwrap_or(0);
            format!("{}. The widest has {}.", words::count(widths.len(), "stage"), words::count(widest, "step"))
        }
    }));

    let arrows = if response.has_focus() { viewport::arrows(ui, &response).x } else { 0.0 };
    if arrows != 0.0 && !picked.is_empty() {
        Some(picked.start.saturating_add_signed(arrows as isize).min(last))
    } else if arrows != 0.0 || response.clicked() {
        Some(pointed.unwrap_or(0))
    } else {
        None
    }
}
