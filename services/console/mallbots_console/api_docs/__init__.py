"""The one OpenAPI document that /docs shows, made of every service's own."""
