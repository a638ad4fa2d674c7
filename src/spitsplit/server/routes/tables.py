"""Making, finding and joining tables."""

import logging
from datetime import date

from aiohttp import web
from msgspec.structs import replace

from ...driver.room_driver import RoomDriver
from ...rooms import aliases, daily, offers, requests, seating
from ...rooms.model import TableRow
from ...rooms.my_matches import record_file_name
from ...rooms.refusal import Refusal
from ...rules import GAMES
from ...store import players
from ...store.daily import tries
from ...store.errors import CodeTaken
from ..context import Context, context
from ..http.addresses import client_address, table_link
from ..http.bodies import json_response, qr_response, read_json
from ..http.identity import COOKIE, new_secret, player_for, player_of, secret_of, set_secret
from ..http.names import checked_name

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

_LISTED = 30


@routes.post("/api/tables")
async def create(request: web.Request) -> web.Response:
    server, secret = context(request), await secret_for_seat(request)
    player, address = player_for(secret), client_address(request)
    wanted = await read_json(request, seating.NewTable)
    for new_seat in wanted.seats:
        new_seat.name = checked_name(new_seat.name) if new_seat.kind == "me" else ""
    row = seating.new_row(wanted, player, server.dealer, server.host_bots.games)
    row = aliases.among_strangers(row, server.settings.typed_names)
    if row.daily:
        new_id = row.id
        row = daily.table_for_try(row, *await server.database.run(tries, server.store, player))
        if row.id != new_id:
            return json_response({"id": row.id})
    server.rooms.check_capacity()
    server.host_bots.check_table(row)
    server.new_tables.spend(player, address)
    if seating.has_adaptive_bot(row):
        row = requests.with_matched_bots(row, await _bot_results(server, player, row.game))
    while True:
        try:
            await server.database.run(server.store.create_table, row)
            break
        except CodeTaken:
            row = replace(row, code=server.dealer.new_code())
    log.info("table made", extra={"game": row.game, "seats": len(row.seats)})
    response = json_response({"id": row.id})
    set_secret(request, response, secret)
    return response


@routes.get("/api/tables")
async def listed(request: web.Request) -> web.Response:
    server = context(request)
    rows = await server.database.run(server.store.listed_tables, _LISTED)
    # A table that was listed under typed names comes back once its room has replaced them.
    rows = [row for row in rows if row.aliases or server.settings.typed_names]
    # The store's order changes every few seconds, which would move a row from under a finger.
    rows.sort(key=lambda row: row.id)
    return json_response({"tables": [requests.listing(row) for row in rows]})


@routes.get("/api/codes/{code}")
async def by_code(request: web.Request) -> web.Response:
    server, client = context(request), (player_of(request), client_address(request))
    # Paid for first and refunded if right, or guesses sent together would all pass the check.
    server.wrong_codes.spend(*client)
    code = seating.plain_code(request.match_info["code"])
    table_id = await server.database.run(server.store.table_for_code, code)
    party_id = None if table_id else await server.database.run(server.store.parties.for_code, code)
    if not (table_id or party_id):
        raise Refusal(404, "wrong_code", "no table or party has that code")
    server.wrong_codes.refund(*client)
    return json_response({"id": table_id} if table_id else {"party": party_id})


@routes.get("/api/tables/{table}")
async def look(request: web.Request) -> web.Response:
    table_id = request.match_info["table"]
    link = table_link(request, table_id)
    return json_response(await context(request).rooms.look(table_id, player_of(request), link))


@routes.post("/api/tables/{table}/join")
async def join(request: web.Request) -> web.Response:
    secret = await secret_for_seat(request)
    player, wanted = player_for(secret), await read_json(request, requests.Join)
    wanted.name, wanted.names = checked_name(wanted.name), list(map(checked_name, wanted.names))
    driver = await _open(request)
    response = await _change(request, driver, player, requests.join(driver.room, player, wanted))
    set_secret(request, response, secret)
    return response


@routes.post("/api/tables/{table}/leave")
async def leave(request: web.Request) -> web.Response:
    driver, player = await _open(request), player_of(request)
    return await _change(request, driver, player, requests.leave(driver.room, player))


@routes.post("/api/tables/{table}/seat")
async def seat(request: web.Request) -> web.Response:
    wanted = await read_json(request, requests.Seat)
    driver, player = await _open(request), player_of(request)
    results = await _bot_results(context(request), player, driver.room.row.game)
    row = requests.reseat(driver.room, player, wanted, results)
    context(request).host_bots.check_capacity([wanted.bot])
    return await _change(request, driver, player, row)


@routes.post("/api/tables/{table}/listed")
async def set_listed(request: web.Request) -> web.Response:
    wanted = await read_json(request, requests.Listed)
    driver, player = await _open(request), player_of(request)
    row = requests.set_listed(driver.room, player, wanted)
    return await _change(request, driver, player, row)


@routes.post("/api/tables/{table}/rematch")
async def rematch(request: web.Request) -> web.Response:
    wanted = await read_json(request, offers.Rematch)
    driver, player = await _open(request), player_of(request)
    game = wanted.game if wanted.game in GAMES else driver.room.row.game
    adaptive = requests.needs_results(driver.room.row, wanted)
    results = await _bot_results(context(request), player, game) if adaptive else ()
    row = requests.rematch(driver.room, player, wanted, results)
    if driver.room.finished and not wanted.cancel:
        context(request).host_bots.check_table(row)
    return await _change(request, driver, player, row)


@routes.post("/api/tables/{table}/close")
async def close(request: web.Request) -> web.Response:
    driver, player = await _open(request), player_of(request)
    return await _change(request, driver, player, requests.close(driver.room, player))


@routes.post("/api/tables/{table}/key")
async def seat_key(request: web.Request) -> web.Response:
    driver, player = await _open(request), player_of(request)
    row = requests.ask_for_key(driver.room, player, context(request).dealer)
    await driver.change(row)
    return json_response({"key": seating.key_of(row, player)})


@routes.get("/api/tables/{table}/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    table_id = request.match_info["table"]
    table = await context(request).rooms.look(table_id, None, table_link(request, table_id))
    return qr_response(table["link"])


@routes.get("/api/matches/{match}/record")
async def record(request: web.Request) -> web.Response:
    match_id = request.match_info["match"]
    body = await context(request).finished_record(match_id)
    name = record_file_name(match_id, body, date.today().isoformat())
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type="application/jsonl", headers=headers)


async def _open(request: web.Request) -> RoomDriver:
    return await context(request).rooms.open(request.match_info["table"])


async def _change(
    request: web.Request, driver: RoomDriver, player: str | None, row: TableRow
) -> web.Response:
    """Save `row`, and answer with the `table` message."""
    await driver.change(row)
    return json_response(driver.room.describe(player, table_link(request, row.id)))


async def _bot_results(server: Context, player: str | None, game: str) -> requests.BotResults:
    query = server.store.bot_results
    return await server.database.run(query, player or "", game, requests.RESULTS_FOLLOWED)


async def secret_for_seat(request: web.Request) -> str:
    """The request's secret, or a new one if it has none or its cookie was retired elsewhere.

    Whoever kept the old private link must not see what this browser plays from now on. A program
    that sends its secret in a header goes on with it, as it would not learn of a new one.
    """
    server, secret = context(request), secret_of(request)
    if secret and secret == request.cookies.get(COOKIE):
        retired = await server.database.run(players.is_retired, server.store, player_for(secret))
        secret = None if retired else secret
    return secret or new_secret()
