"""Reading the files that people attach. `any_file.read` is the way in."""
