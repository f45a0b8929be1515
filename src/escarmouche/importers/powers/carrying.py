"""Turning what a draft mentions into the keys of a sheet. What the compendium lacks is quoted in a warning."""

import re
from typing import Any

from escarmouche.engine.schema import MAX_ITEMS, MAX_NAME_LENGTH
from escarmouche.importers.common.figures import items
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention, title_of, weapon_called
from escarmouche.importers.powers import lists, schools, values
from escarmouche.importers.powers.names import Named, composed, kind_of, named_by
from escarmouche.reader import words
from escarmouche.reader.nodes import Node, plain
from escarmouche.rulesets.l5r.model.equipment import TAGS
from escarmouche.rulesets.l5r.model.powers import NAMES, RINGS, compendium, leaning, techniques
from escarmouche.text.skills import OTHER_SKILLS

_WARNED_AS = {"kata": "techniques", "tattoos": "techniques", "honor": "abilities", "fear": "abilities"}
_FEARLESS = re.compile(r"(?:immun\w+|insensible) (?:to|à|contre) (?:la )?(?:fear|peur)", re.I)
_PROVISO = re.compile(
    r"\b(?:unless|except|only|partial|superior|greater|lesser|sauf|excepté|hormis|seulement|uniquement"
    r"|partiel(?:le)?|(?:sup[ée]ri|maj|min)eure?)\b",
    re.I,
)
_TECHNIQUE_ID = re.compile(r"(\w+)_(\d)")


def carry(draft: L5rDraft) -> None:
    """Fills `draft.powers`."""
    draft.mentions = [mention._replace(text=composed(mention.text)) for mention in draft.mentions]
    carrier = _Carrier(draft)
    carrier.schools()
    for mention in (mention for mention in draft.mentions if mention.kind != "school"):
        carrier.read(mention)
    carrier.finish()


def entry_called(name: str, kind: str) -> str | None:
    """The entry that a program's item is, if it can be carried as it is."""
    found = _found(name, kind, None)
    return found[0] if found and (found[1].value or not _needs_a_value(found[0]) or found[0] == "prodigy") else None


def is_all_powers(text: str) -> bool:
    """Whether a line under no heading lists a creature's powers, and nothing else."""
    found = [_found(item, "abilities", None) for _, item in lists.listed_in(text, "abilities")]
    return bool(found) and all(one and (kind_of(one[0]) == "power" or one[0] == "magic_resistance") for one in found)


def _found(item: str, kind: str, school: str | None) -> tuple[str, values.Value] | None:
    if item in NAMES["ability"] and kind != "spells":
        return item, values.Value()
    named = named_by(item)
    id = _chosen(named, kind, school) if named else None
    if not (named and id):
        return None
    # A creature's `Rapide 2` is Swift, where a samurai's `Rapide` is Quick.
    if id == "quick" and kind == "abilities" and re.match(r" ?\(?\d\)?(?! ?\w)", named.rest):
        id = "swift"
    value = values.value_of(id, named.rest)
    return (id, value) if value else None


def _chosen(named: Named, kind: str, school: str | None) -> str | None:
    def fits(id: str) -> bool:
        own = kind_of(id)
        if own == "tattoo":
            return kind == "tattoos" or named.says_tattoo or (school == "togashi_monk" and kind != "perks")
        return kind != "tattoos" and (own == "spell" if kind == "spells" else own != "spell" or kind == "abilities")

    def is_unlikely(id: str) -> bool:
        is_taught = kind == "techniques" and (school is None or id.startswith(school))
        return (kind_of(id) == "technique") != is_taught

    return min(filter(fits, named.ids), key=is_unlikely, default=None)


def _tag_in(item: str) -> str | None:
    return "fearless" if _FEARLESS.fullmatch(item) else words.resolve(item, ("tainted", "creature", "fearless"))


def _needs_a_value(id: str) -> bool:
    return id in compendium() and compendium()[id].takes in ("ring", "trait", "skills")


def _given(draft: L5rDraft, key: str) -> Any:
    value = draft.data.get(key)
    return plain(value) if isinstance(value, Node) else value


