//! A view beside the JSON that it was read from.

use std::ops::Deref;

use shared::json::{FromJson, Json, Malformed};

/// A view that keeps its JSON, for the rules that compare every field of it.
pub struct Whole<'a, T> {
    pub json: Json<'a>,
    pub view: T,
}

impl<'a, T: FromJson<'a>> FromJson<'a> for Whole<'a, T> {
    fn from_json(json: Json<'a>) -> Result<Self, Malformed> {
        Ok(Self { json, view: json.read()? })
    }
}

impl<T> Deref for Whole<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.view
    }
}
