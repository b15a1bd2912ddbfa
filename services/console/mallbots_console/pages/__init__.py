"""The routes of the pages, a module for each place in the mall."""
