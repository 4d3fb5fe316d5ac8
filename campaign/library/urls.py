from django.urls import path

from campaign.library.shelves import Armoury, Bestiary
from campaign.library.views import armoury, bestiary, stocking, wares

app_name = "library"
urlpatterns = [
    path("starter-set/", stocking.starter_set, name="starter_set"),
    path("armoury/", armoury.armoury, name="armoury"),
    path("armoury/copy/", stocking.copy, {"shelf": Armoury}, name="copy_wares"),
    path("armoury/new/", wares.edit, name="new_ware"),
    path("armoury/<int:ware_id>/", wares.edit, name="edit_ware"),
    path("armoury/<int:ware_id>/remove/", wares.remove, name="remove_ware"),
    path("armoury/<int:ware_id>/issue/", armoury.issue, name="issue"),
    path("bestiary/", bestiary.bestiary, name="bestiary"),
    path("bestiary/copy/", stocking.copy, {"shelf": Bestiary}, name="copy_adversaries"),
    path("bestiary/<int:character_id>/duplicate/", bestiary.duplicate, name="duplicate"),
    path("bestiary/<int:character_id>/by-size/", bestiary.by_size, name="by_size"),
]
