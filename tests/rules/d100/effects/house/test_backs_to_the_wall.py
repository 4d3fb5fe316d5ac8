from tests.rules.scenes import fires, game, pc, strikes

DESPERATE = game("dh2", "backs_to_the_wall")


def test_half_dead_is_ten_better_in_melee_only():
    def needs(attack, damage, under=DESPERATE):
        vex = pc(ws=35, bs=35, wounds=12, damage=damage)
        return attack(vex, under=under).rolling(attack=90).result.target_number

    assert needs(strikes, damage=6) == 55  # WS 35 + 10 single attack + 10
    assert needs(strikes, damage=5) == 45
    assert needs(fires, damage=6) == 45
    assert needs(strikes, damage=6, under=game("dh2")) == 45
