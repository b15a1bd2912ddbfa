"""A store's catalogue in bulk: files that are imported and exported, and a till's prices.

A file passes through `workbook` and `sheet` (bytes to rows), `layouts` (rows to drafts), `reading`
(drafts to entries, with the help of `cells`) and `applying` (entries to products).
"""
