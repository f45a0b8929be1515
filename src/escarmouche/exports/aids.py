"""A rule set on one page, as this table plays it."""

from msgspec import Struct

from escarmouche.engine.ruleset import Ruleset
from escarmouche.exports.pages import page
from escarmouche.text.catalogue import Translator, language_tag


def rules_aid(rules: Ruleset, options: Struct, language: str) -> str:
    t = Translator(language_tag(language, rules.name))

    def in_force(name: str) -> str:
        key, value = f"{rules.name}.option.{name}", getattr(options, name)
        word = (
            t("exports.aid.no_limit") if value is None else t.term("common.bool" if type(value) is bool else key, value)
        )
        return t(f"{key}.label") + t("common.colon") + word

    title = t("exports.aid.title", rules=rules.name)
    return page("aid", t, title, sections=rules.handouts.aid, in_force=in_force, rules=rules.name)
