from django.urls import path

from . import views

urlpatterns = [
    path("", views.print_page, name="print"),
    path("party.pdf", views.party, name="print_party"),
    path("cards.pdf", views.cards, name="print_cards"),
    path("blank-sheet.pdf", views.blank_sheet, name="print_blank"),
    path("gm-screen.pdf", views.gm_screen, name="print_gm_screen"),
    path("npcs.pdf", views.npcs, name="print_npcs"),
    path("chronicle.pdf", views.chronicle, name="print_chronicle"),
]
