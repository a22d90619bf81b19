"""A rule set from a preset's name or a TOML file."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.names import checked_name, text_key, tidy
from app.domain.remedies import Action, Do, Field, Fill
from app.rating.rules import DEFAULT_PRESET, PRESETS, KTier, Rules
from app.readers.faults import file_fault, quoted
from app.readers.rules.settings import K_VALUES, OFF, SECTIONS, SETTINGS, Setting
from app.readers.source.file import reading
from app.readers.source.text import encoding_of

MAX_RULES_BYTES = 100_000
_PRESET_NAMES = ", ".join(PRESETS)
_SEE_EXAMPLE = Message(
    "{show} writes a file to start from.", show=Do(Action.SHOW_RULES, DEFAULT_PRESET, Fill(Field.FORMAT, "toml"))
)

# A pair in which the first, if it is larger, leaves the second without sense.
_AT_MOST = (
    ("floor", "newcomer_rating", "every newcomer would start under the floor"),
    ("floor", "first_ceiling", "nobody could get a first rating"),
    ("lowest_rating", "newcomer_rating", "every newcomer would start under the lowest rating"),
    ("lowest_rating", "first_ceiling", "no first rating could keep to both"),
    ("standard_k", "k_times_games_limit", "K would be cut in a month of one game"),
)

# A key, the values of it that leave some other keys unused, and those keys.
_SWITCHED_OFF_BY: tuple[tuple[str, Callable[[object], bool], tuple[str, ...]], ...] = (
    (
        "k_formula",
        lambda value: value == "uscf",
        ("k_by_peak", "junior_k", "junior_age", "junior_until_rating", "k_by_games", "standard_k"),
    ),
    ("newcomer_rating", lambda value: value is not None, tuple(each.key for each in SECTIONS["A first rating"])),
    ("junior_k", lambda value: value is None, ("junior_age", "junior_until_rating")),
    ("difference_limit", lambda value: value is None, ("unlimited_from",)),
    ("mismatch_gap", lambda value: value is None, ("mismatch_above",)),
)


def read_rules(preset_or_path: str) -> Rules:
    if preset := PRESETS.get(preset_or_path.strip().casefold()):
        return preset
    path, name = Path(preset_or_path), tidy(Path(preset_or_path).name or preset_or_path)
    with reading(name):
        if not path.is_file():
            raise Refusal(
                "{preset_or_path} is neither a preset nor a file.{nearest} The presets are {preset_names}.",
                code="no-such-rules",
                preset_or_path=quoted(preset_or_path),
                nearest=_nearest(preset_or_path, PRESETS),
                preset_names=_PRESET_NAMES,
            )
    return read_rules_file(path, name)


def read_rules_file(path: Path, name: str) -> Rules:
    """`name` is what messages call it."""
    with reading(name), path.open("rb") as stream:
        content = stream.read(MAX_RULES_BYTES + 1)
    settings = _parsed(name, _decoded(name, content))
    try:
        return rules_from(settings)
    except Refusal as refusal:
        raise file_fault(name, None, refusal.message) from refusal


def _decoded(name: str, content: bytes) -> str:
    if len(content) > MAX_RULES_BYTES:
        raise file_fault(
            name,
            None,
            "A rules file holds at most {most:,} bytes. {example}",
            code="rules-file-too-large",
            most=MAX_RULES_BYTES,
            example=_SEE_EXAMPLE,
        )
    try:
        return content.decode(encoding_of(content) or "utf-8").lstrip("\ufeff")
    except UnicodeError as error:
        raise file_fault(
            name, None, "This is not plain text. Save it as text, in UTF-8.", code="not-plain-text"
        ) from error


def _parsed(name: str, text: str) -> dict[str, Any]:
    # Text pasted from a web page or an email brings no-break spaces, which look like any other.
    lines = text.replace("\u00a0", " ").splitlines()
    try:
        settings = tomllib.loads("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        found = re.search(r" \(at line (\d+), column \d+\)$", str(error))
        if not found:
            raise file_fault(
                name,
                None,
                "A bracket, quote or number cannot be read. {example}",
                code="rules-file-unreadable",
                example=_SEE_EXAMPLE,
            ) from error
        line = int(found[1])
        hint = 'Write key = value, with words in straight quotes (floor = "off") and numbers in digits (floor = 1200).'
        if "overwrite" in str(error):
            hint = "The key is given twice. Keep one."
        raise file_fault(
            name,
            line,
            "{lines} cannot be read. {hint}",
            code="rules-line-unreadable",
            lines=quoted(lines[line - 1]),
            hint=hint,
        ) from error
    if not settings:
        raise file_fault(
            name, None, "The file holds no settings. {example}", code="rules-file-empty", example=_SEE_EXAMPLE
        )
    return settings


def rules_from(settings: Mapping[str, Any], titles: Mapping[str, str] | None = None) -> Rules:
    """Messages call a setting by its key, or by its title where these are given."""
    called = {key: f"“{titles[key]}”" if titles else key for key in SETTINGS}
    known = ["base", "name", *SETTINGS]
    for key, value in settings.items():
        if key not in known:
            if isinstance(value, dict):
                raise Refusal(
                    "A rules file has no sections. Remove the line [{key}].",
                    code="rules-file-has-sections",
                    key=tidy(key)[:60],
                )
            raise Refusal(
                "There is no key called {key}.{nearest} {example}",
                code="no-such-setting",
                key=quoted(key),
                nearest=_nearest(key, known),
                example=_SEE_EXAMPLE,
            )
    base = PRESETS.get(_word(settings.get("base", DEFAULT_PRESET)))
    if base is None:
        raise Refusal(
            "base cannot be {settings}. Give one of {preset_names}.",
            code="no-such-base",
            settings=_as_given(settings["base"]),
            preset_names=_PRESET_NAMES,
        )
    rules = replace(
        base, **{key: _value(SETTINGS[key], settings[key], called[key]) for key in settings if key in SETTINGS}
    )
    for larger, smaller, consequence in _AT_MOST:
        first, second = getattr(rules, larger), getattr(rules, smaller)
        if first is not None and second is not None and first > second:
            raise Refusal(
                "{larger} is {first} but {smaller} is {second}, so {consequence}. Change one of them.",
                larger,
                smaller,
                code="settings-conflict",
                larger=called[larger],
                first=first,
                smaller=called[smaller],
                second=second,
                consequence=consequence,
            )
    _refuse_unused(rules, called)

    name = settings.get("name", base.name)
    if not isinstance(name, str):
        raise Refusal(
            'name cannot be {name}. Give words in quotes, such as name = "2026 house".',
            code="bad-rules-name",
            name=_as_given(name),
        )
    rules = replace(rules, name=checked_name(name, "name of the rules"))
    # A preset's name on the noticeboard has to mean the preset.
    return rules if PRESETS.get(rules.name, rules) == rules else replace(rules, name=f"adapted {rules.name}")


def _refuse_unused(rules: Rules, called: Mapping[str, str]) -> None:
    """A value that a preset has is let through, because a written file gives every key."""
    for switch, leaves_unused, keys in _SWITCHED_OFF_BY:
        for key in keys if leaves_unused(getattr(rules, switch)) else ():
            if getattr(rules, key) not in [getattr(preset, key) for preset in PRESETS.values()]:
                raise Refusal(
                    "{setting} would have no effect, because {switch} is {value}. Remove {setting}, or give "
                    "another {switch}.",
                    key,
                    switch,
                    code="setting-without-effect",
                    setting=called[key],
                    switch=called[switch],
                    value=SETTINGS[switch].text(rules),
                )


def _value(setting: Setting, value: object, called: str) -> Any:
    is_off = value is False or _word(value) in (OFF, "false")
    if setting.kind == "switch":
        if is_off or value is True or _word(value) in ("on", "true"):
            return not is_off
        allowed = "true or false"
    elif setting.may_be_off and is_off:
        return () if setting.kind == "tiers" else None
    elif setting.kind == "choice":
        if _word(value) in setting.choices:
            return _word(value)
        allowed = " or ".join(f'"{choice}"' for choice in setting.choices)
    elif setting.kind == "number":
        if (number := _within(value, setting.numbers)) is not None:
            return number
        allowed = f"a whole number {_span(setting.numbers)}"
    else:
        if (tiers := _tiers(setting, value)) is not None:
            return tiers
        allowed = (
            f"a list such as [{{ {setting.bound_key} = N, k = K }}], with each N different and "
            f"{_span(setting.numbers)}, and each K {_span(K_VALUES)}"
        )
    or_off = f', or "{OFF}"' if setting.may_be_off else ""
    raise Refusal(
        "{called} cannot be {value}. Give {allowed}{or_off}.",
        setting.key,
        code="bad-setting-value",
        called=called,
        value=_as_given(value),
        allowed=allowed,
        or_off=or_off,
    )


def _tiers(setting: Setting, value: object) -> tuple[KTier, ...] | None:
    if not isinstance(value, list):
        return None
    keys, k_of_bound = (setting.bound_key, "k"), {}
    for tier in value:
        if not isinstance(tier, dict):
            return None
        if unknown := [key for key in tier if key not in keys]:
            raise Refusal(
                "{key} has no key called {unknown}. Use {keys}.",
                code="no-such-tier-key",
                key=setting.key,
                unknown=quoted(unknown[0]),
                keys=" and ".join(keys),
            )
        bound, k = _within(tier.get(setting.bound_key), setting.numbers), _within(tier.get("k"), K_VALUES)
        if bound is None or k is None or bound in k_of_bound:
            return None
        k_of_bound[bound] = k
    return tuple(KTier(*tier) for tier in sorted(k_of_bound.items()))


def _word(value: object) -> str:
    return text_key(str(value)) if type(value) is str or (type(value) is int and abs(value) < 10**9) else ""


def _within(value: object, numbers: range) -> int | None:
    word = _word(value)
    return int(word) if re.fullmatch("[0-9]{1,9}", word) and int(word) in numbers else None


def _span(numbers: range) -> str:
    return f"from {numbers[0]} to {numbers[-1]}"


def _as_given(value: object) -> str:
    if isinstance(value, list | dict):
        return "what the file gives"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and not _word(value):
        return "so large"
    return quoted(value) if isinstance(value, str) else str(value)


def _nearest(word: str, known: Iterable[str]) -> str:
    word, names = word[:60].casefold(), list(known)
    near = get_close_matches(word, names, 1) or [name for name in names if word in re.split("[_-]", name)]
    return f" Nearest: {', '.join(near)}." if near else ""
