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
        let slot = &mut self.0[slot_index(topic)];
        if slot.key != topic.key() {
            fill(slot, topic, observers);
        }
        &slot.subscribers
    }

    pub fn clear(&mut self) {
        self.0.fill(Slot::default());
    }
}

#[cold]
fn fill(slot: &mut Slot, topic: Topic, observers: &[Attached]) {
    let wants = |&index: &usize| observers[index].observer.wants(topic);
    *slot = Slot { key: topic.key(), subscribers: (0..observers.len()).filter(wants).collect() };
}

/// For a constant topic, this is computed at compile time.
#[inline]
fn slot_index(topic: Topic) -> usize {
    usize::from(topic.key().to_le_bytes()[5])
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::sync::mpsc::{Sender, channel};

    use super::*;
    use crate::observer::{Notice, Observer};
    use crate::support::topic::Level;

    /// Wants one topic, and reports each topic that it is asked about.
    struct Picky(Topic, Sender<Topic>);

    impl Observer for Picky {
        fn wants(&self, topic: Topic) -> bool {
            self.1.send(topic).unwrap();
            topic == self.0
        }

        fn notify(&mut self, _: Notice<'_>) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn topics_that_share_a_slot_get_their_own_subscribers() {
        let first = Topic::new("tower::bell", Level::Info);
        let mut others = (0..).map(|n| Topic::new(format!("tower::{n}").leak(), Level::Info));
        let same_slot = others.find(|&other| slot_index(other) == slot_index(first)).unwrap();
        let other_slot = others.find(|&other| slot_index(other) != slot_index(first)).unwrap();

        let (mut cache, (sender, asked)) = (SubscriberCache::default(), channel());
        let observers = [Attached { name: "picky", observer: Box::new(Picky(first, sender)) }];
        for topic in [first, other_slot, first, same_slot, first] {
            assert_eq!(cache.subscribers(topic, &observers).len(), usize::from(topic == first));
        }
        let asked: Vec<_> = asked.try_iter().collect();
        assert_eq!(asked, [first, other_slot, same_slot, first], "only the same slot evicts");
    }
}
