"""The merged API docs."""
