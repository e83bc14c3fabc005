"""An event as Swiss-Manager stores it."""

import struct

CODES = {None: 0, "1:0": 1, "½:½": 2, "0:1": 3, "+:-": 4, "-:+": 5, "-:-": 6}


def marker(tag):
    return bytes((tag, 0xFF, 0x89, 0x44))


def strings(count, texts):
    raw = (texts.get(at, "").encode("utf-16-le") for at in range(count))
    return b"".join(struct.pack("<H", len(text) // 2) + text for text in raw)


def block(size, *fields):
    data = bytearray(size)
    for layout, at, value in fields:
        struct.pack_into(f"<{layout}", data, at, value)
    return bytes(data)


def tunx(event, codes=CODES):
    """The DWZ is written as the national rating. Ids must count from 1."""
    teams = list(dict.fromkeys(player.team for player in event.players if player.team))
    rounds = [
        [game for game in event.games if game.round == round_]
        for round_ in range(1, max(game.round for game in event.games) + 1)
    ]
    day = int(f"{event.end:%Y%m%d}")
    counts = ("H", 15, 2 * bool(teams)), ("H", 23, len(event.players)), ("H", 27, len(rounds))
    data = marker(0x93) + bytes(104) + strings(132, {0: event.name, 14: event.time_control})
    data += marker(0x95) + block(400, *counts, ("I", 79, day))[4:]
    offsets = [len(data)]
    data += marker(0xA3)
    for games in rounds:
        data += strings(16, {}) + block(76, ("I", 0, day), ("H", 6, len(games)))
    offsets.append(len(data))
    data += marker(0xA5)
    for seat, player in enumerate(event.players, 1):
        surname, forename = player.name.split(", ")
        data += strings(18, {0: surname, 1: forename, 5: f"NU{seat}", 9: player.club, 10: "GER"})
        data += block(
            134,
            *(("H", 32, player.elo or 0), ("H", 34, player.dwz or 0)),
            ("I", 38, (player.born or 0) * 10_000),
            *(("H", 52, teams.index(player.team) + 1 if teams else 0), ("H", 54, seat)),
        )
    offsets.append(len(data))
    data += marker(0xB3)
    for game in (game for games in rounds for game in games):
        code = codes[game.result] if game.black else 9
        data += struct.pack("<HHB16x", int(game.white), int(game.black or 0xFFFF), code)
    offsets.append(len(data))
    if teams:
        data += marker(0xB5) + bytes(50) + marker(0xC3) + bytes(30)
    return data + marker(0xD3) + struct.pack("<7I", *offsets, 0, 0, 0) + marker(0xE3)
