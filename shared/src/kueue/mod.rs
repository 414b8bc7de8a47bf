//! What more than one Kueue policy needs.
