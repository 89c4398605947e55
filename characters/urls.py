from django.urls import include, path

from .builder import views as builder
from .describe import views as describe
from .looks import views as looks
from .portraits import views as portraits
from .shop import views as shop
from .views import approval, files, ledger, manage, roster, sheet

one_fighter = [
    path("", sheet.sheet, name="sheet"),
    path("stream/", sheet.sheet_stream, name="sheet_stream"),
    path("sheet-<slug:paper>.pdf", sheet.pdf, name="pdf"),
    path("export/<slug:kind>/", files.export, name="export"),
    path("imported-values/", files.imported_values, name="imported_values"),
    path("timeline/", sheet.timeline, name="timeline"),
    path("timeline/<int:session>/", sheet.past_sheet, name="past_sheet"),
    path("build/<slug:step>/", builder.build, name="build"),
    path("describe/", describe.describe_again, name="describe_again"),
    path("look/", looks.fighter_look, name="look"),
    path("look/stream/", looks.fighter_look_stream, name="look_stream"),
    path("portrait.webp", portraits.portrait, name="portrait"),
    path("portrait/", portraits.change_portrait, name="change_portrait"),
    path("submit/", approval.submit, name="submit"),
    path("approve/", approval.approve, name="approve"),
    path("send-back/", approval.send_back, name="send_back"),
    path("claim/", approval.claim, name="claim"),
    path("rebuild/", approval.rebuild, name="rebuild"),
    path("rebuild/discard/", approval.drop_rebuild, name="drop_rebuild"),
    path("ledger/", ledger.entries, name="ledger"),
    path("ledger/adjust/", ledger.adjust, name="adjust"),
    path("ledger/<int:number>/reverse/", ledger.reverse_entry, name="reverse_entry"),
    path("advances/", shop.shop, name="advances"),
    path("advances/buy/", shop.buy_advance, name="buy_advance"),
    path("advances/order/", shop.order, name="order"),
    path("advances/wishes/<int:wish_id>/remove/", shop.drop_wish, name="drop_wish"),
    path("manage/", manage.manage, name="manage"),
    path("manage/hand-over/", manage.hand_over, name="hand_over"),
    path("manage/motivation/", manage.motivation, name="motivation"),
    path("manage/vitals/", manage.set_vitals, name="set_vitals"),
    path("manage/clone/", manage.clone, name="clone"),
    path("manage/retire/", manage.retire, name="retire"),
    path("manage/delete/", manage.delete, name="delete"),
]

app_name = "characters"
urlpatterns = [
    path("fighters/", roster.roster, name="roster"),
    path("fighters/stream/", roster.roster_stream, name="roster_stream"),
    path("fighters/new/", roster.new, name="new"),
    path("fighters/describe/", describe.describe, name="describe"),
    path("fighters/import/", files.import_sheet, name="import"),
    path("fighters/<uuid:fighter_id>/", include(one_fighter)),
    path("story/checks/", include("characters.checks.urls")),
    path("story/ledger/", ledger.campaign_entries, name="campaign_ledger"),
    path("story/ledger.csv", ledger.export, name="ledger_csv"),
]
