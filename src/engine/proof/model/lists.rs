/// Many short lists of numbers, in two allocations.
#[derive(Debug)]
pub struct Lists {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Lists {
    /// `pairs` gives each entry after the number of its list. It is called twice: to count, then to fill.
    pub fn new<I: Iterator<Item = (usize, usize)>>(lists: usize, pairs: impl Fn() -> I) -> Self {
        let mut starts = vec![0_u32; lists + 1];
        pairs().for_each(|(list, _)| starts[list] += 1);
        let mut total = 0;
        for start in &mut starts {
            let length = *start;
            *start = total;
            total += length;
        }
        let mut entries = vec![0; total as usize];
        let mut next_free = starts.clone();
        pairs().for_each(|(list, entry)| {
            entries[next_free[list] as usize] = entry as u32;
            next_free[list] += 1;
        });
        Self { starts, entries }
    }

    pub fn get(&self, list: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.entries[self.starts[list] as usize..self.starts[list + 1] as usize].iter().map(|&entry| entry as usize)
    }

    pub fn is_empty(&self, list: usize) -> bool {
        self.starts[list] == self.starts[list + 1]
    }
}
