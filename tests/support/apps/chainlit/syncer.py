import asyncio

sync = asyncio.run
