/// A value that is worked out on the spot, and kept for as long as its inputs stay the same.
#[derive(Clone, Debug)]
pub struct Memo<Inputs, Output>(Option<(Inputs, Output)>);

impl<Inputs, Output> Default for Memo<Inputs, Output> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Inputs: PartialEq, Output> Memo<Inputs, Output> {
    /// The value for `inputs`. `work` is only called if they differ from the last ones.
    pub fn get(&mut self, inputs: Inputs, work: impl FnOnce() -> Output) -> &Output {
        let output = match self.0.take() {
            Some((known, output)) if known == inputs => output,
            _ => work(),
        };
        // Equal inputs are swapped in too: those that share their memory with the next ones compare at once.
        &self.0.insert((inputs, output)).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_work_is_done_again_only_for_other_inputs() {
        let mut memo = Memo::default();
        assert_eq!(*memo.get(1, || "first"), "first");
        assert_eq!(*memo.get(1, || "again"), "first");
        assert_eq!(*memo.get(2, || "second"), "second");
    }
}
