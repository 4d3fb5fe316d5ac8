import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.utils import timezone


def fold(name: str) -> str:
    """One spelling for a name, however a phone has capitalised or spaced it."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """A name and a password, with no email. The superuser is the site's owner."""

    username = models.CharField(
        "name",
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"^[\w .'’@+-]+\Z", "Use only letters, digits, spaces and . ' @ + - _")],
    )
    # Stored, because SQLite's own lower() knows only A to Z.
    folded_name = models.TextField(unique=True, editable=False)
    may_start_campaigns = models.BooleanField(default=False)
    is_active = models.BooleanField("may sign in", default=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["folded_name"]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded_name=fold(self.username)).exclude(pk=self.pk).exists():
            taken = f"Someone here is already called {self.username}. Choose another name, or sign in."
            raise ValidationError({"username": taken})

    @property
    def is_staff(self) -> bool:
        """Django's admin is for the owner alone."""
        return self.is_superuser

    @property
    def can_start_campaigns(self) -> bool:
        return self.is_superuser or self.may_start_campaigns


class LastForm(models.Model):
    """The last form that someone sent, by which `once.py` knows a repeat of it."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="+")
    fingerprint = models.CharField(max_length=64, blank=True)
    led_to = models.TextField(blank=True, help_text="Blank while it is being dealt with.")
    expires = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The last form from {self.user}"


# Accounts are made one at a time, so that a name, or a link that works once, is taken only once.


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with transaction.atomic():
        # A new account has no row to lock yet. This one stands for them all.
        ContentType.objects.select_for_update(no_key=True).get(app_label="accounts", model="user")
        yield
