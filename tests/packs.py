"""The smallest packs, for tests of what the bot does with one."""


def gems(starting_lp, name="Quick"):
    return f'game = "soul-gems"\nname = "{name}"\n\n[numbers]\nstarting_lp = {starting_lp}\n'.encode()


def imps(health=2, name="Imps"):
    return (
        f'game = "whisperer"\nname = "{name}"\n\n[[card]]\nname = "Cinder Imp"\nhealth = {health}\n'.encode()
    )
