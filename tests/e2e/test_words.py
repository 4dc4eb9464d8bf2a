"""Every sentence exists in both languages, and says the same things there.

Each check takes a source tree and yields its faults. It runs on our own tree, and on a small one
with a fault put in, which shows that it can fail.
"""

import re
from collections import defaultdict
from pathlib import Path

import polib
import pytest

SOURCE = Path(__file__).resolve().parents[2]

CODE = re.compile(r"[a-z][a-z0-9_]*(\.[a-z0-9_-]+)+")
FILE_OR_HOST = re.compile(
    r".*\.(conf|css|csv|db|eml|html|ics|inc|js|json|lock|mo|pdf|png|sql|svg|ttf|txt|xml|zip"
    r"|com|example|invalid|org|test)"
)
HOLE = re.compile(r"\{(@?[\w.-]+)((?::(?:or|date|time|capital))*)\}", re.ASCII)
MARKUP = re.compile(r"</?[a-z][^<>]*>")
QUOTED = r'"((?:[^"\\]|\\.)*)"'
TEMPLATE_TAG = re.compile(
    rf'\{{\{{(?:!.*?\}}\}}|\s*_\s*{QUOTED}|\s*_n\s+[^\s"]+\s*{QUOTED}\s*{QUOTED})', re.DOTALL
)
C_TOKEN = re.compile(rf"/\*.*?\*/|//[^\n]*|#include[^\n]*|'(?:[^'\\]|\\.)+'|{QUOTED}", re.DOTALL)
C_CODE_ARGUMENT = re.compile(rf'\b(?:phrase\(|refuse\([^,;"]*,[^,;"]*,)[^,;"]*{QUOTED}')
# Dutch words that C has for another reason: as English, SQL, JWT, a demo member or a pattern.
ALSO_ENGLISH = set("daan en er fien hein ipv min net pool slot tip typ".split())


def entries(root, language):
    """Yields (file name, msgid, forms) for the entries that msgfmt keeps."""
    for path in sorted((root / "templates/words" / language).glob("*.po")):
        for entry in polib.pofile(str(path)).translated_entries():
            plurals = [text for _, text in sorted(entry.msgstr_plural.items())]
            yield path.name, entry.msgid, tuple(plurals or [entry.msgstr])


def catalogue(root, language):
    return {msgid: forms for _, msgid, forms in entries(root, language)}


def unquote(text):
    return re.sub(r'\\(["\\])', r"\1", re.sub(r"\s+", " ", text, flags=re.ASCII))


def sentences(root):
    """Yields (template, English forms) for each {{_}} and {{_n}}."""
    for path in sorted((root / "templates").rglob("*")):
        if path.is_file() and path.suffix != ".po":
            for tag in TEMPLATE_TAG.finditer(path.read_text("utf-8", "replace")):
                if forms := tuple(unquote(text) for text in tag.groups() if text):
                    yield path.relative_to(root), forms


def c_sources(root):
    for folder in "engine", "db", "daemon":
        for path in sorted((root / folder).rglob("*.[ch]")):
            yield path.relative_to(root), path.read_text("utf-8")


def settings_keys(root):
    """Yields "section.name" for each setting in the example file, commented out or not."""
    section = None
    for line in (root / "templates/turnpost.conf").read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"#? ?\[(\w+)\]", line):
            section = heading[1]
        elif setting := re.match(r"#? ?(\w+) ?=", line):
            yield f"{section}.{setting[1]}"


def sentences_without_dutch(root):
    dutch = catalogue(root, "nl")
    for template, forms in sentences(root):
        if len(dutch.get(forms[0], ())) < len(forms):
            yield f"{template}: no Dutch for {' / '.join(forms)}"


def codes_in_one_language(root):
    english, dutch = catalogue(root, "en"), catalogue(root, "nl")
    for code, forms in english.items():
        if len(dutch.get(code, ())) < len(forms):
            yield f"no Dutch for {code}" + " and its plural" * (len(forms) > 1)
    for code in dutch.keys() - english.keys():
        if CODE.fullmatch(code):
            yield f"no English for {code}"


def skeleton(text, optional):
    """What a translation must keep. Capitals follow the order of words, so they may differ."""
    holes = {name + manner.replace(":capital", "") for name, manner in HOLE.findall(text)}
    return sorted(holes - optional), sorted(MARKUP.findall(text))


def holes_or_markup_that_differ(root):
    dutch = catalogue(root, "nl")
    originals = [(forms[0], forms) for _, forms in sentences(root) if not CODE.fullmatch(forms[0])]
    for msgid, forms in [*catalogue(root, "en").items(), *originals]:
        for place, translation in enumerate(dutch.get(msgid, ())):
            original = forms[min(place, len(forms) - 1)]
            # "A tile" may become "{count} steen", and the reverse.
            optional = {"count"} if place == 0 and len(dutch[msgid]) > 1 else set()
            if skeleton(original, optional) != skeleton(translation, optional):
                yield f"holes or markup differ: {original} / {translation}"


def entries_that_disagree(root):
    for language in "en", "nl":
        files = defaultdict(dict)
        for name, msgid, forms in entries(root, language):
            files[msgid][forms] = name
        for msgid, versions in files.items():
            if len(versions) > 1:
                yield f"{language}: {' and '.join(versions.values())} disagree on {msgid}"


def dutch_that_nothing_uses(root):
    used = {forms[0] for _, forms in sentences(root)}
    for name, msgid, _ in entries(root, "nl"):
        if msgid not in used and not CODE.fullmatch(msgid):
            yield f"nl/{name}: no template says {msgid}"


