"""The workbench in the browser: a form in, a call, a page out. Its routes are not public."""
