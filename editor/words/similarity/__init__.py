"""How close two words are in meaning, according to a small language model. The bridge uses this.

Start at `model.py`, which has the `SimilarityModel` interface and names the exact model files that
Handcap accepts. `loading` finds and verifies those files, and `download` fetches them. `vectors`
runs the model, with the help of `tokenizer`. `word_pool` chooses the words that a bridge may use.

`vectors` needs the optional bridge extra, and `download` is slow to load, so both are imported only
when used.
"""
