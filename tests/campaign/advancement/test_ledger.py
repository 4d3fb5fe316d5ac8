import pytest

from campaign.advancement.models import LedgerEntry, experience_of
from campaign.characters.models import Character
from tests.campaign.table import NONSENSE


def award(table, xp, *names, reason="The mill", **fields):
    return table.gm.taps(table.home + "xp/", to=[table.id(n) for n in names], xp=xp, reason=reason, **fields)


def ledger(table):
    return table.sheet("Vex") + "xp/"


def shop(table, buys, name=""):
    return f"{ledger(table)}buy/?buys={buys}&name={name}"


def buys(table, kind, of="", **fields):
    return table.player.tries.taps(shop(table, kind, of), **fields)


def left(table, name="Vex"):
    return experience_of(Character.objects.get(pk=table.id(name))).left


def ask_for_approval(table):
    table.gm.taps(table.home + "xp/", policy=1, gm_approves="on", base=20, points=100, cap=20)


def decides(table, person, verdict):
    return person.tries.taps(f"{table.home}xp/{LedgerEntry.objects.latest('pk').pk}/decide/", verdict=verdict)


def test_an_award_reaches_those_picked_once_and_only_they_read_it(table):
    award(table, 400, "Vex", "Bram", at=1)
    award(table, 400, "Vex", "Bram", at=1)
    award(table, 50, "Vex", reason="<b>A secret pact</b>")
    assert (left(table), left(table, "Bram")) == (450, 400)
    assert "<b>A secret pact</b>" in table.player.reads(ledger(table))
    assert "Vex gains" not in table.other_player.reads(table.log)
    assert table.other_player.opens(ledger(table)).status == 403
    assert table.player.tries.taps(table.home + "xp/", to=table.id("Vex"), xp=9, reason="Me").status == 403


def test_toughness_in_black_crusade_grows_wounds_pleases_nurgle_and_is_undone(table):
    table.set(line="bc")
    table.give("Vex", t=37)
    award(table, 400, "Vex")
    buys(table, "characteristic", "t", level=1, match="one")
    assert (table["Vex"].t, table["Vex"].wounds, table["Vex"].nurgle_advances, left(table)) == (
        42,
        15,
        1,
        150,
    )
    log = table.player.reads(table.log)
    assert "Allied, step 1 : 250" in log
    assert "from 12 to 15. That counts as one more Nurgle advance." in log
    assert "Allied, step 2 : 500" in table.player.reads(shop(table, "characteristic", "t"))
    table.gm.undoes(table.last)
    assert (table["Vex"].t, table["Vex"].wounds, table["Vex"].nurgle_advances, left(table)) == (
        37,
        12,
        0,
        400,
    )


def test_a_skill_a_talent_and_something_else(table):
    award(table, 1000, "Vex")
    buys(table, "skill", "Dodge", level=2, match="one", xp=350)
    assert "One aptitude, rank 2 : 400 \N{MINUS SIGN}50 typed over" in table.player.reads(ledger(table))
    buys(table, "skill", name="Trade (Armourer)", match="two")
    buys(table, "talent", name="Quick Draw", level=2, match="two")
    buys(table, "other", name="A contact", xp=25)
    assert table["Vex"].skills == {"dodge": 10, "trade (armourer)": 0}
    assert (table["Vex"].talents, left(table)) == (("Quick Draw",), 325)  # it is tier 1, whatever was sent


def test_a_double_tap_or_an_old_form_buys_nothing_more(table):
    award(table, 900, "Vex")
    for at in (1, 1, 2):
        last = buys(table, "characteristic", "ag", level=1, match="two", at=at)
    assert "not the next" in last.refusal
    assert (table["Vex"].ag, left(table)) == (45, 800)


def test_a_waiting_purchase_holds_its_xp_until_the_gm_answers(table):
    award(table, 300, "Vex")
    ask_for_approval(table)
    buys(table, "characteristic", "ag", level=1, match="one")
    assert "only 50 is left, with 250 set aside" in buys(table, "other", name="A hat", xp=51).refusal
    assert decides(table, table.player, "approve").status == 403
    decides(table, table.gm, "decline")
    assert (table["Vex"].ag, left(table)) == (40, 300)
    buys(table, "characteristic", "ag", level=1, match="two")
    request = table.last
    assert "Vex : Agility +5 100 XP" in table.gm.reads(table.home + "xp/")
    decides(table, table.gm, "approve")
    assert "already bought" in decides(table, table.gm, "approve").refusal
    table.gm.tries.undoes(request)
    assert (table["Vex"].ag, left(table)) == (45, 200)


