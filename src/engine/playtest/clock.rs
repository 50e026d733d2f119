//! Play time, from the time that the caller tells.

use std::time::Duration;

/// A longer pause between two steps isn't play.
pub(super) const LONGEST_PAUSE: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Default)]
pub(super) struct PlayClock {
    now: Duration,
    /// `None` until the caller has told the time.
    last_move: Option<Duration>,
    pub seconds: u64,
}

impl PlayClock {
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.last_move.get_or_insert(now);
    }

    /// Counts the time since the last move as play, and returns it in seconds.
    pub fn note_move(&mut self) -> u32 {
        let Some(last_move) = &mut self.last_move else { return 0 };
        let pause = self.now.saturating_sub(*last_move).min(LONGEST_PAUSE).as_secs();
        *last_move = self.now;
        self.seconds += pause;
        pause as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_counts_from_the_first_time_told_and_a_long_pause_is_cut() {
        let mut clock = PlayClock::default();
        assert_eq!(clock.note_move(), 0);
        clock.set_time(Duration::from_secs(1000));
        clock.set_time(Duration::from_secs(1007));
        assert_eq!(clock.note_move(), 7);
        clock.set_time(Duration::from_secs(9000));
        assert_eq!((clock.note_move(), clock.seconds), (120, 127));
    }
}
