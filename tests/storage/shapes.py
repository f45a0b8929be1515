"""Describing msgspec types by what they store. No class or module is named, so code can move freely."""

import msgspec
from msgspec import inspect as types

RECORDS = (types.StructType, types.NamedTupleType, types.DataclassType, types.TypedDictType)
BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")


def shape(roots):
    """One line for each field, under its path. A type that was met before is known by its first path."""
    lines, first_paths = [], {}

    def describe(kind, path):
        bounds = [f"{name}={value}" for name in BOUNDS if (value := getattr(kind, name, None)) is not None]
        return bare(kind, path) + (f"({', '.join(bounds)})" if bounds else "")

    def bare(kind, path):
        match kind:
            case types.Metadata():
                return describe(kind.type, path)
            case types.UnionType():
                members = sorted(kind.types, key=lambda one: str(getattr(one, "tag", "")))
                return " | ".join(sorted(describe(one, path) for one in members))
            case types.LiteralType():
                return " | ".join(sorted(map(as_json, kind.values)))
            case types.EnumType():
                return " | ".join(sorted(as_json(member.value) for member in kind.cls))
            case types.CollectionType():
                return f"[{describe(kind.item_type, f'{path}[]')}]"
            case types.TupleType():
                return f"[{', '.join(describe(one, f'{path}[{at}]') for at, one in enumerate(kind.item_types))}]"
            case types.DictType():
                return f"{{{describe(kind.key_type, path)}: {describe(kind.value_type, f'{path}.*')}}}"
        return record(kind, path) if isinstance(kind, RECORDS) else type(kind).__name__.removesuffix("Type").lower()

    def record(kind, path):
        if kind.cls not in first_paths:
            path = first_paths[kind.cls] = f"{path}({kind.tag_field}={kind.tag})" if getattr(kind, "tag", 0) else path
            by_position = isinstance(kind, types.NamedTupleType) or getattr(kind, "array_like", False)
            if by_position:
                fields = [(f"[{at}:{one.encode_name}]", one) for at, one in enumerate(kind.fields)]
            else:
                fields = sorted((f".{one.encode_name}", one) for one in kind.fields)
            for name, field in fields:
                lines.append(f"{path}{name}: {describe(field.type, path + name)}{default_of(field)}")
        return f"<{first_paths[kind.cls]}>"

    for path, root in roots.items():
        for one in sorted(map(types.type_info, root), key=lambda one: one.tag) if isinstance(root, list) else [root]:
            found = describe(one if isinstance(root, list) else types.type_info(one), path)
            lines.append(f"{path}: {found}")
    return sorted(lines)


def default_of(field):
    """A field that is left out of a row means its default, so that is part of the format."""
    if field.required:
        return ""
    if field.default_factory is not msgspec.NODEFAULT:
        value = field.default_factory()
        return f" = {as_json(value)}" if value == field.default_factory() else " = random"
    return " = unset" if field.default in (msgspec.NODEFAULT, msgspec.UNSET) else f" = {as_json(field.default)}"


def as_json(value):
    return msgspec.json.encode(value, order="sorted").decode()


def places(roots):
    """Each group of words between which a reader of these types must choose: keys, tags, or terms."""
    found, seen = set(), set()

    def visit(kind):
        if isinstance(kind, types.Metadata) and "terms" in (kind.extra or {}):
            found.add(tuple(kind.extra["terms"]))
        elif isinstance(kind, types.LiteralType):
            found.add(tuple(value for value in kind.values if isinstance(value, str)))
        elif isinstance(kind, types.UnionType):
            found.add(tuple(one.tag for one in kind.types if getattr(one, "tag", None)))
        elif isinstance(kind, RECORDS) and kind.cls not in seen:
            seen.add(kind.cls)
            found.add(tuple(field.encode_name for field in kind.fields))
            for field in kind.fields:
                visit(field.type)
        single = (getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type"))
        for inner in filter(None, (*single, *getattr(kind, "types", ()), *getattr(kind, "item_types", ()))):
            visit(inner)

    for root in roots:
        visit(types.type_info(root))
    return sorted(found - {()})
