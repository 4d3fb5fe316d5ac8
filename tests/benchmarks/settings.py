"""The real settings, with one more route."""

from campaign.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
