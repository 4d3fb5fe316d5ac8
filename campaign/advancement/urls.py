from django.urls import path

from campaign.advancement.views import awards, guided, spending

app_name = "advancement"
urlpatterns = [
    path("xp/", awards.awards, name="awards"),
    path("xp/<int:entry_id>/decide/", awards.decide, name="decide"),
    path("characters/<int:character_id>/xp/", spending.show, name="ledger"),
    path("characters/<int:character_id>/xp/buy/", spending.buy, name="buy"),
    path("characters/<int:character_id>/xp/<int:entry_id>/withdraw/", spending.withdraw, name="withdraw"),
    path("characters/guided/", guided.guided, name="guided"),
]
