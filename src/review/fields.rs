//! The named values in an address or in a form that was sent.

use std::collections::HashMap;

#[derive(Default)]
pub struct Fields(HashMap<String, String>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    /// A field that is missing is empty.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}

/// `address` with one more value in it.
pub fn with_field(address: &str, name: &str, value: &str) -> String {
    let field = form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish();
    format!("{address}{}{field}", if address.contains('?') { '&' } else { '?' })
}
