//! What a search looks for in a text.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    /// Whether upper and lower case count.
    pub matches_case: bool,
    /// Whether "key" is not to be found in "monkey".
    pub is_whole_word: bool,
}

impl Query {
    /// For any case, and also inside words.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The bytes of the first match that starts at `from` or later.
    pub(super) fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        let first = self.text.chars().next()?;
        let starts = text[from..].char_indices().filter(|&(_, letter)| self.is_same(letter, first));
        starts.map(|(offset, _)| from + offset).find_map(|start| self.match_at(text, start))
    }

    pub(super) fn replaced(&self, text: &str, with: &str) -> String {
        let mut result = String::with_capacity(text.len());
        let mut done = 0;
        while let Some(found) = self.find(text, done) {
            result += &text[done..found.start];
            result += with;
            done = found.end;
        }
        result + &text[done..]
    }

    fn match_at(&self, text: &str, start: usize) -> Option<Range<usize>> {
        let mut rest = text[start..].chars();
        for wanted in self.text.chars() {
            if !self.is_same(rest.next()?, wanted) {
                return None;
            }
        }
        let end = text.len() - rest.as_str().len();
        let neighbours = [text[..start].chars().next_back(), rest.next()];
        let is_inside_a_word = neighbours.into_iter().flatten().any(char::is_alphanumeric);
        if self.is_whole_word && is_inside_a_word { None } else { Some(start..end) }
    }

    fn is_same(&self, one: char, other: char) -> bool {
        if self.matches_case {
            one == other
        } else if one.is_ascii() {
            one.eq_ignore_ascii_case(&other)
        } else {
            one.to_lowercase().eq(other.to_lowercase())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_narrows_what_is_replaced() {
        let replaced = |matches_case, is_whole_word| {
            Query { text: "clé".to_owned(), matches_case, is_whole_word }.replaced("CLÉ, clé's, bouclé", "x")
        };
        assert_eq!(replaced(false, false), "x, x's, boux");
        assert_eq!(replaced(true, false), "CLÉ, x's, boux");
        assert_eq!(replaced(false, true), "x, x's, bouclé");
        assert_eq!(Query::new("").replaced("text", "x"), "text");
    }
}
