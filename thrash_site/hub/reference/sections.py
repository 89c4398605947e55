"""How the reference is arranged: its sections, the lists in each, and what search looks through."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404

from campaigns.rulebook import SECTIONS, Rulebook
from campaigns.rulebook.alphabet import alphabetical
from campaigns.rulebook.schema import Entry, Maneuver, Trait
from campaigns.rulebook.search import SearchDocument, search
from campaigns.rulebook.topics import Topic, topics
from campaigns.rulebook.wording import gist
from characters.rules.fan_terms import with_fan_terms
from characters.rules.ready import StyleGuide, style_guides

TOPICS, STYLES = "topics", "styles"
MOST_RESULTS = 30
_WEIGHTS = {TOPICS: 1.3, "numbers": 0.6}

Subject = Entry | Topic | StyleGuide


@dataclass(frozen=True, slots=True)
class ReferenceSection:
    section: str
    title: str
    noun: str
    blurb: str = ""


_KNOWN = (
    ReferenceSection("maneuvers", "Maneuvers", "maneuver", "Basics, specials, supers and supports."),
    ReferenceSection("upgrades", "Upgrades", "upgrade", "Ways to make one maneuver better."),
    ReferenceSection("traits", "Traits", "trait", "Skills, edges, flaws and story hooks."),
    ReferenceSection(STYLES, "Style guides", "style guide", "What a student of each martial art might take."),
    ReferenceSection("attributes", "Attributes", "attribute", "The six ranks that everything starts from."),
    ReferenceSection("techniques", "Techniques", "technique", "What a fighter has trained in."),
    ReferenceSection("derived", "Formulas", "derived value", "How Health, Ki and the proficiencies are worked out."),
    ReferenceSection("foci", "Super foci", "Super focus", "What fills the Super bar."),
    ReferenceSection("motivations", "Motivations", "motivation", "Reasons to fight."),
    ReferenceSection("grooves", "Grooves", "groove", "Super bars and free traits for a whole campaign."),
    ReferenceSection("weapons", "Weapons", "weapon", "From knives to giant clubs."),
    ReferenceSection("objects", "Objects", "object", "Scenery, and what it takes to break it."),
    ReferenceSection("levels", "Power levels", "power level", "Budgets and caps."),
    ReferenceSection("numbers", "Other numbers", "number", "Prices, penalties and limits."),
)
REFERENCE_SECTIONS = {each.section: each for each in _KNOWN}
REFERENCE_SECTIONS |= {
    name: ReferenceSection(name, name.capitalize(), name.removesuffix("s"))
    for name in SECTIONS
    if name not in REFERENCE_SECTIONS
}
_TIERS = {"basic": "Basics", "special": "Specials", "super": "Supers", "support": "Supports"}
_TRAITS = {"skill": "Skills", "edge": "Edges", "flaw": "Flaws", "hook": "Story hooks"}


@dataclass(frozen=True, slots=True)
class ReferenceRow:
    """Anything that has a page, as a list shows it."""

    section: str
    subject: Subject
    is_banned: bool = False
    is_off: bool = False  # it needs an option that the campaign does not use

    @property
    def entry(self) -> Entry | None:
        return self.subject if isinstance(self.subject, Entry) else None

    @property
    def noun(self) -> str:
        if isinstance(self.subject, Maneuver):
            return f"{self.subject.tier} maneuver"
        if isinstance(self.subject, Trait):
            return _TRAITS[self.subject.kind].removesuffix("s").lower()
        return "how to play" if self.section == TOPICS else REFERENCE_SECTIONS[self.section].noun


def subjects(rulebook: Rulebook, section: str) -> dict[str, Subject]:
    if section == TOPICS:
        return dict(topics(rulebook.options.modules))
    if section == STYLES:
        return {guide.id: guide for guide in style_guides()}
    return dict(rulebook.section(section)) if section in SECTIONS else {}


def entry_or_404(rulebook: Rulebook, section: str, id: str) -> Entry:
    entry = subjects(rulebook, section).get(id)
    if not isinstance(entry, Entry):
        raise Http404
    return entry


def row(rulebook: Rulebook, section: str, subject: Subject) -> ReferenceRow:
    is_off = isinstance(subject, Entry) and not rulebook.has_option(subject)
    return ReferenceRow(section, subject, f"{section}/{subject.id}" in rulebook.banned, is_off)


def rows(rulebook: Rulebook, section: str, ids: Iterable[str]) -> list[ReferenceRow]:
    known = subjects(rulebook, section)
    return [row(rulebook, section, known[id]) for id in ids]


def lists_of(rulebook: Rulebook, section: str) -> dict[str, list[ReferenceRow]]:
    """A section's rows under their headings. One that has no parts has the single heading ""."""
    headings = {"maneuvers": _TIERS, "traits": _TRAITS}.get(section, {})
    found: dict[str, list[ReferenceRow]] = {heading: [] for heading in headings.values()}
    everything = list(subjects(rulebook, section).values())
    if section in ("maneuvers", "traits", "upgrades", STYLES):
        everything.sort(key=lambda subject: alphabetical(subject.name))
    for subject in everything:
        part = subject.tier if isinstance(subject, Maneuver) else getattr(subject, "kind", "")
        heading = subject.chapter if isinstance(subject, Topic) else headings.get(part, "")
        found.setdefault(heading, []).append(row(rulebook, section, subject))
    return found


def find(query: str, rulebook: Rulebook) -> list[ReferenceRow]:
    everything = {section: subjects(rulebook, section) for section in (TOPICS, *REFERENCE_SECTIONS)}
    documents = [_document(section, subject) for section, some in everything.items() for subject in some.values()]
    hits = search(query, documents)[:MOST_RESULTS]
    return [row(rulebook, hit.section, everything[hit.section][hit.id]) for hit in hits]


def _document(section: str, subject: Subject) -> SearchDocument:
    body = subject.plain_text if isinstance(subject, Topic) else ""
    if isinstance(subject, Entry):
        body = " ".join((subject.id, *gist(subject)))
    aliases: tuple[str, ...] = getattr(subject, "aliases", ())
    if isinstance(subject, Maneuver) and subject.weapon_name:
        aliases += (subject.weapon_name,)
    weight = _WEIGHTS.get(section, 1)
    document = SearchDocument(section, subject.id, subject.name, subject.summary, aliases, body, weight)
    return with_fan_terms(document, subject)
