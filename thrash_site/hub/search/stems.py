"""The stems by which "fighting" finds "fights", from PostgreSQL's stemmer for the campaign's language."""

import re
from collections.abc import Iterable, Mapping

from django.db import connection

from campaigns.languages import Language

from .words import Word, plain

Stems = Mapping[str, frozenset[str]]  # by `Word.written`

_ELIDED = [(r"^\w{1,6}['’]", "")]  # l'épée
# Other forms of a word to stem, where a stemmer leaves common ones apart. Each is a pattern and its replacement.
_OTHER_FORMS: dict[str, list[tuple[str, str]]] = {
    Language.CATALAN: _ELIDED,
    Language.FRENCH: _ELIDED,
    Language.ITALIAN: _ELIDED,
    Language.PORTUGUESE: [("[õoãa]es$", "ão"), ("ais$", "al"), ("[ée]is$", "el"), ("[óo]is$", "ol"), ("ns$", "m")],
    Language.SPANISH: [("ces$", "z")],
}
# In these, two words with one stem may begin with different letters.
CHANGE_BEGINNINGS = {
    *(Language.CATALAN, Language.FRENCH, Language.ITALIAN),
    *(Language.ARABIC, Language.INDONESIAN, Language.IRISH, Language.SERBIAN),
}


def stems_of(words: Iterable[Word], language: str) -> Stems:
    """A word is stemmed with its accents, which stemmers expect, and without, as people type. Stems have none."""
    forms = {word.written: _forms(word, language) for word in words if not word.unspaced}
    if language == Language.OTHER or not forms:
        return {}
    with connection.cursor() as cursor:
        query = "SELECT form, (ts_lexize(%s::regdictionary, form))[1] FROM unnest(%s::text[]) form"
        cursor.execute(query, [f"{language}_stem", list(set().union(*forms.values()))])
        stem = {form: plain(found or "") for form, found in cursor.fetchall()}  # a stop word has none
    return {written: frozenset(stem[form] for form in each if stem[form]) for written, each in forms.items()}


def _forms(word: Word, language: str) -> set[str]:
    others = (re.sub(pattern, instead, word.written) for pattern, instead in _OTHER_FORMS.get(language, ()))
    return {word.written, *word.spellings, *others}
