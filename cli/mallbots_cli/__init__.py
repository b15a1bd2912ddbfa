"""The mallbots command and the local stack."""
