"""The forms in which boards arrive. editor.store.board_files chooses between them."""
