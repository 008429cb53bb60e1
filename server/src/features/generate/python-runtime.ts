// What every Python module holds. A property test keeps it equal to `prompt/`.

export const TYPES = `class Rendered(TypedDict):
    system: str
    context: str
    tools: list[dict[str, Any]]


class PromptError(ValueError):
    """The prompt cannot be rendered with this scope and these values."""


_Values = dict[str, str | list[str] | None]


class _Var(NamedTuple):
    name: str
    # What is sent where the scope does not have the variable.
    typed: str | None = None
    indent: str = ""


class _Filled(NamedTuple):
    pieces: Sequence[str | _Var]


class _When(NamedTuple):
    variable: str
    any_of: list[str]
    wanted: bool


class _Entry(NamedTuple):
    name: str
    file: int = 0
    scope: str = ""
    when: Sequence[_When] = ()
    order: float | None = None
    complete: bool = False
    text: Sequence[str | _Var] | None = None
    schema: dict[str, Any] | None = None
    listed: dict[str, Any] | None = None


class _Setting(NamedTuple):
    chain: list[str]
    defaults: _Values
    allowed: dict[str, list[str]]`;

/** What JavaScript trims, which is not quite what Python strips. */
const BLANKS =
  '"\\t\\n\\v\\f\\r \\xa0\\u1680\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))';

export const RUNTIME = String.raw`_BLANKS = ${BLANKS}


def _render(scope: str, tools: Sequence[Mapping[str, Any]], given: dict[str, Value | None]) -> Rendered:
    if scope not in _SCOPES:
        raise PromptError(f"The prompt has no scope {scope!r}.")
    chain, defaults, allowed = _SCOPES[scope]
    values = dict(defaults)
    for name, value in given.items():
        if isinstance(value, Sequence) and not isinstance(value, str):
            values[name] = [_text(item) for item in value]
        elif value is not None:
            values[name] = _text(value)
    for name, choices in allowed.items():
        for member in _members(values[name]):
            if member not in choices:
                raise PromptError(f"{name} cannot be {member!r}.")
    late = [name for name in _BUILT_INS if name not in values]
    values |= {name: _BUILT_INS[name]([]) for name in late}
    winners = [_TOOLS[first] for first, *_ in _rank(_TOOLS, chain, values)]
    sent = _tools({each.name: each.schema for each in winners}, values, tools)
    listed = _tools({each.name: each.listed or each.schema for each in winners}, values, tools)
    values |= {name: _BUILT_INS[name](listed) for name in late}
    system = _texts(_SECTIONS, chain, values)
    context = _texts(_CONTEXTS, chain, values)
    if _CONTEXT_HEADER and context:
        context.insert(0, _CONTEXT_HEADER)
    return {"system": "\n\n".join(system), "context": "\n\n".join(context), "tools": sent}


def _text(value: Scalar) -> str:
    """As JavaScript writes it, where 0.0 is 0."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, float):
        return str(value)
    if not value or 1e-6 <= abs(value) < 1e21:
        return format(decimal.Decimal(str(value or 0)).normalize(), "f")
    return re.sub("e([+-])0*", r"e\1", json.dumps(value))


def _members(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _holds(when: _When, values: _Values) -> bool:
    value = values.get(when.variable)
    if when.any_of:
        return when.wanted == any(member in when.any_of for member in _members(value))
    return when.wanted == bool(value.lower() not in ("", "false", "0") if isinstance(value, str) else value)


def _rank(entries: list[_Entry], chain: list[str], values: _Values) -> list[list[int]]:
    """The entries that hold, by name: the nearest scope first, and then the including file."""
    standing = [
        (chain.index(entry.scope), -index)
        for index, entry in enumerate(entries)
        if entry.scope in chain and all(_holds(when, values) for when in entry.when)
    ]
    by_name: dict[str, list[int]] = {}
    for _, index in sorted(standing):
        by_name.setdefault(entries[-index].name, []).append(-index)
    for indexes in by_name.values():
        winner, *others = (entries[index] for index in indexes)
        rivals = [e for e in others if e.scope == winner.scope and e.file not in _INCLUDES[winner.file]]
        if rivals and (winner.text is not None or (winner.schema and rivals[0].schema)):
            raise PromptError(f"{winner.name} is defined twice.")
    return list(by_name.values())


def _texts(entries: list[_Entry], chain: list[str], values: _Values) -> list[str]:
    placed: list[tuple[float, int, _Entry]] = []
    for rivals in _rank(entries, chain, values):
        # A section without an order takes the place of the one that it overrides.
        anchor = next((index for index in rivals if entries[index].order is not None), rivals[-1])
        placed.append((entries[anchor].order or 0, anchor, entries[rivals[0]]))
    complete = [each for each in placed if each[2].complete]
    if len(complete) > 1:
        raise PromptError("Two sections are complete.")
    texts = (_fill(entry.text or (), values) for _, _, entry in sorted(complete or placed))
    return [text for text in texts if text.strip(_BLANKS)]


def _name(tool: Mapping[str, Any]) -> str:
    return str(tool.get("name", tool.get("type")))


def _tools(
    own: dict[str, dict[str, Any] | None], values: _Values, given: Sequence[Mapping[str, Any]]
) -> list[dict[str, Any]]:
    callers = {_name(tool): dict(tool) for tool in given}
    order = [*_TOOL_ORDER, "<unlisted-tools>"]

    def place(name: str) -> tuple[int, bytes]:
        listed = order.index(name if name in order else "<unlisted-tools>")
        return listed, name.encode("utf-16-be", "surrogatepass")

    names = sorted((name for name in {*own, *callers} if own.get(name, True)), key=place)
    return [callers.get(name) or _resolve(own[name], values) for name in names]


def _resolve(node: object, values: _Values) -> Any:
    if isinstance(node, _Filled):
        return _fill(node.pieces, values)
    if isinstance(node, list):
        return [_resolve(item, values) for item in cast("Sequence[object]", node)]
    if isinstance(node, dict):
        return {key: _resolve(item, values) for key, item in cast("Mapping[str, object]", node).items()}
    return node


def _fill(pieces: Sequence[str | _Var], values: _Values) -> str:
    texts: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
        elif (value := values.get(piece.name, piece.typed)) is None:
            raise PromptError(f"{piece.name} has no value.")
        elif isinstance(value, str):
            texts.append(value)
        else:
            new_line = "\n" + piece.indent
            texts.append(new_line.join("- " + re.sub("\n(?=[^\r\n])", new_line + "  ", item) for item in value))
    return "".join(texts)`;

