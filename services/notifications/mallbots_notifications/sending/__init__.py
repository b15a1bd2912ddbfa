"""Sending one email or text message. No error quotes the other side, which may name an address."""
