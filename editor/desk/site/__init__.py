"""What players should be served, and what they are. Nothing here guesses a file's shape.

Start at `site_map`: `SiteMap.files` gives every path and content that should be served, from the
records and the declared formats alone. `homes` says which file each puzzle goes in, and `templated`
renders the files that templates write. `served` reads a file from the site and says which revision
of each puzzle it holds, and `leftovers` names the files there that nothing keeps up.

`schedule.publishing` writes the difference, `schedule.comparing` reports it, and QA's answers read
it.
"""
