from django.contrib import admin

from campaign.encounters.models import Combatant, Encounter
from campaign.play.admin import ReadOnly

admin.site.register([Encounter, Combatant], ReadOnly)
