//! The frame and the last line of every dialog.

use egui::{Context, Event, Id, Key, Label, Margin, Modal, Response, RichText, ScrollArea, Ui, UiBuilder};

use super::{Icon, focus, size, space, text, widgets};

/// Of [`buttons`], with the gap above them.
const BUTTONS_HEIGHT: f32 = size::ROW + space::M;
const LOWEST_BODY: f32 = 2.0 * size::ROW;

/// A dialog with a title, all of which scrolls in a low window. Returns whether it stays open: `ui.close()`, Escape and
/// a click beside it close it.
pub fn modal(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    frame(ctx, title, width, |ui| scrolled(ui, 0.0, content))
}

/// Like [`modal`], for content that does its own scrolling. Most often that is a [`body`] and then [`buttons`].
pub fn frame(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let padding = padding(ctx);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(Margin::same(padding as i8));
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 4.0 * padding));
        let close = |ui: &mut Ui| {
            if widgets::icon_button(ui, Icon::X, "Close").clicked() {
                ui.close();
            }
        };
        widgets::sides(ui, close, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        content(ui);
    });
    // Or it would also confirm the dialog that comes back when this one closes.
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key: Key::Enter, .. })));
    !modal.should_close()
}

/// Inside a dialog's edge, and at least as much outside it.
fn padding(ctx: &Context) -> f32 {
    if widgets::is_window_cramped(ctx) { space::M } else { space::L + space::XS }
}

/// How much taller the dialog can get.
pub fn height_left(ui: &Ui) -> f32 {
    let taken = ui.min_rect().height() + ui.spacing().item_spacing.y;
    ui.ctx().content_rect().height() - 4.0 * padding(ui.ctx()) - taken
}

/// The part of a [`frame`] that scrolls, so that the buttons under it stay in view.
pub fn body<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    scrolled(ui, BUTTONS_HEIGHT, content)
}

/// The rest of a [`frame`], but for `kept_free` under it.
pub fn scrolled<R>(ui: &mut Ui, kept_free: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let tallest = (height_left(ui) - kept_free).max(LOWEST_BODY);
    let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).auto_shrink([false, true]);
    let page = |ui: &mut Ui| {
        let result = content(ui);
        focus::scroll_by_keys(ui);
        if ui.memory(|memory| memory.focused().is_none()) {
            focus::scroll_by(ui, [Key::ArrowUp, Key::ArrowDown], size::TALL_ROW);
        }
        result
    };
    // With an id of its own, so that a field keeps the focus when a line comes or goes above it.
    let steady = UiBuilder::new().scope_id(ui.scope_id().with("body"));
    ui.scope_builder(steady, |ui| area.show(ui, page).inner).inner
}

/// The last line of a dialog: Cancel, and the button that does it. Either closes the dialog.
pub fn confirm(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    confirm_if(ui, true, icon, label)
}

/// Like [`confirm`], for a button that is only enabled once all that it needs is there.
pub fn confirm_if(ui: &mut Ui, is_ready: bool, icon: Icon, label: &str) -> bool {
    let mut confirmed = false;
    buttons(ui, |ui| confirmed = ui.add_enabled_ui(is_ready, |ui| default_button(ui, icon, label)).inner);
    if confirmed {
        ui.close();
    }
    confirmed
}

/// The button that Enter presses too. Returns whether it was pressed.
pub fn default_button(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    let button = widgets::primary_button(ui, icon, label);
    button.clicked() || (button.enabled() && is_enter_unclaimed(ui))
}

/// Whether Enter was pressed while no control of the dialog had a use for it. A one-line field has let go by now.
fn is_enter_unclaimed(ui: &Ui) -> bool {
    // A key that is held down was meant for whatever opened the dialog.
    let is_fresh_enter =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    if !ui.input(|input| input.events.iter().any(is_fresh_enter)) {
        return false;
    }
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    focused.is_none_or(|control| control.layer_id.order < ui.layer_id().order)
}

/// Buttons from the right, and then Cancel.
pub fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    buttons_with_remark(ui, "", add);
}

/// Like [`buttons`], after a few words on why one of them is disabled.
pub fn buttons_with_remark(ui: &mut Ui, remark: &str, add: impl FnOnce(&mut Ui)) {
    ui.add_space(space::XS);
    let all = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui);
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    };
    widgets::sides(ui, all, |ui| {
        if !remark.is_empty() {
            ui.add(Label::new(text::muted(remark)).truncate());
        }
    });
}

/// Gives a dialog's field the focus, and says whether Enter was pressed in it.
pub fn is_entered(ui: &Ui, field: &Response, text: &str) -> bool {
    let is_entered = widgets::is_entered(ui, field);
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        widgets::focus_and_select(ui, field, text);
    }
    is_entered
}
