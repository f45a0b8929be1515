"""A sheet pasted from Discord, a forum or a book. Whatever holds a figure is either used or quoted as not read."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from escarmouche.engine.ruleset import Ruleset
from escarmouche.importers.common.draft import Draft
from escarmouche.importers.common.figures import ASIDE, FIGURE, POOL, WORD, has_figure, pool_of
from escarmouche.importers.common.l5r_draft import L5rDraft
from escarmouche.importers.fields import labels
from escarmouche.importers.fields.entries import NOTHING, Entry, draft_of, keys_of, rules_for
from escarmouche.importers.fields.labels import LISTS, NUMBERS, RANKS, Piece
from escarmouche.importers.pasted.layout import scanned
from escarmouche.importers.pasted.markup import plain_lines
from escarmouche.importers.pasted.power_lines import sorted_out
from escarmouche.importers.pasted.sections import NAMED_RANK, placed
from escarmouche.importers.pasted.titles import Scanned, sheets_in, title_of
from escarmouche.messages import say
from escarmouche.reader import words
from escarmouche.reader.decoding import unreadable
from escarmouche.reader.nodes import Node
from escarmouche.reader.reading import Reader
from escarmouche.rulesets.l5r.model.equipment import SKILLS
from escarmouche.rulesets.l5r.model.sheet import RINGS
from escarmouche.rulesets.registry import RULESETS

MAX_CHARACTERS = 100_000
_LEFT_OUT = ("school", "techniques", "perks", "abilities")
_SCHOOL_RANK = re.compile(r"(?<![\w.,+-])(\d)(?=\)?(?:$| ?[/,]))")
_IN_ARMOR = re.compile(r"\((\d{1,3}) (?:in|with|avec|en) [^()\d]{0,30}arm[^()\d]{0,30}\)", re.I)
_UNKNOWN_PAIR = re.compile(r"([^\d:=]{3,40}+)[:=] ?\d{1,3}")

Placed = tuple[int, Piece]


def is_a_sheet(text: str) -> bool:
    """Whether it gives several Traits or Rings under their labels."""
    return len({key for one in scanned(plain_lines(text[:MAX_CHARACTERS])) for key in one.figures}) >= 3


def drafts(text: str, wanted: Ruleset | None, reader: Reader, *, powers: bool) -> Iterator[Draft]:
    """One for each sheet, and none if the text holds none."""
    if len(text) > MAX_CHARACTERS:
        raise unreadable(reader.source, "imports.post_too_long", limit=MAX_CHARACTERS)
    lines = list(scanned(plain_lines(text)))
    known = [piece for one in lines for piece in one.pieces if piece.text and piece.key not in ("", "other", "story")]
    if len(known) < 2:
        return
    declared = (words.resolve(piece.text, tuple(RULESETS)) for piece in known if piece.key == "rules")
    rules = RULESETS.get(next(declared, None) or "")
    found = []
    for own in sheets_in(lines):
        pieces, title = _with_title(own)
        keys = (piece.key for _, piece in pieces)
        sheet = _Sheet(rules or rules_for(keys, wanted, reader.source, own[0].line.number), reader, powers)
        found.append(sheet.draft(pieces, title, own[0].line.number))
    if any(map(_holds_a_fighter, found)):
        yield from found


def _holds_a_fighter(draft: Draft) -> bool:
    """Any text has a first line, and any word before a figure can pass for a skill outside combat."""
    is_named = "name" in draft.data and not draft.name_is_guessed
    return is_named or bool(draft.data.keys() - {"name", "skills"} or draft.data.get("skills", {}).keys() & set(SKILLS))


def _with_title(lines: Sequence[Scanned]) -> tuple[list[Placed], str]:
    pieces = list(placed(lines))
    if any(piece.key in ("name", "first_name") for _, piece in pieces) or (title := title_of(lines)) is None:
        return pieces, ""
    line, (_, *others) = lines[title.at]
    beside = [piece for piece in (*labels.pieces(title.rest), *others) if piece.text]
    beside = [p._replace(key="school") if not p.key and NAMED_RANK.search(p.text) else p for p in beside]
    without = placed([*lines[: title.at], *lines[title.at + 1 :]])
    return [*((line.number, piece) for piece in beside), *without], title.name


class _Sheet:
    def __init__(self, rules: Ruleset, reader: Reader, powers: bool) -> None:
        self.rules = rules
        self.powers = powers
        self.reader = reader
        self.given: list[tuple[str, Entry]] = []
        self.unread: list[Placed] = []
        self.in_part: list[Placed] = []

    def draft(self, pieces: Sequence[Placed], title: str, line: int) -> Draft:
        mentions, pieces = sorted_out(pieces) if self.rules.name == "l5r" else ([], pieces)
        by_key: dict[str, list[Placed]] = {}
        for number, piece in pieces:
            by_key.setdefault(self._key(piece.key), []).append((number, piece))
            # As in `Force (+1 de famille) : 4`.
            label = piece.whole.removesuffix(piece.text)
            if self._key(piece.key) in keys_of(self.rules) and any(map(has_figure, ASIDE.findall(label))):
                self.unread.append((number, piece._replace(whole=label.strip(" :"))))
        self._name(by_key, title, line)
        # A sheet's `school` and `abilities` take the compendium's ids, where a post has free text.
        is_read = {"techniques"}.intersection(keys_of(self.rules))
        left_out = {key: by_key.pop(key, []) for key in _LEFT_OUT if key not in is_read}
        if self.rules.name == "l5r":
            self._rank_from_school(by_key, left_out.pop("school"))
        for key, same in by_key.items():
            if key not in keys_of(self.rules):
                self._unknown(same)
            elif key in LISTS and (key != "damage" or self.rules.name == "l5r"):
                self.given += [(key, _entry(number, piece)) for number, piece in same]
            elif key in NUMBERS:
                self._number(key, same)
            elif key != "rules":
                self._single(key, same)
        draft = draft_of(self.rules, self.given, line, expected=keys_of(self.rules), lenient=True, powers=self.powers)
        if isinstance(draft, L5rDraft):
            draft.mentions += mentions
        draft.name_is_guessed = bool(title)
        for kind, same in left_out.items():
            draft.left_out(kind, [piece.text for _, piece in same])
        for number, piece in self.in_part:
            draft.unread(piece.whole, number, reason="first_figure")
        for number, piece in _by_line(self.unread):
            draft.unread(piece.whole, number, always=piece.key in NUMBERS)
        return draft

    def _key(self, key: str) -> str:
        if self.rules.name == "l5r":
            return {"endurance": "stamina", "health": "wound_levels"}.get(key, key)
        return "" if key == "damage" else key

    def _name(self, by_key: dict[str, list[Placed]], title: str, line: int) -> None:
        named = [by_key.pop(key, []) for key in ("first_name", "name")]
        first, last = (same[0][1].text if same else "" for same in named)
        self.unread += [*named[0][1:], *named[1][1:]]
        if name := title or (last if first in last.split() else f"{first} {last}".strip()):
            at = next((same[0][0] for same in named if same), line)
            self.given.append(("name", Entry("name", name, at, "")))

    def _rank_from_school(self, by_key: dict[str, list[Placed]], schools: Sequence[Placed]) -> None:
        """`School/Rank: Hida Bushi 3` gives the rank, if nothing else does."""
        if schools and not any(piece.is_plain_figure for _, piece in by_key.get("rank", ())):
            number, school = schools[0]
            if total := sum(map(int, NAMED_RANK.findall(school.text) or _SCHOOL_RANK.findall(school.text))):
                by_key.setdefault("rank", []).append((number, school._replace(text=str(total))))

    def _unknown(self, same: Sequence[Placed]) -> None:
        """A label that is nearly a Trait's is a slip of the pen, which would leave that Trait at its default."""
        ranks = tuple(key for key in keys_of(self.rules) if key in RANKS)
        for number, piece in same:
            pair = None if piece.key else _UNKNOWN_PAIR.fullmatch(piece.text)
            if pair and words.nearest(pair[1], ranks, 0.8):
                self.reader.fault(words.unknown("key", pair[1].strip(), ranks), Node(None, number), "")
            self.unread.append((number, piece))

    def _number(self, key: str, same: Sequence[Placed]) -> None:
        # A label may also open a sentence, as in `Force : sa fierté`. A plain figure comes before any of those.
        plain = [one for one in same if one[1].is_plain_figure]
        loose = [one for one in same if one[1].colon and FIGURE.match(one[1].text) and one[1].text[0] != "+"]
        if not (plain or loose):
            number, piece = same[0]
            if words.resolve(piece.text, ("none",)) or piece.text.lower() in (*NOTHING, ""):
                same = same[1:]
            elif key in RANKS and WORD.fullmatch(piece.text):
                self.given.append((key, _entry(number, piece)))  # For the reader to say that it is no number.
            self.unread += same
            return
        number, piece = chosen = (plain or loose)[0]
        figure = FIGURE.match(piece.text)
        assert figure
        for other in (one for one in same if one is not chosen and one[1].text != piece.text):
            if key in RANKS and key != "void" and other[1].text.isdecimal() and other[1].text != figure[1]:
                place = words.shown(other[1].label)
                self.reader.fault(say("files.repeated", key=place), Node(None, other[0]), place)
            elif has_figure(other[1].text):
                self.unread.append(other)
        out_of = figure[2] if key in ("health", "reserve") else None
        in_armor = _IN_ARMOR.search(figure[3]) if key in ("armor_tn", "reduction") else None
        text = f"{figure[1]}/{out_of}" if out_of else in_armor[1] if in_armor else figure[1]
        self.given.append((key, _entry(number, piece._replace(text=text))))
        if has_figure(_IN_ARMOR.sub("", figure[3]) if in_armor else figure[3]) or figure[2] not in (out_of, figure[1]):
            self.in_part.append(chosen)

    def _single(self, key: str, same: Sequence[Placed]) -> None:
        number, piece = same[0]
        self.unread += [one for one in same[1:] if one[1].text != piece.text]
        text: str | None = piece.text
        if key == "initiative":
            pool = POOL.search(piece.text)
            text = pool and pool_of(pool)
            self.in_part += [same[0]] if pool and has_figure(POOL.sub("", piece.text, count=1)) else []
        elif key in ("affinity", "deficiency"):
            named = (words.resolve(word, RINGS) for word in WORD.findall(piece.text[:100]))
            text = next(filter(None, named), None)
            self.in_part += same[:1] if text and has_figure(piece.text) else []
        if text:
            self.given.append((key, _entry(number, piece._replace(text=text))))
        else:
            self.unread.append(same[0])


def _by_line(unread: Sequence[Placed]) -> Iterator[Placed]:
    """Honor, Glory and Status on one line make one quotation."""
    for (number, is_other), run in groupby(unread, key=lambda one: (one[0], one[1].key == "other")):
        same = [piece for _, piece in run]
        if is_other:
            same = [same[0]._replace(whole=" ; ".join(piece.whole for piece in same if has_figure(piece.whole)))]
        yield from ((number, piece) for piece in same)


def _entry(line: int, piece: Piece) -> Entry:
    return Entry(piece.label, piece.text, line, words.shown(piece.label))
