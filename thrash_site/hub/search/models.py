"""The search index."""

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import models

from campaigns.models import Campaign


class Passage(models.Model):
    """The words of one text, filed under its digest. It does not know whose they are, and can be made again."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64)
    title = models.TextField()  # both as `search.index` spells them, with their stems
    body = models.TextField()
    vector = models.GeneratedField(
        expression=SearchVector("title", config="simple", weight="A")
        + SearchVector("body", config="simple", weight="C"),
        output_field=SearchVectorField(),
        db_persist=True,
    )

    class Meta:
        indexes = [GinIndex(fields=["vector"], name="passage_words")]
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_passage_per_text")]

    def __str__(self) -> str:
        return self.title
