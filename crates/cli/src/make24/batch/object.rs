//! One row of JSON output.

use serde::Serialize;

/// A JSON object that is being written. Its keys are fixed, so they skip serde's escaping.
pub struct Object<'a>(&'a mut Vec<u8>);

impl<'a> Object<'a> {
    /// Starts the object with its row's number.
    pub(super) fn open(out: &'a mut Vec<u8>, row: u64) -> Self {
        let mut object = Self(out);
        object.after(b"{\"row\":", &row);
        object
    }

    /// Adds a field whose name comes from the user.
    pub(super) fn copy(&mut self, name: &str, value: &impl Serialize) {
        self.after(b",", &name);
        self.after(b":", value);
    }

    pub(super) fn close(self) {
        self.0.extend_from_slice(b"}\n");
    }

    /// Adds a field after the first. `key` must need no escapes.
    #[inline(always)]
    pub fn field(&mut self, key: &'static str, value: &impl Serialize) {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(key.as_bytes());
        self.0.push(b'"');
        self.after(b":", value);
    }

    #[inline(always)]
    fn after(&mut self, text: &[u8], value: &impl Serialize) {
        self.0.extend_from_slice(text);
        serde_json::to_writer(&mut *self.0, value).expect("the value is JSON, and memory takes it");
    }
}
