import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed

from hardlanding_bridge import greeting, server
from hardlanding_rules import Kind, RuleSet
from tests.running import KEY

HELLO = {"type": "hello", "protocol": 1, "key": KEY, "world": "w"}


async def closing(client):
    with pytest.raises(ConnectionClosed) as caught:
        await asyncio.wait_for(client.recv(), 10)
    return caught.value.rcvd


async def http(port, path, method="GET"):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"{method} {path} HTTP/1.1\r\nHost: x\r\nOrigin: https://game.example\r\n\r\n".encode())
    reply = (await reader.read()).decode()
    writer.close()
    return reply


async def test_an_event_gets_its_outcome(served, fall):
    client = await served.join()
    assert "harnmaster" in [rules["name"] for rules in client.welcome["rules"]]
    reply = await served.ask(client, fall)
    (roll,), (effect,) = reply["rolls"], reply["effects"]
    assert (reply["type"], reply["id"], reply["choices"]) == ("outcome", "e1", [])
    assert roll == {
        "label": "damage",
        "body": "a",
        "formula": "3d6",
        "faces": roll["faces"],
        "total": sum(roll["faces"]),
        "is_damage": True,
    }
    assert effect.pop("location").endswith("Foot")
    assert effect.pop("band") == max(least for least in (1, 5, 9, 13, 17) if least <= roll["total"])
    assert effect == {"type": "damage", "target": "a", "amount": roll["total"], "damage_type": "blunt"}


async def test_the_welcome_gives_a_role_only_to_fields_that_have_one(served):
    client = await served.join()
    (pf2e,) = [rules for rules in client.welcome["rules"] if rules["name"] == "pf2e"]
    assert [field["role"] for field in pf2e["kinds"][0]["inputs"] if "role" in field] == [
        "deliberate",
        "edge",
        "climb_dc",
        "long_jump",
        "edge_save",
        "climb",
        "climb",
    ]


async def test_a_seed_gives_the_same_dice_under_any_id_and_a_short_one_is_invalid(served, fall):
    client, seeded = await served.join(), fall | {"seed": "0123456789abcdef"}
    first, second = [await served.ask(client, seeded | {"id": name}) for name in ("e1", "e2")]
    assert second == first | {"id": "e2"}
    refused = await served.ask(client, fall | {"seed": "short"})
    assert (refused["id"], refused["code"]) == ("e1", "invalid")
    assert "seed: Type text of 16 to 128 characters." in refused["message"]


@pytest.mark.parametrize(
    ("hello", "code", "words"),
    [
        (HELLO | {"key": "wrông"}, 4001, "Wrong key"),
        (HELLO | {"protocol": 0, "key": "wrong"}, 4002, "Update the module"),
        ({"type": "hello", "protocol": 2, "token": {}}, 4002, "Update the bridge"),
        (HELLO | {"world": ""}, 4003, "hello"),
        ({"type": "event"}, 4003, "hello"),
        ("{", 4003, "hello"),
    ],
)
async def test_a_bad_hello_is_closed_with_a_reason(served, hello, code, words):
    client = await served.open()
    await client.send(json.dumps(hello))
    frame = await closing(client)
    assert (frame.code, words in frame.reason) == (code, True)


async def test_silence_is_closed(served, monkeypatch):
    monkeypatch.setattr(greeting, "HELLO_SECONDS", 0.05)
    assert (await closing(await served.open())).code == 4003


async def test_silent_connections_are_capped_and_a_gm_still_gets_in(served, fall, monkeypatch):
    monkeypatch.setattr(greeting, "MAX_PENDING", 5)
    member = await served.join()
    silent = [await asyncio.open_connection("127.0.0.1", served.port) for _ in range(12)]
    newcomer = await served.join()
    for reader, _ in silent[:8]:
        assert await asyncio.wait_for(reader.read(), 2) == b""
    assert not any(reader.at_eof() for reader, _ in silent[8:])
    assert await served.ask(member, fall) == await served.ask(newcomer, fall)
    for _, writer in silent:
        writer.close()


