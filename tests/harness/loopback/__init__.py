"""A stand-in for Discord on 127.0.0.1, and the real bot as a process that talks to it.

Unlike simcord's own runner, this goes through discord.py's sockets, retries and clock, so it
has concurrency, latency, rate limits and signals.

    async with Loopback() as discord:
        table = Server(discord)
        async with BotProcess(discord, folder) as bot:
            await bot.start()
            draft = await table.join("Ada").slash("traveller roll", name="Kell")

| Module | Holds |
|---|---|
| `api` | `Loopback`: the HTTP API and CDN over simcord's backend, with latency and faults |
| `gateway` | `Loopback.gateway`: sessions, shards, drops and RESUME |
| `people` | `Server` and `Member`, who send interactions; `Asked`, the wait for an answer |
| `process` | `BotProcess`: `rollwright run`, or any other discord.py program |
| `child` | What that process runs first: it can reach this server and nothing else |
"""
