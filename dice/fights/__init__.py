"""The rules of a fight: its order of turns, initiative, and which rolls are damage."""
