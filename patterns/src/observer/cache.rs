//! Caches which observers want each topic, so that an unwanted event costs two loads and a branch.

use super::Attached;
use crate::support::topic::Topic;

const SLOTS: usize = 256;

/// The observers that want one topic.
#[derive(Default, Clone)]
struct Slot {
    /// The topic's key, or 0 if the slot is empty.
    key: u64,
    subscribers: Vec<usize>,
}

/// Two topics with the same slot evict each other. The observers are then simply asked again.
pub(super) struct SubscriberCache(Box<[Slot; SLOTS]>);

impl Default for SubscriberCache {
    fn default() -> Self {
        Self(Box::new(std::array::from_fn(|_| Slot::default())))
    }
}

impl SubscriberCache {
    /// Returns the indexes of the `observers` that want `topic`.
    #[inline]
    pub fn subscribers(&mut self, topic: Topic, observers: &[Attached]) -> &[usize] {
        self.get_or_insert_with(topic, || {
            (0..observers.len()).filter(|&index| observers[index].observer.wants(topic)).collect()
        })
    }

    #[inline]
    fn get_or_insert_with(&mut self, topic: Topic, find: impl FnOnce() -> Vec<usize>) -> &[usize] {
        let slot = &mut self.0[slot_index(topic)];
        if slot.key != topic.key() {
            fill(slot, topic.key(), find);
        }
        &slot.subscribers
    }

    pub fn clear(&mut self) {
        self.0.fill(Slot::default());
    }
}

#[cold]
fn fill(slot: &mut Slot, key: u64, find: impl FnOnce() -> Vec<usize>) {
    *slot = Slot { key, subscribers: find() };
}

/// For a constant topic, this is computed at compile time.
#[inline]
fn slot_index(topic: Topic) -> usize {
    usize::from(topic.key().to_le_bytes()[5])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::topic::Level;

    #[test]
    fn topics_that_share_a_slot_get_their_own_subscribers() {
        let first = Topic::new("tower::bell", Level::Info);
        let mut others = (0..).map(|n| Topic::new(format!("tower::{n}").leak(), Level::Info));
        let same_slot = others.find(|&other| slot_index(other) == slot_index(first)).unwrap();
        let other_slot = others.find(|&other| slot_index(other) != slot_index(first)).unwrap();

        let (mut cache, mut asked) = (SubscriberCache::default(), Vec::new());
        for (topic, member) in [(first, 1), (other_slot, 3), (first, 1), (same_slot, 2), (first, 1)]
        {
            let members = cache.get_or_insert_with(topic, || vec![*asked.push_mut(member)]);
            assert_eq!(members, [member]);
        }
        assert_eq!(asked, [1, 3, 2, 1], "only a topic in the same slot evicts the first");
    }
}
