"""Stopping the table from its page."""

from starlette.routing import Route

routes: list[Route] = []
