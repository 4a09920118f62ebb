"""What a real API server makes of the manifests, and what their policies allow. No pod runs."""

import ipaddress
import json
import os
import subprocess
import uuid
from contextlib import ExitStack

import pytest
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from sennit.access.keys import Keyring
from sennit.cli.keys import secrets
from sennit.launch.ports import free_ports
from sennit.store.postgres import postgres_engine
from sennit.values.settings import Settings

from .containers import until
from .manifests import AGENTS, EDGES, GATEWAY, ROOT, SERVICES, Rendered, tool

pytestmark = pytest.mark.real

OVERLAYS = sorted(path.name for path in ROOT.glob("k8s/overlays/*"))
STRICTLY = ["--validate=strict", "--warnings-as-errors"]


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("cluster"), uuid.uuid4().hex
    etcd, peers, api = (f"127.0.0.1:{port}" for port in free_ports(3))
    (folder / "tokens").write_text(f"{token},tester,1,system:masters\n")
    (folder / "key").write_bytes(
        ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        )
    )
    servers = {
        "etcd": f"--listen-client-urls=http://{etcd} --advertise-client-urls=http://{etcd} "
        f"--listen-peer-urls=http://{peers}",
        "kube-apiserver": f"--etcd-servers=http://{etcd} --secure-port={api.split(':')[1]} "
        "--bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none "
        "--cert-dir=. --token-auth-file=tokens --service-cluster-ip-range=10.0.0.0/24 "
        "--service-account-key-file=key --service-account-signing-key-file=key "
        f"--service-account-issuer=https://{api}",
    }

    def kubectl(*arguments, text=None):
        login = [f"--server=https://{api}", "--certificate-authority=apiserver.crt"]
        # With no other variable, it cannot find the developer's own cluster.
        env = {"HOME": str(folder), "KUBECONFIG": os.devnull}
        command = [tool("kubectl"), *login, f"--token={token}", *arguments]
        return subprocess.run(
            command, input=text, cwd=folder, env=env, capture_output=True, text=True
        )

    def is_ready():
        assert all(each.poll() is None for each in running), (folder / "log").read_text()[-3000:]
        return kubectl("get", "--raw", "/readyz").returncode == 0

    with ExitStack() as stack:
        log, running = stack.enter_context((folder / "log").open("w")), []
        for name, options in servers.items():
            command = [tool(name), *options.split()]
            server = subprocess.Popen(command, cwd=folder, env={}, stdout=log, stderr=log)
            running.append(stack.enter_context(server))
            stack.callback(server.kill)
        until(is_ready)
        yield kubectl


@pytest.fixture(scope="module")
def prod():
    return Rendered("overlays/prod")


def apply(kubectl, text, *options):
    """The server's complaints."""
    done = kubectl("apply", *STRICTLY, *options, "--filename=-", text=text)
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_server_accepts_the_overlay_without_a_warning(kubectl, overlay):
    assert apply(kubectl, Rendered(f"overlays/{overlay}").text) == ""


def test_the_server_accepts_the_base_with_every_component(kubectl, tmp_path):
    base, *components = (
        os.path.relpath(path, tmp_path)
        for path in [ROOT / "k8s/base", *sorted(ROOT.glob("k8s/comp*/*"))]
    )
    everything = {"namespace": "everything", "resources": [base], "components": components}
    (tmp_path / "kustomization.yaml").write_text(yaml.safe_dump(everything))
    rendered = Rendered(tmp_path)
    assert apply(kubectl, rendered.text) == "" and "claimName: directory" in rendered.text
    assert "name: sennit_queue_age_seconds" in rendered.text


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("readinessProbe", "readynessProbe", "unknown field"),
        ("runAsNonRoot: true", "runAsNonRoot: false", "would violate PodSecurity"),
        ("memory: 1Gi", "memory: 1Mi", "must be less than or equal to memory limit"),
    ],
)
def test_the_server_can_refuse(kubectl, prod, right, wrong, complaint):
    assert apply(kubectl, yaml.safe_dump(prod.all("Namespace")["sennit"])) == ""
    gateway = yaml.safe_dump(prod.all("Deployment")[GATEWAY]).replace(GATEWAY, "trial")
    assert apply(kubectl, gateway, "--dry-run=server") == ""
    assert complaint in apply(kubectl, gateway.replace(right, wrong), "--dry-run=server")


