from django.urls import path

from campaign.advancement import creation_views, views

app_name = "advancement"
urlpatterns = [
    path("xp/", views.awards, name="awards"),
    path("xp/<int:entry_id>/decide/", views.decide, name="decide"),
    path("characters/<int:character_id>/xp/", views.show, name="ledger"),
    path("characters/<int:character_id>/xp/buy/", views.buy, name="buy"),
    path("characters/<int:character_id>/xp/<int:entry_id>/withdraw/", views.withdraw, name="withdraw"),
    path("characters/guided/", creation_views.guided, name="guided"),
]
