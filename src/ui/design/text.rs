//! The few ways in which text is set.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontFamily, FontId, Galley, Painter, Pos2, Rect, RichText, TextFormat};

use super::{Icon, size};

pub(super) static STRONG_FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("strong".into()));
pub(super) static ICON_FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("icons".into()));

/// Laying out a megabyte would stall the window, and nobody reads that much in a panel.
const LONGEST_PROSE: usize = 6000;

pub fn body_font() -> FontId {
    FontId::proportional(size::TEXT)
}

pub fn small_font() -> FontId {
    FontId::proportional(size::SMALL_TEXT)
}

pub fn mono_font() -> FontId {
    FontId::monospace(size::SMALL_TEXT)
}

pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, STRONG_FAMILY.clone())
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, ICON_FAMILY.clone())
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(size::ICON))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(strong_font(size::TEXT))
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).weak()
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

pub fn mono(text: impl Into<String>) -> RichText {
    RichText::new(text).monospace().weak()
}

/// The game's own text, set for reading.
pub fn prose(text: &str) -> RichText {
    let cut = text.floor_char_boundary(LONGEST_PROSE);
    let shown = format!("{}{}", &text[..cut], if cut < text.len() { "… (the rest is cut here)" } else { "" });
    RichText::new(shown).size(size::PROSE)
}

/// One of our sentences, with the game's names, which stand in curly quotes, set in bold instead.
pub fn sentence(text: &str, size: f32, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add =
        |piece: &str, font_id: FontId| job.append(piece, 0.0, TextFormat { font_id, color, ..TextFormat::default() });
    // A name may have quotes of its own, so only the outermost pair counts.
    let mut depth = 0_usize;
    let mut start = 0;
    for (at, mark) in text.match_indices(['“', '”']) {
        let opens = mark == "“";
        if opens && depth == 0 {
            add(&text[start..at], FontId::proportional(size));
            start = at + mark.len();
        } else if !opens && depth == 1 {
            // An empty name would vanish along with its quotes.
            let name = if start == at { "“”" } else { &text[start..at] };
            start = at + mark.len();
            // Without the quote between them, the name's last mark and the sentence's would stand side by side.
            let rest = &text[start..];
            let is_stop_spare = rest.starts_with([',', ':', ';']) && !name.ends_with("..");
            add(if is_stop_spare { name.trim_end_matches('.') } else { name }, strong_font(size));
            if name.ends_with(['.', '?', '!', '…']) && rest.starts_with('.') {
                start += 1;
            }
        }
        depth = if opens { depth + 1 } else { depth.saturating_sub(1) };
    }
    add(&text[start..], FontId::proportional(size));
    job
}

/// A path as people know it: from their home folder, and with only its last folders if it is long.
pub fn short_path(path: &Path) -> String {
    const LONGEST: usize = 56;
    let from_home = std::env::home_dir().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    let mut parts = from_home.as_deref().unwrap_or(path).components();
    let mut prefix = String::new();
    while parts.as_path().as_os_str().len() > LONGEST && parts.clone().count() > 2 {
        parts.next();
        prefix = format!("…{}", std::path::MAIN_SEPARATOR);
    }
    format!("{prefix}{}", parts.as_path().display())
}

/// A time in the user's zone, with the date unless it is today's.
pub fn time(time: Option<std::time::SystemTime>) -> String {
    let Some(time) = time.and_then(|time| jiff::Zoned::try_from(time).ok()) else { return String::new() };
    let is_today = time.date() == jiff::Zoned::now().date();
    time.strftime(if is_today { "%H:%M:%S" } else { "%Y-%m-%d %H:%M" }).to_string()
}

/// One line that ends in an ellipsis where it would pass `width`.
pub fn elided(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    painter.layout_job(job)
}

pub fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, color: Color32) -> Rect {
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), icon_font(size::ICON), color)
}
