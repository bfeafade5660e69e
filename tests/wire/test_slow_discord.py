"""Rate limits and slow uploads."""

from tests.wire.playing import begin, end_turn, is_post, turn_pings


async def test_a_short_rate_limit_is_waited_out(discord):
    server = discord.add_server()
    players = server.join("alice"), server.join("bob")
    await discord.start_bot()
    first, second = await begin(*players)
    with discord.rest.rate_limited("POST /channels/*/messages", 0.5) as refused:
        await end_turn(first, second)
    assert len(refused) == 1
    # The picture is read again from its start for the second try.
    repeat = [each for each in discord.rest.requests if is_post(each)][-1]
    assert repeat.files[0].fp.getvalue() == refused[0].files[0].fp.getvalue()
    assert turn_pings(second)[-1].attachments[0]["size"] > 1000
