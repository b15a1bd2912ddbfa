apiVersion: v2
name: mallbots
description: The order backend of a mall
type: application
version: 0.3.0
appVersion: "0.3.0"
# For preStop's sleep action.
kubeVersion: ">=1.30.0-0"
