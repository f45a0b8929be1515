"""The Discord front end. Only `link` may be imported without a token: the rest loads discord.py."""
