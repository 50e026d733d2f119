/// The steps that routes are still to take.
#[derive(Clone)]
pub struct Wanted<'a> {
    step_of: &'a [usize],
    is_wanted: Vec<bool>,
    count: usize,
}

impl<'a> Wanted<'a> {
    /// `step_of` has the step of each move.
    pub fn new(step_of: &'a [usize], is_wanted: Vec<bool>) -> Self {
        Self { step_of, count: is_wanted.iter().filter(|&&is_wanted| is_wanted).count(), is_wanted }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether the step of a move is one of them.
    pub fn has(&self, index: usize) -> bool {
        self.is_wanted[self.step_of[index]]
    }

    pub fn take_all(&mut self, path: &[usize]) {
        for &index in path {
            self.count -= usize::from(std::mem::take(&mut self.is_wanted[self.step_of[index]]));
        }
    }

    pub fn clear(&mut self) {
        self.is_wanted.fill(false);
        self.count = 0;
    }
}
