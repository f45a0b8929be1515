"""Spreadsheets of fighters, in CSV or in a workbook."""
