//! How much a stream may make the reader hold.

use serde_json::Value;

pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Roughly as compact JSON, with aliases expanded. An API server refuses a request above 3 MiB.
pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;

/// Kubewarden cannot parse a request that is nested much deeper.
pub const MAX_DEPTH: usize = 100;

/// Anchors and aliases may copy one document's worth, plus this many times the stream's own length.
const MAX_ALIAS_FACTOR: usize = 20;

/// Quotes and a separator.
const BYTES_AROUND_VALUE: usize = 3;

pub struct Budget {
    document_bytes: usize,
    copies_left: usize,
}

impl Budget {
    pub fn for_stream(text: &str) -> Self {
        Self { document_bytes: 0, copies_left: MAX_DOCUMENT_BYTES + MAX_ALIAS_FACTOR * text.len() }
    }

    pub fn start_document(&mut self) {
        self.document_bytes = 0;
    }

    /// Counts a key or a value that the stream spells out.
    pub fn read(&mut self, text: &str, depth: usize) -> Result<(), String> {
        self.grow(BYTES_AROUND_VALUE + text.len(), depth)
    }

    /// Counts the copy that an anchor keeps.
    pub fn remember(&mut self, value: &Value) -> Result<(), String> {
        self.copy(measure(value).0)
    }

    /// Counts the copy that an alias makes.
    pub fn expand(&mut self, value: &Value, depth: usize) -> Result<(), String> {
        let (bytes, height) = measure(value);
        self.copy(bytes)?;
        self.grow(bytes, depth + height).map_err(|cause| format!("with its aliases, {cause}"))
    }

    fn grow(&mut self, bytes: usize, depth: usize) -> Result<(), String> {
        self.document_bytes += bytes;
        if depth > MAX_DEPTH {
            Err(too_deep())
        } else if self.document_bytes > MAX_DOCUMENT_BYTES {
            Err(format!("the document is larger than {} MiB", MAX_DOCUMENT_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    fn copy(&mut self, bytes: usize) -> Result<(), String> {
        self.copies_left = self.copies_left.checked_sub(bytes).ok_or_else(|| {
            format!("aliases expand to more than {MAX_ALIAS_FACTOR} times the file's length")
        })?;
        Ok(())
    }
}

fn too_deep() -> String {
    format!("the document is nested more than {MAX_DEPTH} levels deep")
}

/// A value's size in bytes, and the number of levels below it.
fn measure(value: &Value) -> (usize, usize) {
    let add = |(bytes, height): (usize, usize), (more, below): (usize, usize)| {
        (bytes + more, height.max(below + 1))
    };
    let own = (BYTES_AROUND_VALUE + value.as_str().map_or(1, str::len), 0);
    match value {
        Value::Array(items) => items.iter().map(measure).fold(own, add),
        Value::Object(members) => {
            let keys: usize = members.keys().map(|key| BYTES_AROUND_VALUE + key.len()).sum();
            members.values().map(measure).fold((own.0 + keys, 0), add)
        }
        _ => own,
    }
}
