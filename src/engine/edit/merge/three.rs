/// One part of a draft, in its three versions.
#[derive(Clone, Copy)]
pub(super) struct Three<T> {
    /// `None` if the two sides have no known start in common.
    pub base: Option<T>,
    pub ours: T,
    pub theirs: T,
}

impl<T> Three<T> {
    pub fn map<U>(self, part: impl Fn(T) -> U) -> Three<U> {
        Three { base: self.base.map(&part), ours: part(self.ours), theirs: part(self.theirs) }
    }

    pub fn as_ref(&self) -> Three<&T> {
        Three { base: self.base.as_ref(), ours: &self.ours, theirs: &self.theirs }
    }
}

impl<T> Three<Option<T>> {
    /// `None` if a version lacks it.
    pub fn all(self) -> Option<Three<T>> {
        let base = match self.base {
            Some(base) => Some(base?),
            None => None,
        };
        Some(Three { base, ours: self.ours?, theirs: self.theirs? })
    }
}

impl<T: PartialEq> Three<T> {
    /// The merged version, unless both sides changed it differently.
    pub fn agreed(self) -> Option<T> {
        if self.base.as_ref() == Some(&self.theirs) || self.ours == self.theirs {
            return Some(self.ours);
        }
        (self.base.as_ref() == Some(&self.ours)).then_some(self.theirs)
    }
}
