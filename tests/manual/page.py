"""Finds the commands, files, options and links in a page of the manual. docs/testing.md has the notes that it obeys."""
import re
import shutil
from dataclasses import dataclass, field

BLOCK = re.compile(
    r"(?P<notes>(?:^<!--.*-->\n+)*)"
    r"(?:^```(?P<language>\w*)\n(?P<fenced>(?:.*\n)*?)```$|(?:(?<=\n\n)|(?<=-->\n))(?P<indented>(?:^    .*\n\n?)+))"
    r"|`(?P<inline>[^`]+)`",
    re.MULTILINE,
)
PROGRAM = re.compile(r"(?:\w+=\S* +)*(?P<program>[\w./~-]+)(?: +[^= ]|$)")
OUR_PROGRAM = re.compile(r"zoneplate(-studio)?$|(\.|\.ci|build|packaging|scripts)/")
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
PLACEHOLDER = re.compile(r"[\[…]|\.\.\.|(?<= )[A-Z]+(?= |$)")


@dataclass
class Command:
    text: str
    notes: list  # Pairs of a kind and its text.
    output: list = field(default_factory=list)  # Lines that it must print.


@dataclass
class File:
    name: str
    text: str


def is_command(line):
    found = PROGRAM.match(line)
    return bool(found and (OUR_PROGRAM.match(found["program"]) or shutil.which(found["program"])))


def commands_in(text, language, notes):
    commands = []
    for line in re.sub(r" *\\\n *", " ", text).splitlines():
        line = re.sub(r"(^| +)# .*", "", line.strip())
        if language == "console" and line and not line.startswith("$ "):
            commands[-1].output.append(line)
        elif line and (language in ("sh", "console") or (not language and is_command(line))):
            commands.append(Command(line.removeprefix("$ "), notes))
    return [command for command in commands if not PLACEHOLDER.search(command.text)]


def steps_in(page):
    """The files and the commands, in order."""
    for block in BLOCK.finditer(page):
        if block["inline"]:
            # In a sentence, only a whole command counts: one with an output, or one that takes no file.
            text = block["inline"].replace("\n", " ")
            if re.match(r"zoneplate (.* -o |devices|displays|--help|--version)", text):
                yield from commands_in(text, "sh", [])
            continue
        notes = re.findall(r"<!-- ([a-z ]+?)(?:: (.*))? -->", block["notes"])
        text = block["fenced"] or re.sub(r"(?m)^    ", "", block["indented"]).rstrip() + "\n"
        yield from (Command(value, []) for kind, value in notes if kind == "given")
        names = [value for kind, value in notes if kind == "file"]
        yield from [File(names[0], text)] if names else commands_in(text, block["language"], notes)


def options_in(page):
    """The options of Zoneplate's own programs that it names."""
    spans = re.findall(r"`(--[^`]+)`", page) + re.findall(r"zoneplate(?:-studio)? ([^`|\n]*)", page)
    of_others = [step.text.partition("zoneplate")[0] for step in steps_in(page) if isinstance(step, Command)]
    return set(OPTION.findall(" ".join(spans))) - set(OPTION.findall(" ".join(of_others))) - {"--parameter"}


def links_in(page):
    """Pairs of a relative path and an anchor, either of which may be empty."""
    return re.findall(r"\]\(([^):#]*)#?([^):]*)\)", BLOCK.sub("", page))


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
