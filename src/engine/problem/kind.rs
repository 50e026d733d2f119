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
