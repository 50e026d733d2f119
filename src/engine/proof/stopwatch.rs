use std::time::Duration;

use super::Limits;

/// Limits that several questions share, with the clock running.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    limits: Limits,
    began: Duration,
}

impl Stopwatch {
    pub fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), began: limits.host.now() }
    }

    /// The limits for a question that may take all the time that is left.
    pub fn left(&self) -> Limits {
        let elapsed = self.limits.host.now().saturating_sub(self.began);
        Limits { time: self.limits.time.saturating_sub(elapsed), ..self.limits.clone() }
    }

    /// The limits for a question that may take this part of the whole time, as far as that is left.
    pub fn share(&self, part: f32) -> Limits {
        let left = self.left();
        Limits { time: left.time.min(self.limits.time.mul_f32(part)), ..left }
    }

    pub fn is_left(&self) -> bool {
        !self.left().time.is_zero() && !self.limits.cancel.is_cancelled()
    }
}
