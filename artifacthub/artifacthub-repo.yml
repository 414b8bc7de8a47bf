# Add the repositoryID that Artifact Hub issues on registration. `make generate` leaves this file alone.
ignore: []
