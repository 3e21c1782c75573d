"""Takes the English frequencies, and no other language's."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("wordfreq", includes=["data/large_en.*"])
