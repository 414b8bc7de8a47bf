//! Runs the `batchwarden` binary as a user would. Servers bind loopback, on ports that the system picks.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod support;

mod cache;
mod export_and_list;
mod overload;
mod policies_file;
mod reaching;
mod routes;
mod survival;
mod test_command;
mod tls;
mod webhooks;
