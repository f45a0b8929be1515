"""The pages and the API, a module for each part of the site."""
