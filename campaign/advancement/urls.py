from django.urls import path

from campaign.advancement import creation_views
from campaign.advancement.views import awards, spending

app_name = "advancement"
urlpatterns = [
    path("xp/", awards.awards, name="awards"),
    path("xp/<int:entry_id>/decide/", awards.decide, name="decide"),
    path("characters/<int:character_id>/xp/", spending.show, name="ledger"),
    path("characters/<int:character_id>/xp/buy/", spending.buy, name="buy"),
    path("characters/<int:character_id>/xp/<int:entry_id>/withdraw/", spending.withdraw, name="withdraw"),
    path("characters/guided/", creation_views.guided, name="guided"),
]
