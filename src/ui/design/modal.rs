//! The frame and the last line of every dialog.

use egui::{Context, Event, Id, Key, Label, Modal, Response, RichText, ScrollArea, Ui};

use super::{Icon, space, widgets};

/// A dialog with a title. Returns whether it stays open: `ui.close()`, Escape and a click beside it close it.
pub fn modal(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    modal_with(ctx, title, width, true, content)
}

/// Like [`modal`], for content that may do its own scrolling.
pub fn modal_with(ctx: &Context, title: &str, width: f32, scrolls: bool, content: impl FnOnce(&mut Ui)) -> bool {
    let screen = ctx.content_rect();
    let modal =
        Modal::new(Id::unique(("dialog", title))).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(width.min(screen.width() - 3.0 * space::XL));
            let close = |ui: &mut Ui| {
                if widgets::icon_button(ui, Icon::X, "Close").clicked() {
                    ui.close();
                }
            };
            widgets::sides(ui, close, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            if scrolls {
                let tallest = screen.height() - 4.0 * space::XL;
                ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, content);
            } else {
                content(ui);
            }
        });
    // Or it would also confirm the dialog that comes back when this one closes.
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { key: Key::Enter, .. })));
    !modal.should_close()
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
    ui.add_space(space::XS);
    let all = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui);
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    };
    widgets::sides(ui, all, |_| ());
}

/// Gives a dialog's field the focus, and says whether Enter was pressed in it.
pub fn is_entered(ui: &Ui, field: &Response, text: &str) -> bool {
    let is_entered = widgets::is_entered(ui, field);
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        widgets::focus_and_select(ui, field, text);
    }
    is_entered
}
