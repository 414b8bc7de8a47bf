# Written by `make generate`. Do not edit.
apiVersion: v2
name: batchwarden
description: Kubewarden admission policies for batch and GPU clusters
type: application
version: 0.3.0
appVersion: "0.3.0"
