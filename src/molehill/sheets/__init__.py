"""Spreadsheets, as text files and as workbooks."""
