from django.urls import reverse

from benchmarks.world import add_notes, unlinked_pages
from tests.support.queries import queries_of


def test_ten_times_the_notes_and_pictures_take_the_same_queries(gm, gm_client, player_client):
    add_notes(gm, range(12))
    lists = ("campaign", "journal", "web", "timeline", "factions", "sessions", "write_note", "vault", "export_notes")
    shared = [reverse(f"hub:{name}", args=[gm.campaign_id]) for name in lists]
    visits = [(gm_client, page) for page in (*shared, *unlinked_pages(gm))] + [(player_client, page) for page in shared]

    def count(client, page):
        assert client.get(page).status_code == 200, page
        return len(queries_of(lambda: client.get(page)))

    few = [(page, count(client, page)) for client, page in visits]
    add_notes(gm, range(12, 120))
    assert [(page, count(client, page)) for client, page in visits] == few
