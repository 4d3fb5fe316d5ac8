"""Accounts are made one at a time, so that a name, or a link that works once, is taken only once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.contenttypes.models import ContentType
from django.db import transaction


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with transaction.atomic():
        # A new account has no row to lock yet. This one stands for them all.
        ContentType.objects.select_for_update(no_key=True).get(app_label="accounts", model="user")
        yield
