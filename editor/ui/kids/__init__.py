"""The Kids view, where a producer reads and marks every word that the Kids boards accept.

Start at `view`, which shows a survey from `editor.desk.kids.word_survey` in `table` and
`side`. `filters` narrows its rows, `concerns` lists the boards that disagree with the marks,
and `pdf` prints the same survey for marking on paper. `replace_dialog` mends the broken boards, and
`school_dialog` loads a school's word list.
"""
