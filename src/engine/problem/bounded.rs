use super::{Code, Fault, JsonPath, Problem};

/// Collects problems, but only so many of each code: a file can have millions, and nobody reads them.
#[derive(Debug, Default)]
pub struct Bounded {
    kept: Vec<Problem>,
    /// How many were found of each code, kept or not.
    counts: Vec<(Code, usize)>,
}

impl Bounded {
    pub const MOST_OF_A_CODE: usize = 1000;

    /// `make` is only called for a problem that is kept.
    pub fn add(&mut self, code: Code, make: impl FnOnce() -> Problem) {
        if self.count(code) <= Self::MOST_OF_A_CODE {
            self.kept.push(make());
        }
    }

    pub fn kept(&self) -> &[Problem] {
        &self.kept
    }

    /// Those that were kept. Each code that had more gets a last problem that says how many, placed `at` a field.
    pub fn finish(mut self, at: &JsonPath) -> Vec<Problem> {
        self.kept.extend(those_not_kept(self.counts).map(|more| more.at(at.clone())));
        self.kept
    }

    /// Like [`finish`](Self::finish), for a file that has lines and no fields. They come in the order of their lines.
    pub fn finish_by_line(mut self) -> Vec<Problem> {
        self.kept.sort_by_key(|problem| problem.position.as_ref().map(|at| at.line));
        self.kept.extend(those_not_kept(self.counts));
        self.kept
    }

    /// Counts one more, and returns how many there are now.
    fn count(&mut self, code: Code) -> usize {
        if let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| *known == code) {
            *count += 1;
            return *count;
        }
        self.counts.push((code, 1));
        1
    }
}

fn those_not_kept(counts: Vec<(Code, usize)>) -> impl Iterator<Item = Problem> {
    let floods = counts.into_iter().filter(|&(_, count)| count > Bounded::MOST_OF_A_CODE);
    floods.map(|(code, count)| Problem::of(code, Fault::More { count: count - Bounded::MOST_OF_A_CODE }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::problem::total;

    #[test]
    fn a_flood_of_one_code_is_counted_and_hides_no_other() {
        let mut bounded = Bounded::default();
        for _ in 0..Bounded::MOST_OF_A_CODE + 1200 {
            bounded.add(Code::BadId, || Code::BadId.into());
        }
        bounded.add(Code::NoRooms, || Code::NoRooms.into());
        let problems = bounded.finish(&JsonPath::default());

        let [no_rooms, more] = &problems[Bounded::MOST_OF_A_CODE..] else { panic!("{} are kept", problems.len()) };
        assert_eq!(no_rooms.code, Code::NoRooms);
        assert_eq!((more.code, more.message.as_str()), (Code::BadId, "There are 1,200 more problems of this kind."));
        assert_eq!(total(&problems), Bounded::MOST_OF_A_CODE + 1201);
    }
}
