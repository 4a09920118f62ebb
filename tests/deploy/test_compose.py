"""Compose reads the file, and then its containers' commands run here as processes."""

import shutil
from contextlib import ExitStack

import httpx2
import pytest

from sennit.launch.ports import free_ports

from .containers import Container
from .manifests import GATEWAY, ROOT, SERVICES, compose_config, run

pytestmark = [pytest.mark.real, pytest.mark.timeout(900)]


def test_compose_accepts_the_file_with_every_profile_and_no_variable(tmp_path):
    assert {"ollama", "jaeger", *SERVICES} <= set(compose_config(tmp_path, "--profile", "*"))


def test_compose_can_refuse(tmp_path):
    text = (ROOT / "compose.yaml").read_text().replace("healthcheck", "health_check")
    (tmp_path / "compose.yaml").write_text(text)
    with pytest.raises(AssertionError, match="'health_check' not allowed"):
        compose_config(tmp_path, file=tmp_path / "compose.yaml")


@pytest.fixture
def project(tmp_path):
    """A folder with a company's directory, and a .env that was written for a laptop."""
    (tmp_path / "exports").mkdir()
    (tmp_path / "exports/staff.csv").write_text("name,skills\nIda Berg,Cobol\nJon Moss,Python\n")
    (tmp_path / ".env").write_text(
        "SENNIT_EMPLOYEES_FOLDER=./exports\nSENNIT_EMPLOYEES=staff.csv\n"
        "SENNIT_AUTH=local\nSENNIT_HOME=elsewhere\nSENNIT_EMPLOYEE_MCP_URL=http://127.0.0.1:0/mcp\n"
    )
    return tmp_path


def test_what_compose_would_run_answers_rotates_a_key_and_is_restored(image, database, project):
    config = compose_config(project)
    ports = dict(zip(SERVICES, free_ports(len(SERVICES)), strict=True))
    addresses = {f"{name}:8000": f"127.0.0.1:{port}" for name, port in ports.items()}
    addresses["postgres/sennit"] = database.address

    def container(name):
        service, mounts = config[name], {}
        for volume in service["volumes"]:
            source = mounts[volume["target"]] = project / "volumes" / volume["source"]
            if not source.exists():
                # Or the volume would belong to root.
                assert (image.root / volume["target"][1:]).is_dir()
                source.mkdir(parents=True)
        argv = [word.replace("$$", "$") for word in service["entrypoint"] + service["command"]]
        env = image.env | service.get("environment", {})
        where = {"port": ports.get(name, 0), "workdir": service.get("working_dir", "/")}
        return Container(project / name, argv, env, mounts, addresses, **where)

    def succeeds(done):
        assert done.returncode == 0, done.stderr
        return done.stdout

    secrets = container("secrets")
    succeeds(secrets.execute())
    # What PostgreSQL's image does with POSTGRES_PASSWORD_FILE.
    password = (project / "volumes/postgres-secrets/password").read_text()
    database.execute(f"CREATE ROLE postgres SUPERUSER LOGIN PASSWORD '{password}'")
    roles = container("roles")
    roles.env["PATH"] += ":" + shutil.which("psql").removesuffix("/psql")
    succeeds(roles.execute())

    with ExitStack() as stack:
        running = {name: container(name) for name in SERVICES}

        def is_healthy(name):
            return running[name].execute(*config[name]["healthcheck"]["test"][1:]).returncode == 0

        assert not is_healthy(GATEWAY)
        for each in running.values():
            each.start()
            stack.callback(each.kill)
        for each in running.values():
            each.wait_for("/ready")
        assert all(map(is_healthy, SERVICES))

        def log_in():
            token = succeeds(running[GATEWAY].execute("sennit", "token", "ann")).strip()
            http.headers["Authorization"] = f"Bearer {token}"

        gateway = f"http://127.0.0.1:{ports[GATEWAY]}"
        http = stack.enter_context(httpx2.Client(base_url=gateway, timeout=120, trust_env=False))

        def ask(question):
            return http.post("/inquire", json={"question": question})

        assert ask("who knows Cobol?").status_code == 401
        log_in()
        assert "I. Berg" in ask("who knows Cobol?").text
        assert "Hanifaru Bay" in ask("I want to go to Maldives").text
        dump, before = project / "sennit.dump", http.get("/tasks").json()
        run("pg_dump", "-Fc", "--file", dump, database.owner_url)

        succeeds(secrets.execute("sennit", "keys", GATEWAY, "--rotate", "--retire", "--now"))
        assert ask("who knows Python?").status_code == 401
        log_in()
        assert "J. Moss" in ask("who knows Python?").text

        for each in running.values():
            each.kill()
        server = database.owner_url.replace(database.name, "postgres")
        run("pg_restore", "--clean", "--create", "-d", server, dump)
        running[GATEWAY].start()
        running[GATEWAY].wait_for("/ready")
        assert len(before) == 2 and http.get("/tasks").json() == before