@pytest.mark.parametrize("how", ["undoes", "corrects"])
@pytest.mark.parametrize("waits", [False, True])
def test_an_award_that_is_spent_or_spoken_for_stays_until_the_purchase_goes(table, how, waits):
    if waits:
        ask_for_approval(table)
    award(table, 300, "Vex", "Bram")
    awarded = table.last
    buys(table, "other", name="A hat", xp=200)
    bought = table.last
    assert "would leave Vex 200 XP short" in getattr(table.gm.tries, how)(awarded).refusal
    assert (left(table), left(table, "Bram")) == (100, 300)
    table.gm.undoes(bought)
    getattr(table.gm, how)(awarded)
    assert (left(table), left(table, "Bram")) == (0, 0)


def test_a_declined_request_cannot_come_back_once_its_xp_is_spent(table):
    ask_for_approval(table)
    award(table, 300, "Vex")
    buys(table, "other", name="A hat", xp=200)
    decides(table, table.gm, "decline")
    declined = table.last
    buys(table, "other", name="A coat", xp=250)
    assert "would leave Vex 150 XP short" in table.gm.tries.undoes(declined).refusal
    assert left(table) == 50


@pytest.mark.parametrize("nonsense", NONSENSE, ids=range(len(NONSENSE)))
def test_nonsense_is_refused_and_the_rest_of_the_form_is_kept(table, nonsense):
    awarding = table.gm.tries.taps(table.home + "xp/", to=nonsense, xp=nonsense, reason="Kept")
    buying = buys(table, "talent", name="Kept", level=nonsense, match=nonsense, xp=nonsense)
    assert awarding.refusal.startswith("To: ")  # the page stays as it was typed
    assert buying.status == 422
    assert 'value="Kept"' in buying.markup
    assert not LedgerEntry.objects.exists()


def test_a_long_ledger_comes_thirty_at_a_time_and_all_of_it_counts(table):
    awarded = {"campaign": table.campaign, "character_id": table.id("Vex"), "status": "awarded", "xp": 10}
    LedgerEntry.objects.bulk_create(LedgerEntry(text=f"Night {n}.", **awarded) for n in range(1, 32))
    newer, older = (table.player.reads(ledger(table), page=number) for number in (1, 2))
    assert [each.count("Night") for each in (newer, older)] == [30, 1]
    assert "Older" in newer
    assert "Night 1." in older
    assert "Earned 310" in older


@pytest.mark.parametrize(
    ("line", "kind", "of", "sent", "price"),
    [
        ("dh2", "characteristic", "bs", {}, 100),  # Ballistic Skill and Finesse
        ("ow", "characteristic", "ag", {}, 250),  # Finesse only
        ("dh2", "characteristic", "fel", {"match": "two"}, 500),  # neither, whatever is sent
        ("dh2", "skill", "Athletics", {}, 200),  # everyone has General
        ("dh2", "talent", "", {"name": "Mighty Shot"}, 400),  # tier 3, with both
        ("dh2", "talent", "", {"name": "Two Weapon Wielder (Ballistic)"}, 300),  # tier 2, with both
        ("dh2", "talent", "", {"name": "Two-Weapon Wielder (Melee)"}, 450),  # Finesse only
        ("dh2", "talent", "", {"name": "Hatred (Orks)"}, 900),
        ("dh2", "talent", "", {"name": "Our Own", "level": 2, "match": "one"}, 450),
    ],
)
def test_the_price_follows_from_the_sheets_aptitudes(table, line, kind, of, sent, price):
    table.set(line=line)
    table.give("Vex", aptitudes=("BS", "finesse", "Offense"))
    award(table, 1000, "Vex")
    buys(table, kind, of, **{"level": 1} | sent)
    assert left(table) == 1000 - price
