//! Looks after the keyboard's focus in the whole window, whichever panel drew the control.
//!
//! Tab goes in reading order. The control with the focus has a ring and is scrolled into view, and it gets the focus
//! back after a dialog or a menu.

use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Context, Event, Id, Key, Order, Popup, RawInput, Ui, WidgetRect};

use super::tab_order::{self, Stop};
use super::{Palette, focus, size};

#[derive(Default)]
pub struct Keyboard {
    /// The control that had the focus last, unless the mouse has been pressed since.
    last: Option<WidgetRect>,
    /// The same, among those that are in no dialog or menu.
    opener: Option<Id>,
    /// Whether a dialog or a menu was open in the last frame.
    was_covered: bool,
    to_reveal: Option<Id>,
    /// Set when a dialog has opened, over which the tooltip of whatever is under the mouse would stay.
    hides_pointer: bool,
}

impl egui::Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "keyboard"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if std::mem::take(&mut self.hides_pointer) {
            input.events.insert(0, Event::PointerGone);
        }
        // Only a control can ask the list around it to scroll, and each does so for a screen reader.
        if let Some(id) = self.to_reveal.take() {
            input.events.push(Event::AccessKitActionRequest(ActionRequest {
                action: Action::ScrollIntoView,
                target_tree: TreeId::ROOT,
                target_node: id.accesskit_id(),
                data: None,
            }));
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if let Some(is_backward) = ui.input(|input| input.events.iter().rev().find_map(tab_direction))
            && !Popup::is_any_open(ui.ctx())
        {
            self.steer_tab(ui.ctx(), is_backward);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        let focused_id = ctx.memory(|memory| memory.focused());
        let focused = ctx.viewport(|viewport| viewport.this_pass.widgets.get(focused_id?).copied());
        let is_by_mouse = ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if is_by_mouse {
            self.last = None;
            self.opener = None;
        }
        if let Some(widget) = focused {
            if !widget.sense.senses_drag() {
                let painter = ctx.layer_painter(widget.layer_id).with_clip_rect(widget.interact_rect);
                focus::paint_ring(&painter, widget.rect, Palette::of(ui));
            }
            let is_new = self.last.is_none_or(|last| last.id != widget.id);
            if is_new && !is_by_mouse && is_out_of_view(&widget) {
                self.to_reveal = Some(widget.id);
                ctx.request_repaint();
            }
            self.last = Some(widget);
        }
        let has_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
        self.hides_pointer = has_dialog && !self.was_covered && !is_by_mouse;
        self.return_to_opener(ctx, focused, has_dialog || Popup::is_any_open(ctx));
    }
}

impl Keyboard {
    /// egui moves the focus among controls in the order in which they show interest. So the two that matter do so
    /// before all others, and an editor that keeps Tab for itself still does.
    fn steer_tab(&self, ctx: &Context, is_backward: bool) {
        let mut stops = tab_order::stops(ctx);
        if is_backward {
            stops.reverse();
        }
        let Some(focused) = ctx.memory(|memory| memory.focused()) else {
            if let Some(start) = self.after_last(&stops).or(self.nearest_to_last(&stops)).or(stops.first()) {
                ctx.memory_mut(|memory| memory.request_focus(start.widget.id));
                ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
            return;
        };
        let Some(at) = stops.iter().position(|stop| stop.widget.id == focused) else { return };
        let from = &stops[at];
        let Some(to) = stop_after(&stops, at) else { return };
        for stop in if is_backward { [to, from] } else { [from, to] } {
            ctx.memory_mut(|memory| memory.interested_in_focus(stop.widget.id, stop.widget.layer_id));
        }
    }

    /// Escape leaves an editor that keeps Tab for itself, so Tab mustn't lead straight back into it.
    fn after_last<'a>(&self, stops: &'a [Stop]) -> Option<&'a Stop> {
        let last = self.last?;
        stop_after(stops, stops.iter().position(|stop| stop.widget.id == last.id)?)
    }

    /// A button often goes once it is pressed, and Tab then goes on from where it was.
    fn nearest_to_last<'a>(&self, stops: &'a [Stop]) -> Option<&'a Stop> {
        let last = self.last?;
        let distance = |stop: &Stop| stop.widget.rect.left_top().distance(last.rect.left_top());
        let beside = stops.iter().filter(|stop| stop.widget.layer_id == last.layer_id);
        beside.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    fn return_to_opener(&mut self, ctx: &Context, focused: Option<WidgetRect>, is_covered: bool) {
        // A menu's item that has just gone still has the focus, for one more frame.
        if focused.is_none() && ctx.memory(|memory| memory.focused().is_some()) && !is_covered {
            return ctx.request_repaint();
        }
        let was_covered = std::mem::replace(&mut self.was_covered, is_covered);
        if is_covered {
            return;
        }
        match (focused, self.opener) {
            (Some(widget), _) if widget.layer_id.order == Order::Background => self.opener = Some(widget.id),
            (Some(_), _) => {}
            (None, Some(opener)) if was_covered => {
                ctx.memory_mut(|memory| memory.request_focus(opener));
                ctx.request_repaint();
            }
            (None, _) => self.opener = None,
        }
    }
}

/// The first stop of the next group.
fn stop_after(stops: &[Stop], at: usize) -> Option<&Stop> {
    stops[at..].iter().chain(&stops[..at]).find(|stop| stop.group != stops[at].group)
}

/// For a press of Tab, whether it is with Shift.
fn tab_direction(event: &Event) -> Option<bool> {
    let Event::Key { key: Key::Tab, pressed: true, modifiers, .. } = event else { return None };
    (modifiers.is_none() || modifiers.shift_only()).then_some(modifiers.shift)
}

/// Of a tall control, a part is enough.
fn is_out_of_view(widget: &WidgetRect) -> bool {
    let wanted = widget.rect.height().min(2.0 * size::TALL_ROW);
    widget.interact_rect.height() + 1.0 < wanted
}