def codes_without_words(root):
    """A literal is a code if phrase() or refuse() is given it, or another with its subject."""
    english = catalogue(root, "en")
    given = {code for _, text in c_sources(root) for code in C_CODE_ARGUMENT.findall(text)}
    subjects = {code.split(".")[0] for code in [*english, *given] if CODE.fullmatch(code)}
    settings = set(settings_keys(root)) if (root / "templates/turnpost.conf").exists() else set()
    for path, text in c_sources(root):
        for literal in sorted(set(C_TOKEN.findall(text)) - english.keys()):
            is_other = literal in settings or FILE_OR_HOST.fullmatch(literal)
            is_code = CODE.fullmatch(literal) and literal.split(".")[0] in subjects
            if is_code and (literal in given or not is_other):
                yield f"{path}: no words for {literal}"


def words_in(texts):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\\.", " ", " ".join(texts)).lower()))


def vocabulary(root, language):
    """The words of a language's catalogue, word lists and mail patterns."""
    texts = [form for _, _, forms in entries(root, language) for form in forms]
    for path in (root / "templates/words" / language).glob("*"):
        if path.suffix != ".po":
            texts.append(re.sub(r"(?m)^#.*", "", path.read_text("utf-8")))
    return words_in(texts)


def dutch_in_c(root):
    english = vocabulary(root, "en") | words_in(catalogue(root, "en")) | ALSO_ENGLISH
    english |= words_in(form for _, forms in sentences(root) for form in forms)
    dutch = (vocabulary(root, "nl") | {"nl"}) - english
    for path, text in c_sources(root):
        for word in sorted(words_in(C_TOKEN.findall(text)) & dutch):
            yield f"{path}: the Dutch {word} belongs in templates/words/nl/"


CHECKS = [
    dutch_in_c,
    sentences_without_dutch,
    codes_in_one_language,
    holes_or_markup_that_differ,
    entries_that_disagree,
    dutch_that_nothing_uses,
    codes_without_words,
]


@pytest.mark.parametrize("check", CHECKS)
def test_we_have_no(check):
    faults = list(check(SOURCE))
    assert not faults, "\n".join(faults)


PAGE, C_FILE = "templates/page.html", "daemon/game.c"
EN, NL, MORE_NL = (f"templates/words/{name}.po" for name in ("en/game", "nl/game", "nl/more"))
SOUND_TREE = {
    PAGE: r"""{{! {{_ "Old"}} {{_ "Say \"hi\" to
        <b>{name}</b>"}} {{_n n "A tile" "{count} tiles"}}""",
    EN: 'msgid "game.over"\nmsgstr "{who:capital} won on {day:date}"\n',
    NL: r"""
msgid "game.over"
msgstr "Op {day:date} won {who}"

msgid "Say \"hi\" to <b>{name}</b>"
msgstr "Groet <b>{name}</b>"

msgid "A tile"
msgid_plural "{count} tiles"
msgstr[0] "{count} steen"
msgstr[1] "{count} stenen"
""",
    MORE_NL: 'msgid "game.over"\nmsgstr "Op {day:date} won {who}"\n',
    C_FILE: """#include "game.h"
        /* "game.old" */ f('"', "game.html", "game.clock", "other.thing", phrase("game.over"));""",
    "templates/turnpost.conf": "[game]\n#clock = 3\n",
}
ONE_FORM = 'msgid_plural "{count} tiles"\nmsgstr[0] "{count} steen"\nmsgstr[1] "{count} stenen"'
FAULTS = [
    (dutch_in_c, C_FILE, '"other.thing"', '"tiles|stenen"'),
    (dutch_in_c, C_FILE, '"other.thing"', '"nl"'),
    (sentences_without_dutch, PAGE, "{{! ", ""),
    (sentences_without_dutch, NL, '"Groet <b>{name}</b>"', '""'),
    (sentences_without_dutch, NL, 'msgid "A tile"', '#, fuzzy\nmsgid "A tile"'),
    (sentences_without_dutch, NL, ONE_FORM, 'msgstr "Een steen"'),
    (codes_in_one_language, EN, "msgid", 'msgid "game.new"\nmsgstr "New"\n\nmsgid'),
    (codes_in_one_language, MORE_NL, "game.over", "game.new"),
    (holes_or_markup_that_differ, NL, "Groet <b>{name}", "Groet <b>{naam}"),
    (holes_or_markup_that_differ, NL, "Groet <b>", "Groet <i>"),
    (holes_or_markup_that_differ, NL, "{count} stenen", "stenen"),
    (holes_or_markup_that_differ, EN, ":date", ""),
    (entries_that_disagree, MORE_NL, "won", "wint"),
    (dutch_that_nothing_uses, PAGE, "_n n", "! "),
    (codes_without_words, C_FILE, '"game.over"', 'late ? "game.over" : "game.soon"'),
    (codes_without_words, C_FILE, '"other.thing"', '{1, "game.in.table"}'),
    (codes_without_words, C_FILE, '"other.thing"', 'refuse(error, KIND,\n"new.subject")'),
    (codes_without_words, C_FILE, '"game.over"', '"game.clock"'),
]


def plant(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


@pytest.mark.parametrize("check, name, sound, faulty", FAULTS)
def test_a_check_finds_a_fault_that_is_put_in(tmp_path, check, name, sound, faulty):
    plant(tmp_path, SOUND_TREE)
    assert [fault for each in CHECKS for fault in each(tmp_path)] == []
    plant(tmp_path, {name: SOUND_TREE[name].replace(sound, faulty)})
    assert len(list(check(tmp_path))) == 1
