//! Integers that stand for the things of one [`Scene`](super::Scene). They are never stored in a file.

pub use crate::engine::problem::Kind;

/// Declares each kind of thing: its integer type, and its variant of [`Thing`].
macro_rules! things {
    ($($kind:ident($ix:ident),)*) => {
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
