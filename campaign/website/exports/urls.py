from django.urls import path

from campaign.website.exports import views

EXPORT = "c/<int:campaign_id>/export/"

app_name = "exports"
urlpatterns = [
    path(EXPORT, views.index, name="index"),
    path(EXPORT + "characters/<int:character_id>/", views.character, name="character"),
    path(EXPORT + "npcs/", views.npcs, name="npcs"),
    path(EXPORT + "log/", views.log, name="log"),
    path(EXPORT + "actions/<int:action_id>/", views.case, name="case"),
    path(EXPORT + "mine/", views.mine, name="mine"),
    path(EXPORT + "archive/", views.archive, name="archive"),
    path("import-campaign/", views.arrive, name="arrive"),
]
