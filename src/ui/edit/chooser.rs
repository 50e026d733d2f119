//! A searchable list of things, which can also make one on the spot.

use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Response, Ui};
use smol_str::SmolStr;

use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;

const MOST_SHOWN: usize = 8;
const WIDTH: f32 = 280.0;

/// What can be picked.
pub struct Choices<'a> {
    pub draft: &'a Draft,
    pub owner: Spot,
    pub kinds: &'a [Kind],
    /// What picking nothing is called, where that is possible.
    pub nothing: Option<&'a str>,
}

/// A kind and an id, or nothing.
pub type Picked = Option<(Kind, SmolStr)>;

impl Choices<'_> {
    /// Opens under `button`. Returns the operation that makes the thing, if it is new, and then does `then` with it.
    pub fn show(&self, button: &Response, then: impl Fn(Picked) -> Op) -> Option<Op> {
        let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let id = button.id.with("query");
        let Some(shown) = popup.width(WIDTH).show(|ui| self.list(ui, id)) else {
            button.ctx.data_mut(|data| data.remove::<(String, usize)>(id));
            return None;
        };
        let (picked, new_name) = shown.inner?;
        let add = picked.as_ref().zip(new_name).map(|((kind, _), name)| Op::Add(self.owner, *kind, name));
        Some(Op::Several(add.into_iter().chain([then(picked)]).collect()))
    }

    fn list(&self, ui: &mut Ui, id: egui::Id) -> Option<(Picked, Option<String>)> {
        ui.set_width(WIDTH);
        let (mut query, mut selected): (String, usize) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let pressed = |key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        selected = (selected + pressed(Key::ArrowDown)).saturating_sub(pressed(Key::ArrowUp));
        let field = widgets::field(ui, &mut query, Icon::Search, "Find, or name a new one", f32::INFINITY);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !is_entered {
            field.request_focus();
        }

        let (draft, name, wanted) = (self.draft, query.trim(), query.trim().to_lowercase());
        let existing =
            self.kinds.iter().flat_map(|&kind| draft.spots(self.owner, kind).map(move |spot| (kind, spot))).filter_map(
                |(kind, spot)| {
                    let (id, label) = (draft.id_at(spot)?, draft.name_at(spot));
                    (id.contains(&wanted) || label.to_lowercase().contains(&wanted))
                        .then(|| (kind_icon(kind), label, Some((kind, id.clone())), None))
                },
            );
        let new = self.kinds.iter().filter(|_| !name.is_empty()).map(|&kind| {
            (
                Icon::Plus,
                format!("New {kind} {}", words::quote(name)),
                Some((kind, draft.free_id(self.owner, kind, name))),
                Some(name.to_owned()),
            )
        });
        let nothing =
            self.nothing.filter(|_| name.is_empty()).map(|label| (Icon::CircleOff, label.to_owned(), None, None));
        let options: Vec<_> = nothing.into_iter().chain(existing.take(MOST_SHOWN)).chain(new).collect();

        selected = if field.changed() { 0 } else { selected.min(options.len().saturating_sub(1)) };
        ui.spacing_mut().item_spacing.y = 0.0;
        let (palette, mut outcome) = (Palette::of(ui), None);
        for (index, (icon, label, picked, new_name)) in options.into_iter().enumerate() {
            let mut row =
                Row::new(ui, size::ROW, (index == selected).then_some(palette.accent_wash), || format!("Pick {label}"));
            row.icon(icon, palette.muted).text(&label, text::body_font(), palette.text);
            if row.response.clicked() || (is_entered && index == selected) {
                outcome = Some((picked, new_name));
                ui.close();
            }
        }
        ui.data_mut(|data| data.insert_temp(id, (query, selected)));
        outcome
    }
}