async def test_the_size_limit(served, fall):
    client = await served.join()
    assert (await served.ask(client, json.dumps(fall).ljust(65536)))["type"] == "outcome"
    await client.send(json.dumps(fall).ljust(65537))
    assert (await closing(client)).code == 1009


async def test_errors_keep_the_connection_open(served, fall):
    client = await served.join()
    for message, event_id, code in [
        ("not json", None, "invalid"),
        (b"\xff\x00", None, "invalid"),
        ("[" * 60_000, None, "invalid"),
        (HELLO, None, "invalid"),
        (fall | {"id": "x" * 129}, None, "invalid"),
        (fall | {"surface": "lava"}, "e1", "invalid"),
        (fall | {"rules": "nope"}, "e1", "unknown-rules"),
        (fall | {"kind": "burn"}, "e1", "unsupported"),
        (fall | {"distance": {"value": 3, "unit": "sq"}}, "e1", "unknown-unit"),
        (fall | {"type": "odds", "rules": "nope"}, "e1", "unknown-rules"),
    ]:
        reply = await served.ask(client, message)
        assert (reply["type"], reply["id"], reply["code"]) == ("error", event_id, code)
    assert (await served.ask(client, fall))["type"] == "outcome"


async def test_a_failing_rule_set_is_an_internal_error(served, book, fall):
    book.add(RuleSet("broken", "Broken", {"fall": Kind(lambda case: 1 / 0)}))
    client = await served.join()
    reply = await served.ask(client, fall | {"rules": "broken", "inputs": {}, "subject": {"id": "a"}})
    assert reply["code"] == "internal"
    assert (await served.ask(client, fall))["type"] == "outcome"


async def test_one_writer_per_world_and_the_role_passes_on(served, fall):
    first, second, third, elsewhere = [await served.join(world) for world in "wwwx"]
    assert [client.welcome["writer"] for client in (first, second, third, elsewhere)] == [True, False, False, True]
    await first.close()
    assert json.loads(await second.recv()) == {"type": "writer", "writer": True}
    assert (await served.ask(third, fall))["type"] == "outcome"


async def test_a_writer_that_misses_its_pings_loses_the_role(served, monkeypatch):
    monkeypatch.setattr(server, "PING_SECONDS", 0.3)
    frozen, waiting = await served.join(), await served.join()
    frozen.transport.pause_reading()
    assert json.loads(await asyncio.wait_for(waiting.recv(), 5))["writer"] is True


async def test_odds_do_not_hold_up_events(served, fall):
    client = await served.join()
    await client.send(json.dumps(fall | {"type": "odds", "id": "preview", "extra": "30d6, 30d6"}))
    assert (await served.ask(client, fall))["type"] == "outcome"
    odds = json.loads(await client.recv())
    assert (odds["type"], odds["id"], odds["simulated"]) == ("odds", "preview", True)
    assert odds["targets"][0]["average"] == pytest.approx(220.5, abs=1.5)


async def test_health_answers_any_origin(served):
    reply = await http(served.port, "/health")
    assert reply.startswith("HTTP/1.1 200")
    assert "Access-Control-Allow-Origin: *" in reply
    assert (await http(served.port, "/health", "HEAD")).endswith("\r\n\r\n")


async def test_the_practice_table_is_served_under_a_policy_and_without_the_key(served):
    reply = await http(served.port, "/?core=13")
    assert "default-src 'none'" in reply
    assert "<html" in reply
    assert KEY not in reply


@pytest.mark.parametrize(
    "path", ["/modules/hard-landing/../pyproject.toml", "/modules/hard-landing/%2e%2e/LICENSE", "/key", "/modules/"]
)
async def test_only_listed_files_are_served(served, path):
    assert (await http(served.port, path)).startswith("HTTP/1.1 404")


async def test_a_queue_of_odds_holds_up_neither_events_nor_the_writers_role(served, fall):
    client, successor = await served.join(), await served.join()
    for _ in range(40):
        await client.send(
            json.dumps(fall | {"type": "odds", "distance": {"value": 200_000, "unit": "ft"}, "round_seconds": 6})
        )
    assert (await served.ask(client, fall))["type"] == "outcome"
    await client.close()
    assert json.loads(await asyncio.wait_for(successor.recv(), 10))["writer"] is True
