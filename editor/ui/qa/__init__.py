"""The QA view, which answers players' reports of refused words and checks the archive.

`view` holds three tabs: `why_page` answers one report, `reports_page` answers a sheet of them, and
`verify_page` verifies the approved puzzles. Start at `why_page`. The answers themselves come from
`editor.desk.qa` and `editor.desk.reports`.
"""
