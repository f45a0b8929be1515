"""The page that sets up the Discord bot."""

from starlette.routing import Route

routes: list[Route] = []
