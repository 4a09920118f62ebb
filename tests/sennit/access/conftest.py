"""Three meshes: `office` in token mode, `strict` with small limits, and `home` in local mode."""

import json
import threading
import time
import uuid
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

from sennit.access.keys import Keyring
from sennit.testing import Harness, Mesh, ModelServer

from ..cli.shell import Shell

SERVICES = Path(__file__).parent / "services"
STRICT = {
    "SENNIT_AUTH": "token",
    "SENNIT_SELF_APPROVAL": "true",
    "SENNIT_MAX_BODY_BYTES": "4096",
    "SENNIT_RATE_LIMIT": "30",
    "SENNIT_MAX_RUNNING": "2",
    "SENNIT_MAX_QUEUED": "1",
    "SENNIT_WAIT_DAYS": "2",
    "SENNIT_PUBLIC_URL": "https://agents.example/teams/clerk",
}


class Site(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.answer(self.server.documents.get(self.path))

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.authorizations.append(self.headers["Authorization"])
        self.answer(None)

    def answer(self, document):
        body = json.dumps(document).encode()
        self.send_response(200 if document else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Issuer(ThreadingHTTPServer):
    """An OIDC provider. It also has an agent's card, and notes the tokens that calls bring."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Site)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.authorizations = []
        interface = {"url": self.url, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        self.documents = {
            "/.well-known/openid-configuration": {
                "issuer": self.url,
                "jwks_uri": f"{self.url}/keys",
            },
            "/.well-known/agent-card.json": {
                "name": "listener",
                "description": "Listens",
                "supportedInterfaces": [interface],
                "capabilities": {"extensions": [{"uri": "urn:sennit:mesh:1"}]},
            },
        }
        self.rotate()

    def rotate(self):
        self.key, self.key_id = rsa.generate_private_key(65537, 2048), uuid.uuid4().hex
        public = RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        self.documents["/keys"] = {"keys": [{**public, "kid": self.key_id, "use": "sig"}]}

    def claims(self, subject, *roles, **changes):
        usual = {"iss": self.url, "aud": "staff-portal", "exp": time.time() + 3600}
        claims = usual | {"sub": subject, "realm_access": {"roles": roles}} | changes
        return {name: value for name, value in claims.items() if value is not None}

    def token(self, subject, *roles, **changes):
        claims = self.claims(subject, *roles, **changes)
        return jwt.encode(claims, self.key, "RS256", {"kid": self.key_id})


class Requests:
    """What these tests send to a mesh of either kind."""

    def hop_token(self, service, subject, *roles, to):
        """What that service would send to that address."""
        claims = {"sub": subject, "roles": roles, "aud": to, "exp": time.time() + 600}
        return Keyring(self.home, service).sign(claims)

    def add_key(self, service, age_s):
        """Rotate as if it had happened that long ago."""
        # Running services see this too, and sign by `time`, which stays true.
        then = SimpleNamespace(time=time.time, time_ns=lambda: time.time_ns() - age_s * 10**9)
        with patch("sennit.access.keys.time", then):
            return Keyring(self.home, service).rotate()

    def shell(self):
        """The `sennit` command, on this mesh's home."""
        return Shell(self.folder)

    def send(self, method, path, token=None, *, at=None, headers=None, **options):
        headers = self.headers(token) | (headers or {})
        return self.http.request(method, self.url(at) + path, headers=headers, **options)

    def rpc(self, method, params, token=None, *, at=None, path="/"):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        version = {"A2A-Version": "0.3" if "/" in method else "1.0"}
        return self.send("POST", path, token, at=at, json=body, headers=version)

    def say(self, method, text, token=None, *, at=None, path="/", sennit=None, **fields):
        """Send a message in the version of A2A that `method` belongs to."""
        message = {"role": "ROLE_USER", "parts": [{"text": text}]}
        if "/" in method:
            message = {"role": "user", "parts": [{"kind": "text", "text": text}]}
        message |= {"messageId": uuid.uuid4().hex, **fields}
        if sennit:
            message["metadata"] = {"sennit": json.dumps(sennit)}
        return self.rpc(method, {"message": message}, token, at=at, path=path)

    def use_tool(self, tool, token=None, *, at="clerk", path="/mcp", headers=None, **arguments):
        params = {"name": tool, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {"Accept": "application/json, text/event-stream"} | (headers or {})
        return self.send("POST", path, token, at=at, json=body, headers=headers)

    def lines(self, name):
        """Of a file that a service wrote beside its home."""
        path = self.home.parent / name
        return path.read_text().splitlines() if path.exists() else []


class Office(Requests, Harness):
    pass


class OfficeOfProcesses(Requests, Mesh):
    pass


@pytest.fixture(scope="session")
def issuer():
    with Issuer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def open_office(issuer, model):
    """Starts a gateway, a relay, a clerk and these services, for the rest of the module."""

    def start(*more, processes=False, **env):
        env |= {
            "SENNIT_AUTH": "token",
            "SENNIT_PEERS": issuer.url,
            "SENNIT_MESH_PEERS": issuer.url,
            "SENNIT_OIDC_ISSUER": issuer.url,
            "SENNIT_OIDC_AUDIENCE": "staff-portal",
            "SENNIT_OIDC_ROLES_CLAIM": "realm_access.roles",
            "EMPLOYEE_MCP_ROLE": "hr",
            "BANK_API_KEY": "bank-key-5f1c9e77",
        }
        kind = OfficeOfProcesses if processes else Office
        mesh = kind("hr-gateway", SERVICES / "relay.py", SERVICES / "clerk.py", *more, env=env)
        for name in {"support", "refunds", "clerk"} & mesh.members.keys():
            mesh.members[name].env.update(model.env(), OPENAI_API_KEY="sk-model-key-83b2d4")
        if "vault" in mesh.members:
            # As in a cluster: a home of its own, and a list of whom it trusts.
            mesh.members["vault"].env.update(
                SENNIT_HOME=str(mesh.folder / "vault"),
                SENNIT_TRUST=f"hr-gateway={mesh.url()}",
                SENNIT_ALLOWED_HOSTS="vault.sennit.svc,vault.sennit.svc:80",
            )
        for name in ("hr-gateway", "relay"):
            mesh.add_key(name, age_s=86_400)
        return started.enter_context(mesh)

    with ExitStack() as started:
        yield start


@pytest.fixture(scope="module")
def office(open_office):
    return open_office()


@pytest.fixture(scope="module")
def strict():
    with Office(SERVICES / "clerk.py", env=STRICT) as mesh:
        yield mesh


@pytest.fixture(scope="module")
def strict_process():
    with OfficeOfProcesses(SERVICES / "clerk.py", env=STRICT) as mesh:
        yield mesh


@pytest.fixture(scope="module")
def home():
    with Office(SERVICES / "clerk.py", env={"SENNIT_ALLOWED_HOSTS": "clerk.sennit.svc"}) as mesh:
        yield mesh


@pytest.fixture
def unique():
    """A word that no other test uses."""
    return f"w{uuid.uuid4().hex[:12]}"


@pytest.fixture
def ann(office, unique):
    """The token of someone who asks, and who has no tasks yet."""
    return office.token(f"ann-{unique}")


@pytest.fixture
def boss(office):
    return office.token("boss", "approver")
