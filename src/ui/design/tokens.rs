//! Every colour and measure of the window. No panel has a literal of its own.

use egui::{Color32, Ui};

use crate::workbench::Tone;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub struct Palette {
    /// Behind the main content.
    pub canvas: Color32,
    pub panel: Color32,
    /// Buttons, cards and fields.
    pub raised: Color32,
    pub hover: Color32,
    pub border: Color32,
    pub strong_border: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub accent_wash: Color32,
    pub accent_fill: Color32,
    pub on_accent_fill: Color32,
    pub good: Color32,
    pub good_wash: Color32,
    pub warning: Color32,
    pub warning_wash: Color32,
    pub bad: Color32,
    pub bad_wash: Color32,
    pub shadow: Color32,
    /// A box of a graph, and the area that it stands in.
    pub graph_box: Color32,
    pub graph_area: Color32,
}

pub const DARK: Palette = Palette {
    canvas: rgb(0x0e1014),
    panel: rgb(0x16191f),
    raised: rgb(0x22262f),
    hover: rgb(0x2d323d),
    border: rgb(0x282d37),
    strong_border: rgb(0x4a5262),
    text: rgb(0xe8eaef),
    muted: rgb(0x9da5b4),
    accent: rgb(0x7fb0ff),
    accent_wash: rgb(0x1b2b47),
    accent_fill: rgb(0x2f6ae0),
    on_accent_fill: rgb(0xffffff),
    good: rgb(0x62d394),
    good_wash: rgb(0x142e23),
    warning: rgb(0xf5bd55),
    warning_wash: rgb(0x342a13),
    bad: rgb(0xff8d85),
    bad_wash: rgb(0x3a1c1e),
    shadow: Color32::from_black_alpha(110),
    graph_box: rgb(0x22262f),
    graph_area: rgb(0x16191f),
};

pub const LIGHT: Palette = Palette {
    canvas: rgb(0xf1f2f5),
    panel: rgb(0xffffff),
    raised: rgb(0xf4f5f8),
    hover: rgb(0xe6e9ef),
    border: rgb(0xdadee5),
    strong_border: rgb(0xa3abba),
    text: rgb(0x191d25),
    muted: rgb(0x586171),
    accent: rgb(0x1b57c7),
    accent_wash: rgb(0xe1ebfe),
    accent_fill: rgb(0x2361d8),
    on_accent_fill: rgb(0xffffff),
    good: rgb(0x126e3e),
    good_wash: rgb(0xddf3e6),
    warning: rgb(0x835200),
    warning_wash: rgb(0xfdf0d0),
    bad: rgb(0xb5231d),
    bad_wash: rgb(0xfde5e3),
    shadow: Color32::from_black_alpha(36),
    graph_box: rgb(0xffffff),
    graph_area: rgb(0xf8f9fb),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// A tone's colour for text and icons, and the wash to put behind them.
    pub fn tone(&self, tone: Tone) -> (Color32, Color32) {
        match tone {
            Tone::Plain => (self.muted, self.raised),
            Tone::Good => (self.good, self.good_wash),
            Tone::Warning => (self.warning, self.warning_wash),
            Tone::Bad => (self.bad, self.bad_wash),
        }
    }
}

/// What is drawn over a game's art, which looks the same in both themes.
pub mod stage {
    use egui::Color32;

    pub const CHIP: Color32 = Color32::from_black_alpha(195);
    pub const SHEET: Color32 = Color32::from_rgba_premultiplied(11, 13, 17, 236);
    pub const SCRIM: Color32 = Color32::from_black_alpha(190);
    pub const OUTLINE: Color32 = Color32::from_rgba_premultiplied(120, 120, 120, 120);
    pub const OUTLINE_SHADOW: Color32 = Color32::from_black_alpha(70);
    pub const GLOW: Color32 = Color32::from_rgba_premultiplied(26, 26, 26, 26);
    // What a hotspot is for. None is the blue of a selection, or the red or amber of a finding.
    pub const DOOR: Color32 = Color32::from_rgb(0x4f, 0xe0, 0xd8);
    pub const PICKUP: Color32 = Color32::from_rgb(0xc8, 0xf0, 0x5a);
    pub const PERSON: Color32 = Color32::from_rgb(0xc9, 0x9b, 0xff);
    pub const ENDING: Color32 = Color32::from_rgb(0xff, 0x7a, 0xd9);
    pub const OTHER: Color32 = Color32::from_gray(200);
    pub const UNTINTED: Color32 = Color32::WHITE;
}

pub mod space {
    pub const XS: f32 = 4.0;
    pub const S: f32 = 8.0;
    pub const M: f32 = 12.0;
    pub const L: f32 = 16.0;
    pub const XL: f32 = 28.0;
}

pub mod size {
    pub const SMALL_TEXT: f32 = 12.0;
    pub const TEXT: f32 = 13.5;
    pub const PROSE: f32 = 15.0;
    pub const HEADING: f32 = 18.0;
    pub const TITLE: f32 = 28.0;
    pub const ICON: f32 = 14.0;
    pub const ROW: f32 = 26.0;
    pub const TALL_ROW: f32 = 44.0;
    /// What a scroll bar takes from the width of its list.
    pub const SCROLL_BAR: f32 = 8.0;
    pub const RADIUS: f32 = 6.0;
    pub const CARD_RADIUS: f32 = 10.0;
    /// The widest that a column of reading text gets.
    pub const MEASURE: f32 = 860.0;
    pub const DIALOG: f32 = 520.0;
    pub const WIDE_DIALOG: f32 = 720.0;
    /// Of a room's picture, unless its backdrop has another.
    pub const ASPECT: f32 = 16.0 / 9.0;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |color: Color32| {
            let linear = egui::Rgba::from(color);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
    }

    #[test]
    fn all_text_meets_wcag_aa_on_every_surface() {
        for p in [DARK, LIGHT] {
            for ink in [p.text, p.muted, p.accent, p.good, p.warning, p.bad] {
                for paper in
                    [p.canvas, p.panel, p.raised, p.hover, p.accent_wash, p.good_wash, p.warning_wash, p.bad_wash]
                {
                    assert!(contrast(ink, paper) >= 4.5, "{ink:?} on {paper:?}");
                }
            }
            assert!(contrast(p.on_accent_fill, p.accent_fill) >= 4.5);
        }
    }
}
