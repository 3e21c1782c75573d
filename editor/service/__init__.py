"""The score service, which gives a live game the bridge's scores over HTTP.

A player may type any word, so the game needs scores from the same model that set par. `handcap
serve-scores` runs this. `scores.py` works out the answers, and `server.py` handles the routes,
errors and rate limit. `addresses.py` works out who is asking, and `connections.py` sets up the HTTP
server. Start at `Server`; docs/bridge.md describes the requests.
"""
