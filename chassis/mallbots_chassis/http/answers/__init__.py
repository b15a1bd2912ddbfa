"""Kinds of answer that several routes give: a page, a history, a long poll and a spreadsheet."""
