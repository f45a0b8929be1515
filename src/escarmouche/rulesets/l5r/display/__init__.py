"""A fight as boards, reports and paper show it."""
