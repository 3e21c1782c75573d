"""The Words view, for looking up any word and editing the team's house lists.

Start at `view`. On its left, `details` shows one word. On its right are tabs for the house lists,
the recent moves and the learned taste (`taste_page`). Every change to a list goes through
`house_actions`, which asks for any confirmation first.
"""
