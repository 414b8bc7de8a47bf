# What the Artifact Hub packages say beside the version in Cargo.toml. Run `make generate` after a change.

# Where `make publish` puts the modules. The project has no public registry, so this is a placeholder.
registry: registry.invalid/batchwarden
date: 2026-12-29T00:00:00Z
