"""Writing an email or a text message from a template. The built-in ones are in ../emails."""