/** For the variables that list the tools. */
export const TOOL_LISTS = String.raw`def _one_line(tool: dict[str, Any]) -> str:
    lines = re.split("[\r\n]", str(tool.get("description", "")))
    if len(lines) == 1:
        return lines[0]
    return " ".join(filter(None, (line.strip(_BLANKS) for line in lines)))


def _xml(tool: dict[str, Any]) -> str:
    def element(tag: str, text: str) -> str:
        return f"<{tag}>" + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + f"</{tag}>"

    parameters = element("parameters", _json(tool.get("parameters", {}), ""))
    return f"<tool>{element('name', _name(tool))}{element('description', _one_line(tool))}{parameters}</tool>"


def _json(node: object, margin: str) -> str:
    """As JavaScript writes it. Without a margin, on one line."""
    inner = margin and margin + "  "
    if isinstance(node, float):
        return _text(node)
    if isinstance(node, list):
        ends, items = "[]", [_json(item, inner) for item in cast("Sequence[object]", node)]
    elif isinstance(node, dict):
        pairs = cast("Mapping[str, object]", node).items()
        colon = ": " if margin else ":"
        ends, items = "{}", [_json(key, "") + colon + _json(item, inner) for key, item in pairs]
    else:
        return json.dumps(node, ensure_ascii=False)
    return ends[0] + ",".join(inner + item for item in items) + (margin if items else "") + ends[1]`;
