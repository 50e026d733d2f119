use serde::{Deserialize, Serialize};

/// The kinds of thing that have an id.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::EnumCount,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Room,
    Hotspot,
    Item,
    Flag,
    Dialogue,
    Node,
    Choice,
    Ending,
}

impl Kind {
    /// What support and players call it.
    pub fn plain_noun(self) -> &'static str {
        match self {
            Self::Hotspot => "object",
            Self::Flag => "story event",
            Self::Dialogue => "conversation",
            Self::Node => "line",
            Self::Choice => "answer",
            Self::Room | Self::Item | Self::Ending => self.into(),
        }
    }

    /// What a writer calls it.
    pub fn editor_noun(self) -> &'static str {
        match self {
            Self::Dialogue | Self::Node => self.plain_noun(),
            _ => self.into(),
        }
    }

    /// The kind that this one is nested in.
    pub fn owner(self) -> Option<Self> {
        match self {
            Self::Hotspot => Some(Self::Room),
            Self::Node => Some(Self::Dialogue),
            Self::Choice => Some(Self::Node),
            _ => None,
        }
    }
}
