from escarmouche.web.jobs import latest as latest
