//! A real control plane on loopback, and the programs around it. Dropping a value ends what it started.

mod api;
mod control_plane;
mod crds;
mod credentials;
pub mod objects;
mod process;
mod registry;
mod server;

pub use api::{Api, Reply};
pub use control_plane::{ControlPlane, Controllers, Options};
pub use process::{batchwarden, eventually, free_port, run};
pub use registry::Registry;
pub use server::Server;
