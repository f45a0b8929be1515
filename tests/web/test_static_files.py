"""The types of static files."""

import mimetypes
from pathlib import Path

from escarmouche.web import static_files

FOLDER = Path(static_files.__file__).parent / "static"


def test_every_file_has_its_own_type_whatever_the_system_says(stranger, monkeypatch):
    files = [path.relative_to(FOLDER) for path in FOLDER.rglob("*.*")]
    mimetypes.init()
    for file in files:
        monkeypatch.setitem(mimetypes.types_map, file.suffix, "text/x-wrong")
    assert mimetypes.guess_type("page.js")[0] == "text/x-wrong"
    served = {file: stranger.get(f"/static/{file.as_posix()}").headers["content-type"] for file in files}
    assert served == {file: static_files.TYPES[file.suffix] for file in files}
    assert served[Path("js/page.js")] == "text/javascript; charset=utf-8"
    assert served[Path("css/base.css")] == "text/css; charset=utf-8"
