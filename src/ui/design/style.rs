use std::sync::Arc;

use egui::epaint::Shadow;
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, Style, TextStyle, Theme, vec2};

use super::keyboard::Keyboard;
use super::reading_order::ReadingOrder;
use super::text::{ICON_FAMILY, STRONG_FAMILY, strong_font};
use super::tokens::{DARK, LIGHT, Palette, size, space};

/// Gives egui our fonts, and our style for both themes.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(ReadingOrder);
    ctx.add_plugin(Keyboard::default());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
    ctx.options_mut(|options| {
        // The table of actions has these, so that they obey the same rules as every other shortcut.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    // Icons have a family of their own, because Inter has other glyphs at the same private code points.
    let bundled: [(&str, &'static [u8], FontFamily); 3] = [
        ("Inter", include_bytes!("../../../assets/fonts/Inter-Regular.otf"), FontFamily::Proportional),
        ("Inter SemiBold", include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"), STRONG_FAMILY.clone()),
        ("Lucide", lucide_icons::LUCIDE_FONT_BYTES, ICON_FAMILY.clone()),
    ];
    for (name, bytes, family) in bundled {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".to_owned());
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(size::SMALL_TEXT)),
        (TextStyle::Body, FontId::proportional(size::TEXT)),
        (TextStyle::Button, FontId::proportional(size::TEXT)),
        (TextStyle::Monospace, FontId::monospace(size::SMALL_TEXT)),
        (TextStyle::Heading, strong_font(size::HEADING)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(space::S, space::S);
    spacing.button_padding = vec2(10.0, space::XS);
    spacing.interact_size.y = size::ROW;
    spacing.icon_spacing = 6.0;
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 420.0;
    spacing.extra_text_line_spacing = 2.0;
    spacing.scroll.dormant_handle_opacity = 0.5;
    spacing.scroll.floating_allocated_width = size::SCROLL_BAR;

    let visuals = &mut style.visuals;
    let line = |color| Stroke::new(1.0, color);
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = line(palette.strong_border);
    visuals.extreme_bg_color = palette.canvas;
    visuals.faint_bg_color = palette.raised;
    visuals.weak_text_color = Some(palette.muted);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.bad;
    visuals.selection.bg_fill = palette.accent_wash;
    visuals.selection.stroke = line(palette.accent);
    visuals.window_corner_radius = size::CARD_RADIUS.into();
    visuals.menu_corner_radius = size::RADIUS.into();
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: palette.shadow };
    visuals.window_shadow = visuals.popup_shadow;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);

    let widgets = &mut visuals.widgets;
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, palette.panel, palette.border),
        (&mut widgets.inactive, palette.raised, palette.border),
        (&mut widgets.hovered, palette.hover, palette.strong_border),
        (&mut widgets.active, palette.hover, palette.accent),
        (&mut widgets.open, palette.hover, palette.border),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = line(border);
        widget.fg_stroke = line(palette.text);
        widget.corner_radius = size::RADIUS.into();
        widget.expansion = 0.0;
    }
}
