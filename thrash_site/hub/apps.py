from django.apps import AppConfig


class HubConfig(AppConfig):
    name = "thrash_site.hub"

    def ready(self) -> None:
        from characters.services.fighters import handed_over

        from .showing.arrivals import hand_over_showings

        handed_over.connect(hand_over_showings)
