//! A cache of who wants each topic, so that an unwanted event costs two loads and a branch.

use crate::support::topic::Topic;

const SLOTS: usize = 256;

/// Who wants one topic, as indexes into the list of observers.
#[derive(Default, Clone)]
struct Audience {
    /// The topic's key, or 0 for none.
    topic: u64,
    members: Vec<usize>,
}

/// Two topics that share a slot push each other out, which only makes the observers answer again.
pub(super) struct Audiences(Box<[Audience; SLOTS]>);

impl Default for Audiences {
    fn default() -> Self {
        Self(Box::new(std::array::from_fn(|_| Audience::default())))
    }
}

impl Audiences {
    /// The audience of `topic`. `ask` is called only if that is not remembered.
    #[inline]
    pub fn of(&mut self, topic: Topic, ask: impl FnOnce() -> Vec<usize>) -> &[usize] {
        let audience = &mut self.0[slot(topic)];
        if audience.topic != topic.key() {
            learn(audience, topic.key(), ask);
        }
        &audience.members
    }

    pub fn forget(&mut self) {
        self.0.fill(Audience::default());
    }
}

#[cold]
fn learn(audience: &mut Audience, key: u64, ask: impl FnOnce() -> Vec<usize>) {
    *audience = Audience { topic: key, members: ask() };
}

/// For a constant topic the compiler works this out.
#[inline]
fn slot(topic: Topic) -> usize {
    usize::from(topic.key().to_le_bytes()[5])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::topic::Level;

    #[test]
    fn two_topics_in_one_slot_each_keep_their_own_audience() {
        let first = Topic::new("tower::bell", Level::Info);
        let mut others = (0..).map(|n| Topic::new(format!("tower::{n}").leak(), Level::Info));
        let rival = others.find(|&other| slot(other) == slot(first)).unwrap();
        let apart = others.find(|&other| slot(other) != slot(first)).unwrap();

        let (mut audiences, mut asked) = (Audiences::default(), Vec::new());
        for (topic, member) in [(first, 1), (apart, 3), (first, 1), (rival, 2), (first, 1)] {
            let members = audiences.of(topic, || vec![*asked.push_mut(member)]);
            assert_eq!(members, [member]);
        }
        assert_eq!(asked, [1, 3, 2, 1], "only the rival pushes the first out");
    }
}
