"""Turns puzzles into the files that a team's game loads, by a programmer's Jinja template.

Start at `rendering.render`, which is the only way in. A template may run for ever or fill the
memory, so `rendering` hands it to a process that it can kill, within the `limits`. `memory` holds
each system's way to cap that process.

The other modules run only in that process, so no other loads Jinja. `worker` makes each file and
words each fault. `sandbox` says what a template may do, `filters` holds Handcap's own filters, and
`escaping` keeps users' text as text in each kind of file.
"""
