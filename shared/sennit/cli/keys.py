"""The commands that make tokens, keys and a deployment's secrets."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sennit import registry
from sennit.access.keys import PUBLISH_FIRST_S, RETIRE_AFTER_S, Keyring
from sennit.access.roles import roles_sql
from sennit.access.tokens import is_subject, person_token
from sennit.access.trust import renew_trust
from sennit.cli.terminal import note, print_json, write
from sennit.launch.provision import kubernetes_secrets, provision
from sennit.registry import front_door
from sennit.values.errors import InputError
from sennit.values.names import check_name
from sennit.values.settings import load_settings


def token(
    subject: Annotated[str, Argument(help="Whom the token names.")],
    role: Annotated[list[str] | None, Option(help="Such as approver. Repeatable.")] = None,
    hours: Annotated[float, Option(min=0, max=87_600, help="How long it is valid.")] = 24,
) -> None:
    if not is_subject(subject):
        raise InputError("The subject must be a name of 1 to 255 printable characters.")
    if not hours * 3600 >= 1:
        raise InputError("The token would never be valid. Give --hours a value above 0.")
    keyring = Keyring(load_settings().home, front_door())
    print(person_token(keyring, subject, role or [], hours * 3600))


def change(
    service: Annotated[str, Argument(help="The service whose keys these are.")],
    rotate: Annotated[bool, Option("--rotate", help="Add a new key.")] = False,
    retire: Annotated[bool, Option("--retire", help="Remove all but the newest.")] = False,
    now: Annotated[bool, Option("--now", help="Retire without the safe wait.")] = False,
) -> None:
    check_name(service)
    if now and not retire:
        raise InputError("--now goes with --retire.")
    if rotate and retire and not now:
        raise InputError(
            f"Rotate first, and retire {RETIRE_AFTER_S} seconds later; or add --now if the old "
            "key has leaked."
        )
    home = load_settings().home
    keyring = Keyring(home, service)
    # With a mistyped name, a leaked key would seem replaced while it is still in use.
    if not keyring.ids() and service not in registry.installed():
        raise InputError(
            f"No service named {service!r} is installed or has a key in {home}. Check the name, "
            "and SENNIT_HOME."
        )
    if rotate:
        note(f"Added {keyring.rotate()}.")
        if len(keyring.ids()) > 1 and not retire:
            note(
                f"It starts signing in {PUBLISH_FIRST_S} seconds. After {RETIRE_AFTER_S} seconds, "
                f"`sennit keys {service} --retire` removes the older keys."
            )
    if retire:
        retired = keyring.retire(now=now)
        note(f"Retired: {', '.join(retired) or 'nothing'}.")
        if retired and service == front_door():
            note("Tokens that `sennit token` made with those keys no longer work.")
    if rotate or retire:
        renew_trust(home)
    if not keyring.ids():
        note(f"{service} has no key yet. It makes one when it first signs; --rotate makes one now.")
    write("".join(f"{key_id}\n" for key_id in keyring.ids()))


def secrets(
    folder: Annotated[Path, Argument(help="Where the secrets are kept.")],
    kubernetes: Annotated[
        bool, Option("--kubernetes", help="Also print them as Secrets, for kubectl apply.")
    ] = False,
    plain_roles: Annotated[
        bool,
        Option("--plain-roles", help="Also print roles.sql for a host that refuses hashes."),
    ] = False,
) -> None:
    if kubernetes and plain_roles:
        raise InputError("--kubernetes and --plain-roles each print something. Give one at a time.")
    home, services = folder.expanduser().absolute(), list(registry.installed().values())
    # With a mistyped folder, kubectl would replace every secret of a running mesh.
    if kubernetes and not Keyring(home, front_door()).ids():
        raise InputError(
            f"{home} holds no secrets. Check the name or, for a new deployment, run this without "
            "--kubernetes first."
        )
    note(f"New in {home}: {', '.join(provision(home, services)) or 'nothing'}.")
    if kubernetes:
        print_json(kubernetes_secrets(home, services))
    if plain_roles:
        print(roles_sql(home, [each.name for each in services if each.handler], hashed=False))
