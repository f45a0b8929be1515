"""The one reader for all input: encounters, commands, forms and request bodies, in English or French."""
