//! What one plugin did as it registered. That is over before any bus exists, so it is kept.

use super::extension::Entry;
use crate::observer::{Bus, Tracing};
use crate::support::text;
use crate::trace::{Call, Origin, Pattern, Reply, TypeName};

/// One call of [`Plugin::register`](super::Plugin::register).
#[derive(Clone)]
pub struct Admission {
    /// The plugin's type.
    pub kind: TypeName,
    pub(super) name: &'static str,
    /// What it added, in its own order.
    pub(super) entries: Vec<Entry>,
    pub(super) included: Vec<&'static str>,
    /// A line of the function that called it.
    pub(super) site: Origin,
}

impl Admission {
    /// The lines at which it added something.
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.entries.iter().map(|entry| entry.origin)
    }

    /// Shows the call as made by `caller`, with a note for each kind of thing that it added.
    pub(super) fn xray(&self, caller: &'static str, bus: &mut Bus) {
        if !bus.is_xrayed(Pattern::Plugin) {
            return;
        }
        let call = bus.enter(Pattern::Plugin, || {
            let call = Call::new(self.kind.0, "Plugin::register").by(caller).called_near(self.site);
            let call = call.state("name", self.name);
            match self.origins().next() {
                Some(first_add) => call.near(first_add),
                None => call,
            }
        });
        let mut deeds = Vec::new();
        for group in self.entries.chunk_by(|a, b| a.kind == b.kind) {
            let Entry { point, origin, .. } = group[0];
            let names = group.iter().map(|entry| &*entry.name).collect::<Vec<_>>().join(", ");
            bus.xray_at(Pattern::Plugin, origin, || format!("adds {point}: {names}"));
            deeds.push(text::counted(group.len(), point));
        }
        deeds.extend(self.included.iter().map(|name| format!("the plugin {name}")));
        let added = if deeds.is_empty() { "no extension".into() } else { deeds.join(", ") };
        bus.leave(call, || Reply::default().remark(format_args!("it added {added}")));
    }
}
