//! How alike two texts are, in any script.

use std::cmp::Ordering;

/// The share of neighbouring letters that the texts have in common, from 0 to 1. Spaces and case don't count.
///
/// `strsim::sorensen_dice` is several times slower, and counts bytes, so that no Russian or Japanese texts are alike.
pub fn shared_letter_pairs(one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(letters);
    if one == other {
        return 1.0;
    }
    let [one, other] = [one, other].map(|letters| sorted_pairs(&letters));
    let mut shared = 0;
    let mut in_one = 0;
    let mut in_other = 0;
    while let (Some(ours), Some(theirs)) = (one.get(in_one), other.get(in_other)) {
        let order = ours.cmp(theirs);
        shared += usize::from(order == Ordering::Equal);
        in_one += usize::from(order != Ordering::Greater);
        in_other += usize::from(order != Ordering::Less);
    }
    (2 * shared) as f64 / (one.len() + other.len()).max(1) as f64
}

fn letters(text: &str) -> Vec<char> {
    let mut letters = Vec::with_capacity(text.len());
    letters.extend(text.to_lowercase().chars().filter(|letter| !letter.is_whitespace()));
    letters
}

/// Each pair as one number, which sorts faster.
fn sorted_pairs(letters: &[char]) -> Vec<u64> {
    let mut pairs: Vec<u64> =
        letters.windows(2).map(|pair| u64::from(pair[0]) << u32::BITS | u64::from(pair[1])).collect();
    pairs.sort_unstable();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_scores_as_in_strsim_and_other_scripts_score_as_english_does() {
        let texts = ["", "a", "b", "aa aa", "the lock gives.", "the lock gives way.", "you dig."];
        for (one, other) in texts.iter().flat_map(|one| texts.map(|other| (one, other))) {
            assert_eq!(shared_letter_pairs(one, other), strsim::sorensen_dice(one, other), "{one} and {other}");
        }
        assert_eq!(shared_letter_pairs("Ключ тут", "ключ там"), shared_letter_pairs("Abcd efe", "abcd egh"));
    }
}
