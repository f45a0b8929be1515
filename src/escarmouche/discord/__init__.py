"""The Discord front end.

What the bot says and does is plain, synchronous code that makes `screens`. Only `bot`, `commands`, `components`,
`herald` and `replies` load discord.py, and `link` imports them once there is a token.
"""
