"""A fight as boards, forms, reports and paper show it."""
