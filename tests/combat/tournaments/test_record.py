"""A fighter's wins and losses."""

from tests.combat.tournaments.organiser import announced, career_page, typed


def test_the_fighters_page_has_their_record(player_client, cup, sora, gorou):
    typed(cup, "1-1", 4)
    typed(announced(sora, gorou, name="Grudge"), "1-1", 1)
    page = player_client.get(career_page(sora)).text
    for words in ("Won <b>1</b>, lost <b>1</b>", "1 title", "Out: semi-finals"):
        assert words in page
