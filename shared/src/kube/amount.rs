//! A field that holds a quantity: its exact value, and the user's spelling of it for messages.

use std::fmt;

use crate::json::{Json, Kind, Text};
use crate::kube::field::{FieldErrors, Path};
use crate::kube::quantity::{Quantity, QuantityError, spelling};
use crate::kube::revision::Revision;
use crate::kube::text::Quoted;

/// A quantity that displays as its user wrote it.
pub struct Amount<'a> {
    /// Its exact value.
    pub value: Quantity,
    spelling: Text<'a>,
}

impl<'a> Amount<'a> {
    /// `None` if the field is absent or is no quantity. The latter is an error unless it was stored already.
    pub fn read(field: Revision<Json<'a>>, path: &Path, errors: &mut FieldErrors) -> Option<Self> {
        let is_new = || !field.old.is_some_and(|old| old.same_as(field.new));
        let Some(spelling) = spelling(field.new) else {
            if !field.new.is_null() && is_new() {
                errors.invalid_object(path, QuantityError::Syntax);
            }
            return None;
        };
        match Quantity::parse(&spelling) {
            Ok(value) => {
                // A CRD types a quantity as an integer or a string.
                if field.new.kind() == Kind::Number && !value.is_whole() && is_new() {
                    errors.invalid(path, &spelling, "a fraction must be written in quotes");
                }
                Some(Self { value, spelling })
            }
            Err(fault) => {
                if is_new() {
                    errors.invalid(path, Quoted(&spelling), fault);
                }
                None
            }
        }
    }

    /// Reports it if it is below zero.
    pub fn check_not_negative(&self, path: &Path, errors: &mut FieldErrors) {
        if self.value.is_negative() {
            errors.invalid(path, self, "must not be negative");
        }
    }
}

impl fmt::Display for Amount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(&self.spelling).fmt(f)
    }
}
