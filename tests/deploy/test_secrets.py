"""A deployment's secrets, as each container gets them."""

import json
import shutil
from base64 import b64decode

import psycopg
import pytest
import sqlalchemy as sa

from sennit.access.keys import Keyring
from sennit.access.roles import password_file, role_of
from sennit.access.tokens import Signer, person_token
from sennit.access.verifier import Verifier
from sennit.cli.keys import change, secrets
from sennit.store.database import Database
from sennit.store.tables import tasks
from sennit.values.caller import Caller
from sennit.values.errors import InputError, UnauthorizedError, UnavailableError
from sennit.values.settings import Settings

from .containers import project
from .manifests import AGENTS, EDGES, GATEWAY, SERVICES


@pytest.fixture
def folder(tmp_path, monkeypatch):
    secrets(made := tmp_path / "secrets")
    monkeypatch.setenv("SENNIT_HOME", str(made))
    return made


@pytest.fixture
def mount(folder, tmp_path_factory, capsys):
    """Gives each service a home that holds its Secret, as it is now, and nothing else."""

    def mount():
        capsys.readouterr()
        secrets(folder, kubernetes=True)
        homes = {}
        for secret in json.loads(capsys.readouterr().out)["items"]:
            name = secret["metadata"]["name"]
            homes[name] = tmp_path_factory.mktemp(name)
            files = {file: b64decode(data) for file, data in secret["data"].items()}
            project(files, homes[name] / "keys" / name)
        return homes

    return mount


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def hop_token(home, service):
    signer = Signer(Settings(home=home, auth="token"), service)
    return signer.hop_headers(Caller(subject="ann"), "http://peer")["Authorization"].split()[1]


async def accepts(home, token):
    try:
        await Verifier(Settings(home=home), None, GATEWAY).caller(token, lambda url: True)
    except UnauthorizedError:
        return False
    return True


def test_only_their_owner_can_read_them_and_no_two_deployments_share_one(folder, tmp_path):
    secrets(tmp_path / "other")
    assert {path.stat().st_mode & 0o077 for path in [folder, *contents(folder)]} == {0}
    passwords = [path.read_text() for path in tmp_path.rglob("*password")]
    assert len(set(passwords)) == 2 * (len(AGENTS) + 1) and min(map(len, passwords)) >= 40


def test_making_them_again_adds_what_is_missing_and_changes_nothing_else(folder):
    before = contents(folder)
    secrets(folder)
    assert contents(folder) == before

    password_file(folder, GATEWAY).unlink()
    secrets(folder)
    changed = {path for path, content in contents(folder).items() if before[path] != content}
    assert changed == {password_file(folder, GATEWAY), folder / "postgres/roles.sql"}


def test_a_mistyped_folder_replaces_no_secret_of_a_cluster(tmp_path, capsys):
    with pytest.raises(InputError, match="holds no secrets"):
        secrets(tmp_path / "secerts", kubernetes=True)
    assert capsys.readouterr().out == "" and not (tmp_path / "secerts").exists()


def test_no_container_gets_anothers_key_or_password(folder, mount):
    seen = {name: b"".join(contents(home).values()) for name, home in mount().items()}
    for path in [*folder.rglob("*.pem"), *folder.rglob("*password")]:
        assert [name for name in seen if path.read_bytes() in seen[name]] == [path.parent.name]


async def test_a_service_trusts_its_callers_and_an_agent_the_gateway_too(mount):
    homes = mount()
    tokens = {name: hop_token(homes[name], name) for name in SERVICES}
    pairs = [(caller, callee) for caller in SERVICES for callee in SERVICES if caller != callee]
    trusted = {(a, b) for a, b in pairs if await accepts(homes[b], tokens[a])}
    assert trusted == EDGES | {(GATEWAY, agent) for agent in AGENTS if agent != GATEWAY}


async def test_a_token_made_from_the_folder_opens_every_replica_of_the_gateway(folder, mount):
    token = person_token(Keyring(folder, "hr-gateway"), "ann", [], 60)
    assert [await accepts(mount()[GATEWAY], token) for _ in range(2)] == [True, True]


async def test_while_a_rotation_spreads_old_and_new_secrets_understand_each_other(mount):
    before = mount()
    change("employee-agent", rotate=True, retire=False, now=False)
    during = mount()
    for caller, callee in [(before, during), (during, before)]:
        token = hop_token(caller["employee-agent"], "employee-agent")
        assert await accepts(callee["employee-mcp"], token)


