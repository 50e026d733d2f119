use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use smol_str::SmolStr;

/// Checks the syntax exactly as parsing into a `Value` would, without the memory that takes.
/// Returns the last value of the root object's `key`, if that is a whole number.
pub(super) fn root_number(text: &str, key: &str) -> serde_json::Result<Option<u64>> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let number = Skim::Root(key).deserialize(&mut deserializer)?;
    deserializer.end()?;
    Ok(number)
}

/// `IgnoredAny` won't do: it skips the checks of depth, number range and surrogates.
#[derive(Clone, Copy)]
enum Skim<'a> {
    /// Yields the number under this key.
    Root(&'a str),
    /// Yields the value itself, if it is a whole number.
    Inner,
}

impl<'de> DeserializeSeed<'de> for Skim<'_> {
    type Value = Option<u64>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Skim<'_> {
    type Value = Option<u64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(matches!(self, Self::Inner).then_some(number))
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E>(self, _: &str) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Self::Value, A::Error> {
        while elements.next_element_seed(Skim::Inner)?.is_some() {}
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some(key) = entries.next_key::<SmolStr>()? {
            let number = entries.next_value_seed(Skim::Inner)?;
            if matches!(self, Self::Root(wanted) if wanted == key) {
                found = number;
            }
        }
        Ok(found)
    }
}
