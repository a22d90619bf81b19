"""A rule set as a commented file to edit."""

import json
import textwrap

from app.rating.rules import DEFAULT_PRESET, PRESETS, Rules
from app.readers.rules.settings import OFF, SECTIONS

_HEAD = f"""\
# Rating rules for clubledger. Edit this file, then:
#     clubledger rules try FILE     to see what it would have done with your games
#     clubledger rules set FILE     to adopt it
# A line that begins with # is a comment. Any key may be left out.

# The preset that supplies the keys left out: {", ".join(PRESETS)}."""


def rules_as_toml(rules: Rules) -> str:
    base = rules.name.removeprefix("adapted ")
    lines = [
        _HEAD,
        f'base = "{base if base in PRESETS else DEFAULT_PRESET}"',
        "",
        '# Fills the gap in "the ... rules" on lists and in the log.',
        f"name = {json.dumps(rules.name, ensure_ascii=False)}",
    ]
    for heading, settings in SECTIONS.items():
        lines += ["", "", f"# ---- {heading} ----"]
        for setting in settings:
            meaning = setting.meaning + (f' May be "{OFF}".' if setting.may_be_off else "")
            lines += ["", *textwrap.wrap(meaning, 100, initial_indent="# ", subsequent_indent="# ")]
            lines.append(f"{setting.key} = {setting.text(rules)}")
    return "\n".join(lines) + "\n"
