//! Tells doors, pickups, people and endings apart on the room canvas, by an icon and a colour of their own.

use egui::{Color32, Ui};

use crate::engine::scene::Kind;
use crate::engine::scene::draft::{Effect, Hotspot, Outcome};
use crate::ui::design::tokens::stage;
use crate::ui::design::{Icon, Palette};
use crate::ui::graph;
use crate::ui::looks::kind_icon;

/// What a hotspot is mainly for.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Purpose {
    Door,
    Pickup,
    Person,
    Ending,
    Other,
}

impl Purpose {
    pub fn of(hotspot: &Hotspot) -> Self {
        match hotspot.outcome {
            Outcome::Room { .. } => Self::Door,
            Outcome::Dialogue { .. } => Self::Person,
            Outcome::End { .. } => Self::Ending,
            Outcome::Stay {} if hotspot.effects.iter().any(|it| matches!(it, Effect::GiveItem { .. })) => Self::Pickup,
            Outcome::Stay {} => Self::Other,
        }
    }

    /// That of what it leads to or gives.
    pub fn icon(self) -> Icon {
        kind_icon(match self {
            Self::Door => Kind::Room,
            Self::Pickup => Kind::Item,
            Self::Person => Kind::Dialogue,
            Self::Ending => Kind::Ending,
            Self::Other => Kind::Hotspot,
        })
    }

    /// Over a room's picture.
    pub fn color(self) -> Color32 {
        match self {
            Self::Door => stage::DOOR,
            Self::Pickup => stage::PICKUP,
            Self::Person => stage::PERSON,
            Self::Ending => stage::ENDING,
            Self::Other => stage::OTHER,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Door => "Door",
            Self::Pickup => "Pickup",
            Self::Person => "Person",
            Self::Ending => "Ending",
            Self::Other => "Other",
        }
    }
}

pub fn legend(ui: &mut Ui) {
    /// The colours are made for a dark chip, and are this much darker on a light page.
    const ON_LIGHT: f32 = 0.5;
    let toward_text = if ui.visuals().dark_mode { 0.0 } else { ON_LIGHT };
    let entry = |purpose: &Purpose| {
        (purpose.icon(), purpose.color().lerp_to_gamma(Palette::of(ui).text, toward_text), purpose.label())
    };
    let entries: Vec<_> = <Purpose as strum::VariantArray>::VARIANTS.iter().map(entry).collect();
    graph::legend(ui, &entries);
}
