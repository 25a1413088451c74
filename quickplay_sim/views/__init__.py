"""Results as text, HTML, JSON, plots, the report and the PDF. All wording and formatting is here.

A result names its module in `view_name`. That module has `about`, `data`, `frame` and `blocks`, which
`views/results.py` puts together.
"""
