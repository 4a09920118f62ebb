"""The Procfile, Compose and Kubernetes each run the registered services, wired as they need."""

import re
import shlex

import pytest
import yaml

from sennit import registry
from sennit.values.settings import Settings

from .containers import stages
from .manifests import AGENTS, CALLEES, EDGES, GATEWAY, ROOT, SERVICES

ENGINEER = "engineer-agent"
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
each_service = pytest.mark.parametrize("name", SERVICES)


def kustomization(folder):
    return yaml.safe_load((ROOT / "k8s" / folder / "kustomization.yaml").read_text())


def procfile():
    lines = re.findall(r"^([\w-]+): (.*)", (ROOT / "Procfile").read_text(), re.MULTILINE)
    return {name: shlex.split(command) for name, command in lines}


def variables(words):
    return dict(word.split("=", 1) for word in words if "=" in word)


def assert_wired(name, env, address=lambda service: f"{service.name}:8000"):
    peers = {url for url in env["SENNIT_PEERS"].split(",") if url.startswith("http")}
    assert peers == {f"http://{address(callee)}" for callee in CALLEES[name] if callee.handler}
    assert {variable: url for variable, url in env.items() if url.endswith("/mcp")} == {
        registry.mcp_variable(callee.name): f"http://{address(callee)}/mcp"
        for callee in CALLEES[name]
        if callee.mcp
    }


def test_compose_and_the_manifests_tell_every_callee_who_asks():
    callees = {f"http://{callee.name}:8000" for each in CALLEES.values() for callee in each}
    literals = kustomization("base")["configMapGenerator"][0]["literals"]
    for env in (COMPOSE["x-environment"], variables(literals)):
        assert {url for url in env["SENNIT_MESH_PEERS"].split(",") if "$" not in url} == callees


def test_each_lists_the_registered_services_and_no_others():
    composed = {name for name, each in COMPOSE["services"].items() if each["image"] == "sennit"}
    based = {entry for entry in kustomization("base")["resources"] if "." not in entry}
    assert set(procfile()) == composed - {"secrets"} == based == set(SERVICES)


@each_service
def test_procfile_wires_it_at_the_usual_ports(name):
    words = procfile()[name]
    assert words[-4:] == ["serve", name, "--port", str(registry.default_port(SERVICES[name]))]
    assert_wired(name, variables(words), lambda each: f"127.0.0.1:{registry.default_port(each)}")


@each_service
def test_compose_wires_it_and_gives_it_only_its_own_secrets(name):
    service = COMPOSE["services"][name]
    assert service["command"] == name
    assert_wired(name, service["environment"])
    assert f"{name}:8000" in service["environment"]["SENNIT_ALLOWED_HOSTS"].split(",")

    mount, made = f"{name}:/var/lib/sennit/keys/{name}", COMPOSE["services"]["secrets"]["volumes"]
    secret = {each.partition(":")[0] for each in made}
    assert [v for v in service["volumes"] if v.partition(":")[0] in secret] == [f"{mount}:ro"]
    assert mount in made and name in COMPOSE["volumes"]


@each_service
def test_compose_locks_it_down_and_lets_it_drain(name):
    service = COMPOSE["services"][name]
    assert service["read_only"] and service["cap_drop"] == ["ALL"]
    assert service["environment"]["SENNIT_AUTH"] == "token"
    assert int(service["stop_grace_period"][:-1]) > Settings.model_fields["drain_s"].default


def test_compose_publishes_only_the_gateway_unless_a_profile_is_asked_for():
    usual = {name: each for name, each in COMPOSE["services"].items() if "profiles" not in each}
    assert [name for name, each in usual.items() if "ports" in each] == [GATEWAY]


def test_compose_joins_each_caller_to_its_callees_and_the_engineer_to_no_other_service():
    def meet(*names):
        ours, theirs = (set(COMPOSE["services"][n].get("networks", ["default"])) for n in names)
        return bool(ours & theirs)

    assert all(meet(*edge) for edge in EDGES) and all(meet(name, "postgres") for name in AGENTS)
    assert {name for name in SERVICES if meet(name, ENGINEER)} == {GATEWAY, ENGINEER}


def test_the_engineer_calls_no_service():
    """So none trusts its key or admits its pod, as the tests of secrets and policies show."""
    assert CALLEES[ENGINEER] == []


def test_no_manifest_opts_out_of_the_sandbox():
    for path in [ROOT / "Dockerfile", ROOT / "compose.yaml", *ROOT.glob("k8s/**/*.yaml")]:
        assert "unsandboxed" not in re.sub("#.*", "", path.read_text()), path


@each_service
def test_kubernetes_wires_it_and_lets_it_call_only_what_it_needs(name):
    [shared], own = kustomization("base")["configMapGenerator"], kustomization(f"base/{name}")
    [settings] = own["configMapGenerator"]
    assert settings["name"] == name and "../../service" in own["components"]
    assert_wired(name, variables(shared["literals"] + settings.get("literals", [])))
    labels = {label for each in own.get("labels", []) for label in each["pairs"]}
    assert labels == {f"calls.sennit/{callee.name}" for callee in CALLEES[name]}


def test_the_builder_is_sent_what_the_dockerfile_copies_and_nothing_else():
    copies = [rest.split()[:-1] for word, rest in stages()["build"] if word == "COPY"]
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if line[0] != "#"]
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule[0] == "!"} == {n for each in copies for n in each}
