-- Nothing searches among the retired alone.
DROP INDEX retired_characters;
