"""Signing people in through the OIDC issuer, and keeping them signed in."""