def test_the_pods_secrets_are_made_and_a_retired_key_leaves_them(kubectl, prod, tmp_path, capsys):
    def applied():
        secrets(tmp_path, kubernetes=True)
        assert apply(kubectl, capsys.readouterr().out, "--server-side") == ""
        stored = json.loads(kubectl("get", "secrets", "--output=json").stdout)["items"]
        return {each["metadata"]["name"]: set(each["data"]) for each in stored}

    secrets(tmp_path)
    volumes = [v.get("secret") for pod in prod.pods().values() for v in pod["spec"]["volumes"]]
    assert set(applied()) == {v["secretName"] for v in volumes if v and not v.get("optional")}
    assert prod.all("Secret") == {}

    keyring = Keyring(tmp_path, GATEWAY)
    new = keyring.rotate()
    keyring.retire(now=True)
    assert {file for file in applied()[GATEWAY] if file.endswith(".pem")} == {f"{new}.pem"}


def selects(selector, labels):
    def holds(key, operator, values=()):
        return {"Exists": key in labels, "In": labels.get(key) in values}[operator]

    expressions = selector.get("matchExpressions", [])
    exact = selector.get("matchLabels", {}).items() <= labels.items()
    return exact and all(holds(**expression) for expression in expressions)


def allowed(rendered, source, target, port):
    """Whether the policies let a connection through. An end is a pod, `ns/NAME` or an address."""
    pods = {name: pod["metadata"]["labels"] for name, pod in rendered.pods().items()}
    policies = [each["spec"] for each in rendered.all("NetworkPolicy").values()]

    def is_among(peer, end):
        [(kind, wanted)] = peer.items()
        if end in pods:
            return kind == "podSelector" and selects(wanted, pods[end])
        if end.startswith("ns/"):
            name = {"kubernetes.io/metadata.name": end.removeprefix("ns/")}
            return kind == "namespaceSelector" and selects(wanted, name)
        blocks = [wanted["cidr"], *wanted["except"]] if kind == "ipBlock" else []
        within = [b for b in blocks if ipaddress.ip_address(end) in ipaddress.ip_network(b)]
        return within == [wanted.get("cidr")]

    def lets(pod, direction, side, other):
        own = [p for p in policies if pod in pods and selects(p["podSelector"], pods[pod])]
        own = [policy for policy in own if direction in policy["policyTypes"]]
        return not own or any(
            ("ports" not in rule or port in [each["port"] for each in rule["ports"]])
            and (side not in rule or any(is_among(peer, other) for peer in rule[side]))
            for policy in own
            for rule in policy.get(direction.lower(), [])
        )

    return lets(source, "Egress", "to", target) and lets(target, "Ingress", "from", source)


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_network_policies_allow_the_edges_of_the_design_and_no_others(overlay):
    rendered, public = Rendered(f"overlays/{overlay}"), "203.0.113.1"
    expected = {(caller, callee, 8000) for caller, callee in EDGES}
    expected |= {(agent, "postgres", 5432) for agent in AGENTS}
    expected |= {(agent, public, 443) for agent in AGENTS}
    if overlay == "prod":
        expected |= {("ns/traefik", GATEWAY, 8000)}
        expected |= {("ns/monitoring", name, 9464) for name in SERVICES}
        expected |= {(name, "ns/monitoring", 4318) for name in SERVICES}

    pods = set(rendered.pods())
    ends = [*pods, "ns/traefik", "ns/monitoring", "ns/default", public, "10.1.1.1", "169.254.1.1"]
    assert expected == {
        (source, target, port)
        for source in ends
        for target in ends
        for port in (443, 4318, 5432, 8000, 9464)
        if {source, target} & pods and allowed(rendered, source, target, port)
    }
    assert all(allowed(rendered, name, "ns/kube-system", 53) for name in SERVICES)


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_found_budgeted_scaled_and_given_time_to_drain(prod, name):
    def chosen_by(selector):
        return [n for n, pod in prod.pods().items() if selects(selector, pod["metadata"]["labels"])]

    assert chosen_by({"matchLabels": prod.all("Service")[name]["spec"]["selector"]}) == [name]
    assert chosen_by(prod.all("PodDisruptionBudget")[name]["spec"]["selector"]) == [name]
    assert prod.all("HorizontalPodAutoscaler")[name]["spec"]["scaleTargetRef"]["name"] == name

    pod = prod.pods()[name]["spec"]
    [container] = pod["containers"]
    pause = container["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["terminationGracePeriodSeconds"] > pause + Settings.model_fields["drain_s"].default
    assert container["securityContext"]["readOnlyRootFilesystem"]


def test_postgresql_takes_every_connection_of_the_largest_mesh_during_an_upgrade(prod):
    pool = postgres_engine("postgresql://postgres/sennit", "any").pool
    each_replica = pool.size() + pool._max_overflow + 1  # The queue has its own.
    scalers = prod.all("HorizontalPodAutoscaler")
    replicas = sum(scalers[agent]["spec"]["maxReplicas"] + 1 for agent in AGENTS)
    [server] = prod.pods()["postgres"]["spec"]["containers"]
    assert int(server["args"][-1].removeprefix("max_connections=")) > replicas * each_replica
