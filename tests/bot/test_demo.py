import asyncio
import signal
import sys

import aiohttp


async def test_with_no_token_the_demo_serves_its_page_and_stops_cleanly():
    command = [sys.executable, "-u", "-c", "from bot.cli import main; main()", "run", "--or-demo"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        said = (await demo.stdout.readuntil(b"Ctrl+C")).decode()
        address = said.partition("The demo is at ")[2].split()[0]
        assert "Reset Token" in said and address.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as browser, browser.get(address) as page:
            assert page.status == 200
    finally:
        demo.send_signal(signal.SIGTERM)
    assert await demo.wait() == 0
