"""Bring the stored copies of each result into line with the brackets: in lists, in careers and for champions."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.rulebook.wording import listed
from combat.tournaments import rules


def set_outcome(summary: Any, outcome: str) -> None:
    stored = summary.stored
    perfect = outcome == "won" and (stored["perfect"] or (bool(stored["dealt_by_move"]) and not stored["taken"]))
    summary.stored = {**stored, "outcome": outcome, "perfect": perfect}
    summary.save()


def called_off_fights(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A fight that ended with no winner and someone still standing is no contest."""
    drawn = apps.get_model("combat", "SeatSummary").objects.filter(stored__outcome="drew")
    for summary in drawn.select_related("seat__encounter").iterator(50):
        fighters = summary.seat.encounter.stored_state["fighters"]
        if any(each.get("status", "in") == "in" and not each.get("hidden") for each in fighters):
            set_outcome(summary, "no contest")


def matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    summaries = apps.get_model("combat", "SeatSummary").objects
    rows = apps.get_model("combat", "MatchFight").objects.filter(encounter__status="over")
    for row in rows.select_related("encounter").iterator(50):
        fight, encounter = rules.Fight.model_validate({**row.stored, "id": row.pk}), row.encounter
        state = encounter.stored_state
        sides = {each["key"]: each["side"] for each in state["fighters"]}
        entrants = dict(zip(fight.seeds, encounter.seats.order_by("pk"), strict=False))
        winner = entrants.get(fight.winner) if fight.winner else None
        side = sides[winner.key] if winner else None
        for summary in summaries.filter(seat__encounter=encounter).select_related("seat"):
            if fight.state == "over" and summary.seat in entrants.values():
                set_outcome(summary, "won" if summary.seat == winner else "lost" if winner else "drew")
            elif summary.stored["outcome"] != "left":
                by_side = "won" if sides[summary.seat.key] == side else "lost" if winner else "drew"
                set_outcome(summary, by_side if fight.state == "over" else "no contest")
        all_out = all(each.get("status", "in") != "in" for each in state["fighters"])
        if fight.state == "called-off":
            when = f" in round {state['round']}" if state.get("round") else ""
            encounter.result = f"Ended{when}, with no winner"
        elif fight.typed and (side != state.get("winner") or not (winner or all_out)):
            encounter.result = f"{winner.name} wins by the GM's ruling" if winner else "A draw by the GM's ruling"
        encounter.save(update_fields=["result"])


def champions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody who has withdrawn holds a title."""
    finished = apps.get_model("combat", "Tournament").objects.exclude(champion="")
    for tournament in finished.filter(entrants__withdrawn__isnull=False).distinct():
        entrants = list(tournament.entrants.order_by("seed").select_related("fighter"))
        teams = tuple(tuple(each.seed for each in entrants if each.team == team) for team in (1, 2))
        gone = sorted((each.withdrawn, each.seed) for each in entrants if each.withdrawn)
        plan = rules.Plan(
            tournament.format,
            len(entrants),
            tournament.best_of,
            teams=teams if tournament.format == "relay" else (),
            withdrawn=tuple(seed for _, seed in gone),
        )
        fights = [rules.Fight.model_validate({**row.stored, "id": row.pk}) for row in tournament.fights.order_by("pk")]
        winners = [entrants[seed - 1] for seed in rules.draw(plan, fights).champions]
        names = [(each.fighter if each.fighter and not each.fighter.is_npc else each).name for each in winners]
        tournament.champion = listed(names)
        tournament.save(update_fields=["champion"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0004_results")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (called_off_fights, matches, champions)
    ]
