//! The lines of a batch run, kept so that its game can be played again after a panic.

/// Input may be endless.
const MOST_BYTES: usize = 64 << 20;

/// All that was fed, or nothing. It is far cheaper than a timeline.
#[derive(Default)]
pub(super) struct Fed(Option<String>);

impl Fed {
    pub fn start_keeping(&mut self) {
        self.0 = Some(String::new());
    }

    #[inline]
    pub fn add(&mut self, line: &str) {
        match &mut self.0 {
            Some(text) if text.len() < MOST_BYTES => text.extend([line, "\n"]),
            kept => *kept = None,
        }
    }

    pub fn lines(&self) -> Option<impl Iterator<Item = &str>> {
        Some(self.0.as_ref()?.split_terminator('\n'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_kept_once_there_is_too_much() {
        let mut fed = Fed(Some("x".repeat(MOST_BYTES - 1)));
        fed.add("");
        assert!(fed.lines().is_some());
        fed.add("");
        assert!(fed.lines().is_none());
    }
}
