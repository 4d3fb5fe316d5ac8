"""A backup on each day that the site runs: a laptop is rarely on at any fixed hour."""

import logging
import threading
import time

from django.db import Error, connection

from campaign.database.backup import BackupError, Occasion, back_up_if_due, kept
from campaign.database.preflight import check_not_lost, check_sound
from campaign.database.watch import database_is_lost
from campaign.hosting import CannotStart
from campaign.server.faults import diagnose

HOUR = 3600

log = logging.getLogger(__name__)


def start_daily_backups() -> None:
    def hourly() -> None:
        while not database_is_lost():
            back_up_if_sound()
            connection.close()
            time.sleep(HOUR)

    threading.Thread(target=hourly, name="daily backup", daemon=True).start()


def back_up_if_sound() -> None:
    """Backups of an empty or damaged database would push out the good ones."""
    try:
        before = set(kept(Occasion.DAILY))
        check_not_lost()
        check_sound()
        back_up_if_due()
        for made in set(kept(Occasion.DAILY)) - before:
            log.info("Backed up to %s", made)
    except (BackupError, CannotStart, Error, OSError) as error:
        log.error("No backup was made: %s %s", error, diagnose(error) or "")
