"""Workbooks: reading xlsx, ods and xls, and putting sheets into an xlsx."""
