//! Integers that stand for the things of one [`Scene`](super::Scene). They are never stored in a file.

use serde::{Deserialize, Serialize};

/// Declares each kind of thing: its integer type, and its variants of [`Kind`] and [`Thing`].
macro_rules! things {
    ($($kind:ident($ix:ident),)*) => {
        /// The kinds of thing that have an id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray, strum::EnumCount, strum::EnumString)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Kind {
            $($kind,)*
        }

        /// Anything in a scene that has an id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Thing {
            $($kind($ix),)*
        }

        impl Thing {
            pub(crate) fn new(kind: Kind, index: usize) -> Self {
                match kind {
                    $(Kind::$kind => Self::$kind($ix::new(index)),)*
                }
            }

            pub fn kind(self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)*
                }
            }

            /// Its place among all the scene's things of its kind.
            pub fn index(self) -> usize {
                match self {
                    $(Self::$kind(ix) => ix.index(),)*
                }
            }
        }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $ix(u32);

            impl Ix for $ix {
                const KIND: Kind = Kind::$kind;

                fn new(index: usize) -> Self {
                    // The size limit of a scene keeps every count far below this type's.
                    Self(index as u32)
                }

                fn index(self) -> usize {
                    self.0 as usize
                }
            }

            impl From<$ix> for Thing {
                fn from(ix: $ix) -> Self {
                    Self::$kind(ix)
                }
            }
        )*
    };
}

things! {
    Room(RoomIx),
    Hotspot(HotspotIx),
    Item(ItemIx),
    Flag(FlagIx),
    Dialogue(DialogueIx),
    Node(NodeIx),
    Choice(ChoiceIx),
    Ending(EndingIx),
}

/// The integer type of one kind of thing. Hotspots, nodes and choices are numbered across the whole scene.
pub trait Ix: Copy + Into<Thing> {
    const KIND: Kind;

    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

/// A kind of thing whose id is only unique inside its owner.
pub trait Nested: Ix {
    type Owner: Ix;
}

impl Nested for HotspotIx {
    type Owner = RoomIx;
}

impl Nested for NodeIx {
    type Owner = DialogueIx;
}

impl Nested for ChoiceIx {
    type Owner = NodeIx;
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
