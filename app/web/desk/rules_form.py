"""A rule set as a form with a control for each setting. What is sent is checked as a rules file is."""

import re
from typing import NamedTuple

from app.domain.errors import Refusal
from app.rating.rules import Rules
from app.readers.rules.file import rules_from
from app.readers.rules.settings import OFF, SECTIONS, SETTINGS, Setting
from app.readers.rules.titles import CHOICES, TITLES, value_in_words
from app.web.shared import forms

_TIER = re.compile(r"([0-9]{1,9}) *(?:from|under) *([0-9]{1,9})", re.IGNORECASE)
_EXAMPLE_TIERS = {"k_by_peak": "10 from 2400", "k_by_games": "60 under 10, 40 under 30"}


class Control(NamedTuple):
    key: str
    title: str
    hint: str
    options: list[tuple[str, str]]
    """`options` are empty for a box to type in."""


def sections() -> dict[str, list[Control]]:
    return {heading: list(map(_control, settings)) for heading, settings in SECTIONS.items()}


def values_of(rules: Rules) -> dict[str, str]:
    return {"name": rules.name, **{key: _text(setting, rules) for key, setting in SETTINGS.items()}}


def rules_sent() -> Rules:
    name = forms.required(forms.text("name"), "name", "Give the rules a name, such as house.")
    return rules_from({"name": name, **{key: _value(setting) for key, setting in SETTINGS.items()}}, TITLES)


def _control(setting: Setting) -> Control:
    options = [(choice, CHOICES[choice][0].upper() + CHOICES[choice][1:]) for choice in setting.choices]
    if setting.kind == "switch":
        options = [("on", "Yes"), (OFF, "No")]
    example = f"Such as {_EXAMPLE_TIERS[setting.key]}. " if setting.kind == "tiers" else ""
    return Control(setting.key, TITLES[setting.key], example + ("Empty: none." if setting.may_be_off else ""), options)


def _text(setting: Setting, rules: Rules) -> str:
    value = getattr(rules, setting.key)
    if setting.kind == "switch":
        return "on" if value else OFF
    if value is None or value == ():
        return ""
    return value_in_words(setting, rules) if setting.kind == "tiers" else str(value)


def _value(setting: Setting) -> object:
    text = forms.text(setting.key) or ""
    if setting.may_be_off and text.casefold() in ("", "none", OFF):
        return OFF
    if setting.kind != "tiers":
        return text
    tiers = [_TIER.fullmatch(part.strip()) for part in text.strip(",;").replace(";", ",").split(",")]
    if not all(tiers):
        raise Refusal(
            "Write “{titles}” as in {example_tiers}.",
            setting.key,
            code="tiers-unreadable",
            titles=TITLES[setting.key],
            example_tiers=_EXAMPLE_TIERS[setting.key],
        )
    return [{"k": tier[1], setting.bound_key: tier[2]} for tier in tiers if tier]