async def test_retiring_a_leaked_key_takes_it_from_those_who_trusted_it(folder, tmp_path):
    leaked = hop_token(folder, "employee-agent")
    change("employee-agent", rotate=True, retire=True, now=True)
    shutil.copytree(folder / "keys/employee-mcp", tmp_path / "mcp/keys/employee-mcp")
    assert not await accepts(tmp_path / "mcp", leaked)
    assert await accepts(tmp_path / "mcp", hop_token(folder, "employee-agent"))


async def test_a_damaged_list_of_trusted_keys_is_named(mount):
    homes = mount()
    (listed := homes["employee-mcp"] / "keys/employee-mcp/trusted.json").unlink()
    listed.write_text("{")
    with pytest.raises(UnavailableError, match=r"trusted\.json cannot be read"):
        await accepts(homes["employee-mcp"], hop_token(homes[GATEWAY], GATEWAY))


@pytest.mark.parametrize("name", ["*.jwk", "database-password"])
def test_a_secret_that_cannot_be_read_is_named(folder, name):
    # Root could read a file whatever its mode.
    [path] = folder.glob(f"keys/{GATEWAY}/{name}")
    path.unlink()
    path.mkdir()
    with pytest.raises(InputError, match=f"Cannot read {path}"):
        secrets(folder)


def test_an_emptied_password_is_refused(folder):
    password_file(folder, GATEWAY).write_text("\n")
    with pytest.raises(InputError, match="is empty"):
        secrets(folder)


def test_a_url_that_names_a_user_keeps_that_user(folder):
    def user(url):
        return Database(Settings(database_url=url), GATEWAY).engine.url.username

    assert user("postgresql://ann:pw@db/sennit") == "ann"
    assert user("postgresql://db/sennit?user=ann") is None
    assert user("postgresql://db/sennit") == "sennit_hr_gateway"


def store_of(service, database):
    return Database(Settings(database_url=f"postgresql://{database.address}"), service)


@pytest.mark.real
async def test_an_agent_reaches_its_own_tables_and_no_others(folder, database):
    for _ in range(2):
        database.execute((folder / "postgres/roles.sql").read_text())
    for agent in AGENTS:
        store_of(agent, database).migrate()

    store = store_of("travel-guide", database)
    assert await store.read(lambda db: db.scalar(sa.select(sa.func.count(tasks.c.id)))) == 0
    for statement in (
        "SELECT * FROM sennit_hr_gateway.tasks",
        "CREATE TABLE sennit_hr_gateway.mine ()",
        "SET ROLE sennit_hr_gateway",
    ):
        with pytest.raises(sa.exc.ProgrammingError, match="permission denied"):
            await store.write(lambda db, statement=statement: db.exec_driver_sql(statement))


@pytest.mark.real
def test_a_new_password_ends_the_old_one_and_needs_no_restart(folder, database):
    database.execute((folder / "postgres/roles.sql").read_text())
    store, old = store_of(GATEWAY, database), password_file(folder, GATEWAY).read_text()
    store.migrate()

    password_file(folder, GATEWAY).unlink()
    secrets(folder)
    database.execute((folder / "postgres/roles.sql").read_text())
    store.engine.dispose()

    assert store.server_version()
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(f"postgresql://{role_of(GATEWAY)}:{old}@{database.address}")


@pytest.mark.real
def test_a_host_that_refuses_hashes_gets_the_passwords_themselves(folder, database, capsys):
    capsys.readouterr()
    secrets(folder, plain_roles=True)
    database.execute(statements := capsys.readouterr().out)

    assert "SCRAM" not in statements
    assert store_of(GATEWAY, database).server_version()


@pytest.mark.real
def test_an_administrator_who_is_no_superuser_can_make_the_roles(folder, database):
    database.execute(f"CREATE ROLE admin_{database.name} LOGIN CREATEROLE PASSWORD 'pw'")
    database.execute(f"ALTER DATABASE {database.name} OWNER TO admin_{database.name}")
    # Roles belong to the server, where another test may have made these.
    statements = (folder / "postgres/roles.sql").read_text().replace("sennit_", "managed_")
    with psycopg.connect(f"postgresql://admin_{database.name}:pw@{database.address}") as admin:
        admin.autocommit = True
        admin.execute(statements)
        admin.execute(statements)
    owned = "SELECT count(*) FROM pg_namespace WHERE nspowner::regrole::text LIKE 'managed%'"
    assert database.execute(owned).fetchone() == (len(AGENTS),)


@pytest.mark.real
def test_a_database_that_was_made_with_no_locale_opens(database):
    name = f"{database.name}_ascii"
    database.execute(f"CREATE DATABASE {name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    store = Database(Settings(database_url=f"{database.owner_url}_ascii"), GATEWAY)
    store.migrate()
    assert store.server_version()[0].isdigit()
