"""The saga coordinator: it walks each order through the other services.

Each saga has a file of its own. Begin with `create_order.py`.
"""