class _Carrier:
    def __init__(self, draft: L5rDraft) -> None:
        self.draft = draft
        self.keys = draft.powers
        self.school: str | None = None
        self.taught: list[str] = []
        self.abilities: dict[str, Any] = {}

    def schools(self) -> None:
        """The first that the compendium has is the sheet's. Another gives its techniques as abilities."""
        found: list[schools.Schooling] = []
        for mention in (mention for mention in self.draft.mentions if mention.kind == "school"):
            own = schools.schools_in(mention.text)
            found += own
            if len(re.findall(r"\d+", mention.text)) > sum(one.rank is not None for one in own) and any(
                one.school for one in own
            ):
                self.draft.unread(mention.whole or mention.text, mention.line, reason="in_part")
        if total := sum(one.rank or 0 for one in {one.school or one.text: one for one in found}.values()):
            self.keys.setdefault("rank", total)
        rank = int(words.number(str(_given(self.draft, "rank"))) or self.keys.get("rank", 1))
        for one in found:
            if one.school is None:
                self.draft.left_out("school", [title_of(one.text)])
            elif self.school is None:
                self.school = self.keys["school"] = one.school
                level = int(words.number(str(_given(self.draft, "school_rank"))) or one.rank or rank)
                self.keys |= {"school_rank": level} if level != rank else {}
                self.keys |= {"affinity": one.ring} if one.ring and one.school.endswith("shugenja") else {}
                self.taught = techniques(one.school, min(level, MAX_ITEMS))
            elif one.school != self.school:
                self.abilities |= dict.fromkeys(techniques(one.school, one.rank or 1))

    def read(self, mention: Mention) -> None:
        kind, text = mention.kind, mention.text
        if words.resolve(text, ("none",)):
            return
        if kind == "leaning":
            rings = zip(("affinity", "deficiency"), (words.resolve(one, RINGS) for one in items(text)), strict=False)
            self.keys |= {key: ring for key, ring in rings if ring}
            return
        if kind in lists.FIGURE_LABELS:
            kind, text = "abilities", f"{kind} {text}"
        for own, item in [(kind, text)] if mention.is_one else lists.listed_in(text, kind):
            if own == "tags":
                tags = [words.resolve(tag, TAGS) or tag[:MAX_NAME_LENGTH] for tag in items(item)]
                self.keys["tags"] = list(dict.fromkeys((*self.keys.get("tags", ()), *tags)))[: MAX_ITEMS - 2]
            elif own in ("school", "leaning"):
                self.draft.unread(item, mention.line, always=True)
            elif own == "off_hand":
                self.keys["off_hand"] = weapon_called(item) or item[:MAX_NAME_LENGTH]
            elif words.resolve(item, ("none",)) or self._item(own, item, mention):
                continue
            elif mention.kind in lists.FIGURE_LABELS and item.startswith(mention.kind):
                self.draft.unread(mention.whole or item, mention.line, always=True)
            elif not mention.quiet:
                self.draft.left_out(_WARNED_AS.get(own, own), [title_of(item) if mention.is_one else item])

    def finish(self) -> None:
        for id in self.taught:
            self.abilities.pop(id, None)
        listed = [id if value is None else {id: value} for id, value in self.abilities.items()]
        self.keys |= {"abilities": listed[:MAX_ITEMS]} if listed else {}
        lean = leaning(self.school or "").affinity or self.keys.get("affinity") or self.draft.data.get("affinity")
        if self.draft.with_powers and lean:
            self.draft.forget("affinity")
        elif self.draft.with_powers and self.school in ("isawa_shugenja", "chuda_shugenja"):
            self.draft.forget("affinity")
            self.draft.warn("affinity")

    def _item(self, kind: str, item: str, mention: Mention) -> bool:
        """Whether it was read."""
        jade, rest = values.against_jade(item)
        if jade is not None and (named := named_by(item)) and named.ids[0] in ("reduction", "jade_reduction"):
            self.abilities["jade_reduction"], item = jade, rest
            if not re.search(r"\d", rest):
                return True
        if kind == "abilities" and (tag := _tag_in(item)):
            self.read(Mention("tags", tag))
            return True
        if not (found := _found(item, kind, self.school)):
            return False
        id, (value, unused, doubt) = found
        if id == "reduction" and (unused or "reduction" in self.draft.data or not re.fullmatch(r"\D+\d+\W*", item)):
            return False
        if self._is_still_to_learn(id) and not mention.is_one:
            self.draft.left_out("later_techniques", [item])
            return True
        value = self._school_skills(value) if id == "prodigy" else value
        if _needs_a_value(id) and not value:
            self.draft.warn(f"needs_{compendium()[id].takes}", text=item, id=id)
            return True
        self._keep(id, value)
        if unused and self.draft.with_powers:
            self.draft.unread(mention.whole or item, mention.line, reason="entry")
        elif unused:
            self.draft.unread(mention.whole or item, mention.line)
        elif self.draft.with_powers and kind_of(id) == "power" and _PROVISO.search(item):
            self.draft.unread(item, mention.line, reason="proviso", always=True)
        if doubt and not mention.is_one and self.draft.with_powers:
            figures = compendium()[id].values | (value if isinstance(value, dict) else {"value": value or 1})
            self.draft.warn(doubt, text=item, **figures)
        return True

    def _keep(self, id: str, value: Any) -> None:
        if id in ("fear", "honor", "reduction"):
            self.keys |= {id: value} if value and id not in self.keys else {}
        elif kind_of(id) == "spell":
            self.keys["spells"] = list(dict.fromkeys((*self.keys.get("spells", ()), id)))
        elif _needs_a_value(id):
            known = self.abilities.get(id) or []
            both = [*([known] if isinstance(known, str) else known), *([value] if isinstance(value, str) else value)]
            both = list(dict.fromkeys(map(self._as_on_the_sheet, both)))[:MAX_ITEMS]
            self.abilities[id] = both[0] if len(both) == 1 and id != "prodigy" else both
        elif isinstance(value, int) and isinstance(self.abilities.get(id), int):
            self.abilities[id] = max(value, self.abilities[id])
        elif id == "jade_reduction" and value == 0:  # For any other entry, 0 means that it is not had.
            self.abilities[id] = 0
        elif value != 0:
            self.abilities[id] = value or self.abilities.get(id)

    def _is_still_to_learn(self, id: str) -> bool:
        """People copy out all five techniques of their school."""
        technique = _TECHNIQUE_ID.fullmatch(id)
        return bool(technique and technique[1] == self.school and id not in self.taught)

    def _school_skills(self, listed: list[str] | None) -> list[str]:
        if listed or self.draft.school_skills:
            return listed or self.draft.school_skills
        if (usual := schools.skills_taught(self.school)) and self.draft.with_powers:
            self.draft.warn("school_skills")
        return usual

    def _as_on_the_sheet(self, skill: str) -> str:
        """A sheet keeps a skill outside combat in the language that it was typed in."""
        meant = OTHER_SKILLS.get(words.squash(skill))
        own = (
            one for one in self.draft.data.get("skills", ()) if meant and OTHER_SKILLS.get(words.squash(one)) == meant
        )
        return words.folded(next(own, skill))
