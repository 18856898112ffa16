"""The summaries of both commands as terminal tables, spreadsheet rows and a web page."""
