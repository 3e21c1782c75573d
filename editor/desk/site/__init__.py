"""What players should be served, and what they are. Nothing here guesses a file's shape.

Start at `site_map`: `SiteMap.files` gives every path and content that should be served, from the
records and the declared formats alone. Each is a `wanted.WantedFile`. `homes` says which file each
puzzle goes in. `puzzle_files` makes the content where a format describes it, and `templated` where
a template does.

`served` reads a file from the site and says which revision of each puzzle it holds, and `leftovers`
names the files there that nothing keeps up, by the `mentions` of puzzles in them.

`schedule.publishing` writes the difference, `schedule.comparing` reports it, and QA's answers read
it.
"""
