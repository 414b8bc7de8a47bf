//! JSON that outlives the call that made it.

use super::malformed::Malformed;
use super::scan::Document;
use super::value::Json;

/// Parses `text` and never frees it, so that it can stand beside the request's own values.
///
/// Each call has an instance of its own, whose memory goes with it.
pub fn keep(text: Vec<u8>) -> Result<Json<'static>, Malformed> {
    let document = Document::parse(text.leak())?;
    Ok(Box::leak(Box::new(document)).root())
}
