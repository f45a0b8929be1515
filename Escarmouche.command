#!/bin/sh
# Starts Escarmouche from a checkout, by a double click on macOS.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac

# macOS's own python3 is too old, and may come first on the path: the usual places of a newer one are tried too.
found=
for python in python3 /Library/Frameworks/Python.framework/Versions/Current/bin/python3 /opt/homebrew/bin/python3 \
  python3.14 python3.13 python3.12 python3.11; do
  # Without Apple's developer tools, calling it only offers to install them.
  [ "$(command -v "$python")" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
  if "$python" "$here/scripts/environment.py" >/dev/null 2>&1; then
    found=$python
    break
  fi
done

if [ -n "$found" ]; then
  "$found" "$here/run" "$@" && exit
  status=$?
else
  status=1
  printf '%s\n' >&2 \
    "Escarmouche a besoin de Python, en version 3.11 au moins." \
    "Installez-le depuis https://www.python.org/downloads/ puis relancez ce fichier." \
    "" \
    "Escarmouche needs Python 3.11 or later." \
    "Install it from https://www.python.org/downloads/ then open this file again."
fi

# Terminal may be set to close the window of a double click, and the error with it.
if [ $# = 0 ] && [ -t 0 ]; then
  printf '%s' "Appuyez sur Entrée pour fermer. / Press Enter to close." >&2
  read -r _
fi
exit "$status"
