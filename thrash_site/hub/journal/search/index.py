"""The index of words, brought up to date by whoever searches."""

from collections.abc import Mapping

from django.contrib.postgres.search import SearchRank
from django.db.models import BooleanField, F, Func

from campaigns.models import Member
from thrash_site.hub.journal.models import Passage

from .query import Term, matching, ranking
from .sources import Source
from .words import indexed

Digests = Mapping[Source, Mapping[str, str]]  # of each text that a member may read, by its row's key


def refresh(member: Member, readable: Digests) -> None:
    passages = Passage.objects.filter(campaign_id=member.campaign_id)
    known = set(passages.values_list("digest", flat=True))
    for source, digests in readable.items():
        if new := [key for key, digest in digests.items() if digest not in known]:
            texts = source.texts(member).filter(pk__in=new).annotate(digest=source.digest)
            texts = texts.order_by("digest")  # in one order, so none deadlock
            Passage.objects.bulk_create(
                (
                    Passage(campaign_id=member.campaign_id, digest=digest, title=indexed(title), body=indexed(body))
                    for digest, title, body in texts.values_list("digest", "heading", "passage")
                ),
                batch_size=200,
                ignore_conflicts=True,
            )
    # Only the GM reads everything, and so knows what is no longer written anywhere.
    if member.is_gm and (stale := known.difference(*(digests.values() for digests in readable.values()))):
        passages.filter(digest__in=stale).delete()


def ranks(member: Member, terms: list[Term]) -> dict[str, float]:
    """By digest. A rank depends on one text alone, so no secret moves it. A whole word counts double."""
    whole, begun = (SearchRank(F("vector"), ranking(terms, prefix=prefix)) for prefix in (False, True))
    # The subquery hides the words from the planner, which for common ones would skip the index and unpack every row.
    matches = Func(
        "vector", matching(terms), template="(%(expressions)s))", arg_joiner=" @@ (SELECT ", output_field=BooleanField()
    )
    found = Passage.objects.filter(matches, campaign_id=member.campaign_id)
    return dict(found.annotate(rank=whole + begun).values_list("digest", "rank"))
