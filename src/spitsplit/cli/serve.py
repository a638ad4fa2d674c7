"""`spitsplit serve`."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from ..page.site import is_site
from . import places
from .backup import chosen_database
from .errors import BadInput, BadUsage, harmless
from .invitation import print_invitation

log = logging.getLogger(__name__)

T = TypeVar("T")

_HOSTING = "Hosting"


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def _option(flag: str, help: str, **more: Any) -> Any:
    """A flag that a SPITSPLIT_ variable can set too."""
    variable = "SPITSPLIT_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(flag, help=help, envvar=variable, **more)


def _hosting(flag: str, help: str, **more: Any) -> Any:
    return _option(flag, help, rich_help_panel=_HOSTING, **more)


def serve(
    context: typer.Context,
    host: Annotated[
        str | None, _option("--host", "Listen here instead of on 127.0.0.1.", metavar="H")
    ] = None,
    port: Annotated[
        int, _option("--port", "The port; 0 picks a free one.", min=0, max=65535, metavar="N")
    ] = 8052,
    lan: Annotated[
        bool, _option("--lan", "Let phones on this network join, and show a QR code.")
    ] = False,
    data: Annotated[
        Path | None, _option("--data", "Keep matches in this folder.", metavar="DIR")
    ] = None,
    database: Annotated[
        str | None, _option("--database", "Keep them in PostgreSQL instead.", metavar="URL")
    ] = None,
    no_browser: Annotated[bool, _option("--no-browser", "Don't open a browser.")] = False,
    bot: Annotated[
        list[str] | None,
        _option("--bot", "Offer your own bot as an opponent. Repeatable.", metavar="MODULE:CLASS"),
    ] = None,
    bot_time_limit: Annotated[
        float, _option("--bot-time-limit", "Its time for a decision.", metavar="SECONDS")
    ] = 5,
    public_url: Annotated[
        str | None, _hosting("--public-url", "The address in invitations.", metavar="URL")
    ] = None,
    prefix: Annotated[
        str | None, _hosting("--prefix", "Serve under this path, as /cards.", metavar="PATH")
    ] = None,
    trust_proxy: Annotated[
        bool, _hosting("--trust-proxy", "Believe X-Forwarded-For, -Proto and -Host.")
    ] = False,
    site: Annotated[
        str | None, _hosting("--site", "Offer offline play from this built site.", metavar="DIR")
    ] = None,
    metrics: Annotated[
        str | None, _hosting("--metrics", "Serve Prometheus metrics here.", metavar="[HOST:]PORT")
    ] = None,
    limit: Annotated[
        list[str] | None, _hosting("--limit", "Change a limit, as tables=500.", metavar="KEY=N")
    ] = None,
    expire_days: Annotated[
        float, _hosting("--expire-days", "Delete tables untouched for so long.", metavar="DAYS")
    ] = 30,
    typed_names: Annotated[
        bool, _hosting("--typed-names", "Show typed names to strangers too.")
    ] = False,
    contact: Annotated[
        str | None, _hosting("--contact", "Your email or web page, for players.", metavar="ADDRESS")
    ] = None,
    log_level: Annotated[
        LogLevel,
        _hosting(
            "--log-level", "Log info, warning or error.", metavar="LEVEL", case_sensitive=False
        ),
    ] = LogLevel.WARNING,
) -> None:
    """Serve the game, and open it in a browser."""
    from ..server.http.addresses import ALL_NETWORKS, is_local
    from ..server.ops.logs import set_up_logs
    from ..server.run import CantListen, run
    from ..server.settings import Limits, Settings
    from ..store.errors import StoreError
    from .offered_bots import bot_sources, print_offer, try_bot

    try:
        limits = Limits.parse(limit or ())
    except ValueError as error:
        raise BadUsage(f"{_given_as(context, 'limit')}: {error}") from None
    for key in ("commands", "requests", "sockets"):
        if not getattr(limits, key):
            raise BadUsage(f"the limit {key} must be at least 1; to lift it, give a large number")
    if not 0 < expire_days <= 36_500:
        raise BadUsage(f"{_given_as(context, 'expire_days')} must be above 0 and at most 36500")
    if not 0 < bot_time_limit <= 600:
        raise BadUsage(f"{_given_as(context, 'bot_time_limit')} must be above 0 and at most 600")
    host = _read(context, "host", host, places.listening_host)
    origin, public_path = _read(context, "public_url", public_url, places.public_place) or (
        None,
        "",
    )
    path = _read(context, "prefix", prefix, places.path_prefix) or public_path
    if public_path not in ("", path):
        names = _given_as(context, "prefix"), _given_as(context, "public_url")
        raise BadUsage(f"{names[0]} and the path of {names[1]} differ")
    sources = bot_sources(bot or [], _given_as(context, "bot"))
    set_up_logs(log_level)
    tried = {name: try_bot(name, source, bot_time_limit) for name, source in sources.items()}
    settings = Settings(
        host=host or (ALL_NETWORKS if lan else "127.0.0.1"),
        port=port,
        data=data,
        database=chosen_database(context, database),
        prefix=path,
        public_origin=origin,
        trust_proxy=trust_proxy,
        site=_read(context, "site", site, _site_folder),
        metrics=_read(context, "metrics", metrics, places.metrics_place),
        expire_days=expire_days,
        typed_names=typed_names,
        contact=_read(context, "contact", contact, places.contact_address),
        limits=limits,
        bots={name: examined.games for name, examined in tried.items()},
        bot_sources=sources,
        bot_time_limit=bot_time_limit,
        seed=os.environ.get("_SPITSPLIT_SEED"),
        tempo=float(os.environ.get("_SPITSPLIT_TEMPO", 1)),
        equalise="_SPITSPLIT_NO_EQUALISE" not in os.environ,
        reload_files="_SPITSPLIT_DEV" in os.environ,
    )

    def announce(own: str, others: dict[str, str], location: str) -> None:
        print(f"Spit & Split is at {own}{path}/")
        if lan and not is_local(own):
            others = {own: ""}
        if others:
            chosen = {origin: ""} if origin else {}
            print_invitation({f"{at}{path}/": name for at, name in (chosen | others).items()})
        elif lan and settings.host == ALL_NETWORKS:
            print("This machine has no address on a network, so no other device can join yet.")
        elif lan:
            print(f"To invite other devices, leave out {_given_as(context, 'host')}.")
        elif origin:
            print(f"Friends open {origin}{path}/")
        elif not (host or trust_proxy):
            print("To play a friend on this network, start it with --lan.")
        for name, examined in tried.items():
            print_offer(name, examined, own + path)
        print(f"Matches are kept in {harmless(location)}. Ctrl-C stops.", flush=True)
        if not no_browser:
            _open_browser(f"{own}{path}/")

    _warn_of_unknown_variables(context)
    try:
        run(settings, announce)
    except (CantListen, StoreError) as error:
        raise BadInput(str(error)) from None


def _warn_of_unknown_variables(context: typer.Context) -> None:
    """Not an error, as Kubernetes and the like set variables named after a service."""
    known = [option.envvar for option in context.command.params]
    for name in sorted(os.environ):
        if name.startswith("SPITSPLIT_") and name not in known:
            log.warning("unknown setting ignored", extra={"variable": name})


def _given_as(context: typer.Context, name: str) -> str:
    """The variable or the flag, whichever set this parameter."""
    option = next(option for option in context.command.params if option.name == name)
    source = context.get_parameter_source(name)
    return str(option.envvar) if source and source.name == "ENVIRONMENT" else option.opts[0]


def _read(
    context: typer.Context, name: str, text: str | None, read: Callable[[str], T]
) -> T | None:
    """What `read` makes of a parameter, if it is set. A refusal names the variable or the flag."""
    try:
        return read(text) if text else None
    except ValueError as error:
        raise BadUsage(f"{_given_as(context, name)} {error}") from None


def _site_folder(text: str) -> Path:
    try:
        if is_site(Path(text)):
            return Path(text).absolute()
    except OSError as error:
        raise ValueError(f"can't be read: {error.strerror}") from None
    raise ValueError(f"must be a folder that `make site` wrote, and {harmless(text)} is not")


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, `webbrowser` would start a text browser over our own output.
    screen = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if screen or sys.platform != "linux":
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
