"""Reading xlsx, ods and xls workbooks as sheets of text."""
