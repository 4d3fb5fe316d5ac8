"""The demo campaign between games: a date, a place, a person and a handout."""

from datetime import timedelta

from django.utils import timezone

from campaign.journal.models import Page
from campaign.journal.pages.links import save_as_written
from campaign.journal.pages.reading import Reader
from campaign.play.viewer import Viewer

SLAG_GATE = """\
The only way out of the smelting yards that a loaded cart can take. It has not closed in forty years:
the spill from the furnaces has welded it open.

- A **gantry** crosses above the road, reached by one ladder.
- **Slag carts** stand wherever their haulers dropped them. They stop a bullet, and are still warm.
- Nothing passes without the stamp of [[Tallywoman Orsolya Brack]].
"""
BRACK = """\
She has counted every cart through [[The Slag Gate]] for nineteen years, and is proud of never having been
out by one. Ink to the elbows, deaf in the left ear, polite to anyone with a warrant.
"""
BRACK_IN_TRUTH = """\
She wrote [[An unsigned note]]. The foreman holds her brother's debt, so she keeps two ledgers. The true
one is under the weighbridge, and she will trade it for two berths off the planet.
"""
NOTE = """\
*Pushed under your door, on the back of a weighing slip.*

> Forty carts go in for the tithe. Thirty-one come out. Nobody is hungry enough to eat iron.
>
> Come to [[The Slag Gate]] at the change of shift, and count for yourselves. Look up before you do.
"""


def write_journal(gm: Viewer) -> None:
    campaign = gm.campaign
    for kind, title, text, gm_text in (
        (Page.Kind.PLACE, "The Slag Gate", SLAG_GATE, ""),
        (Page.Kind.PERSON, "Tallywoman Orsolya Brack", BRACK, BRACK_IN_TRUTH),
        (Page.Kind.HANDOUT, "An unsigned note", NOTE, ""),
    ):
        campaign.pages.create(
            kind=kind, title=title, text=text, gm_text=gm_text, audience=Page.Audience.GROUP
        )
    for page in campaign.pages.all():
        save_as_written(Reader(campaign, gm), page)
    next_week = timezone.localtime() + timedelta(weeks=1)
    campaign.game_sessions.create(
        title="Nine carts short",
        starts=next_week.replace(hour=19, minute=0, second=0, microsecond=0),
        place="The usual table",
    )
