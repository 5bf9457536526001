"""Tables of players as people keep them in spreadsheets.

`grids` turns a CSV or .xlsx file into cells, `table` finds the table among them by the words in
`headings`, and `remarks` tells totals and notes from players.
"""
