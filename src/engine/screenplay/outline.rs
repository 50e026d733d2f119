//! What a text says: speeches and their choices.

use smol_str::SmolStr;

use super::Remark;
use super::names::Rules;

/// Broken text has one too, with all that could be read.
#[derive(Debug, Default)]
pub struct Outline {
    pub(super) speeches: Vec<Speech>,
    pub(super) start: usize,
    /// In the order of their lines.
    pub remarks: Vec<Remark>,
}

/// What becomes a node.
#[derive(Debug)]
pub(super) struct Speech {
    pub line: usize,
    pub label: Option<SmolStr>,
    pub speaker: SmolStr,
    pub text: SmolStr,
    pub offers: Vec<Offer>,
    /// The speech whose choice this is a reply to, or a later part of the reply.
    pub hub: Option<usize>,
    /// Whether it goes straight on, or ends, without any choice of the writer's.
    pub is_closed: bool,
}

/// What becomes a choice.
#[derive(Debug, Default)]
pub(super) struct Offer {
    /// `None` for one that is supplied.
    pub line: Option<usize>,
    pub text: SmolStr,
    pub rules: Rules,
    pub next: Option<usize>,
    /// Whether `next` stands right below it, rather than being jumped to.
    pub has_own_reply: bool,
    /// Whether the text has said what follows it.
    pub is_closed: bool,
}

impl Outline {
    pub fn mistakes(&self) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(|remark| remark.trouble.is_mistake())
    }

    pub fn has_mistakes(&self) -> bool {
        self.mistakes().next().is_some()
    }

    /// The texts of the choices that the speech on this line is supplied with.
    pub fn supplied_at(&self, line: usize) -> impl Iterator<Item = &str> {
        let found = self.speeches.binary_search_by_key(&line, |speech| speech.line).ok();
        let offers = found.into_iter().flat_map(|index| &self.speeches[index].offers);
        offers.filter(|offer| offer.line.is_none()).map(|offer| offer.text.as_str())
    }
}

impl Offer {
    pub fn supplied(text: &'static str, next: Option<usize>) -> Self {
        Self { text: SmolStr::new_static(text), next, ..Self::default() }
    }

    pub fn is_exit(&self) -> bool {
        !self.rules.once && self.rules.requires.is_empty() && self.next.is_none()
    }
}
