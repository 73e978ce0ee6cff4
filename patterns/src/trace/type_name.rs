//! Finds the names of types, and shortens them for readers.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

/// Lets the x-ray name the concrete type behind a trait object. Every type implements it.
///
/// A `Box` is a type too, so call the method on the trait object and not on its box.
pub trait Traceable {
    /// Returns the [`type_name`](std::any::type_name) of the concrete type.
    fn concrete_type(&self) -> &'static str;
}

impl<T> Traceable for T {
    fn concrete_type(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

/// A concrete type's name, as returned by [`std::any::type_name`].
///
/// It displays without modules, and with only the outermost parameters: `Builder<Given, Missing>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeName(pub &'static str);

impl TypeName {
    /// Returns the name without modules or type parameters.
    pub fn base(self) -> &'static str {
        last_segment(strip_generics(self.0))
    }

    /// Returns the name of the crate that declares the type.
    pub fn crate_name(self) -> &'static str {
        self.0.split("::").next().unwrap_or_default()
    }

    /// Returns the type's crate, followed by its modules.
    pub(super) fn modules(self) -> Vec<&'static str> {
        let mut path: Vec<_> = strip_generics(self.0).split("::").collect();
        path.pop();
        path
    }
}

/// Removes the type parameters from `name`. Use it when they would only distract the reader.
pub fn strip_generics(name: &'static str) -> &'static str {
    name.split('<').next().unwrap_or(name)
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

impl Display for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut depth = 0_usize;
        for piece in self.0.split_inclusive(['<', '>', ',', ' ']) {
            let (is_shown, opens) = (depth <= 1, piece.ends_with('<'));
            depth = (depth + usize::from(opens)).saturating_sub(piece.ends_with('>').into());
            if is_shown {
                let piece = last_segment(piece);
                f.write_str(if depth > 1 { piece.trim_end_matches('<') } else { piece })?;
            }
        }
        Ok(())
    }
}

impl Serialize for TypeName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_displayed_without_modules_or_inner_parameters() {
        let name = TypeName("a::b::Hill<c::Given<d::Box<dyn e::Queen, u8>>, c::Missing, dyn e::F>");
        assert_eq!(name.to_string(), "Hill<Given, Missing, dyn F>");
        assert_eq!((name.base(), name.modules()), ("Hill", vec!["a", "b"]));
        assert_eq!(TypeName("Session").to_string(), "Session");
    }
}
