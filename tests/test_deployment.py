"""The Compose stack and its monitoring, as far as they can be run without Docker."""

import json
import os
import shutil
import subprocess

import httpx
import pytest
import yaml

from gistline_services.devbroker.broker import free_port, is_listening
from gistline_services.settings import Settings
from support.needs import need
from support.processes import eventually
from support.texts import ARTICLE, REFERENCE, ROOT, TERMS
from support.watching import sources
from support.website import page

pytestmark = pytest.mark.slow

PROMETHEUS = ROOT / "monitoring" / "prometheus"
DASHBOARD = ROOT / "monitoring" / "grafana" / "dashboards" / "gistline.json"
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
OURS = {
    name: service
    for name, service in SERVICES.items()
    if "build" in service and "profiles" not in service
}


def tool(name, *arguments, **keywords):
    need(shutil.which(name), f"needs {name}")
    done = subprocess.run([name, *map(str, arguments)], capture_output=True, text=True, **keywords)
    return done.returncode, done.stdout + done.stderr


def test_compose_is_valid_on_loopback_and_has_no_default_secret(tmp_path):
    (tmp_path / "empty.env").touch()
    command = ["docker-compose", "--env-file", tmp_path / "empty.env", "config", "-q"]
    secrets = {"GISTLINE_TOKEN": "a", "GRAFANA_PASSWORD": "b"}
    assert tool(*command, cwd=ROOT, env=os.environ | secrets) == (0, "")
    with_gpu = [*command[:3], "--profile", "gpu", "config"]
    own_sources = {"GISTLINE_SOURCES": "my.toml"}
    status, output = tool(*with_gpu, cwd=ROOT, env=os.environ | secrets | own_sources)
    assert status == 0, output
    assert str(ROOT / "my.toml") in output
    assert (
        yaml.safe_load(output)["services"]["embed-gpu"]["environment"]["GISTLINE_DEVICE"] == "cuda"
    )
    for name in secrets:
        assert tool(*command, cwd=ROOT, env=os.environ | secrets | {name: ""})[0] != 0
    assert all(
        port.startswith("127.0.0.1:")
        for each in SERVICES.values()
        for port in each.get("ports", [])
    )


def test_the_variables_of_a_kubernetes_service_leave_the_images_port(monkeypatch):
    for name in ("PORT", "PORT_80_TCP", "KAFKA_PORT"):
        monkeypatch.setenv(f"GISTLINE_{name}", "tcp://127.0.0.1:80")
    assert f"GISTLINE_PORT={Settings.of().port}\n" in (ROOT / "Dockerfile").read_text()


@pytest.mark.parametrize("command", [["watch"], ["serve", "--sources"]], ids=["watch", "serve"])
def test_with_a_token_the_open_metrics_name_no_source(command, cluster, website, tmp_path):
    path = sources(tmp_path, terms=[f"{website.url}/rival"])
    daemon = cluster.start(*command, path, token="a-long-secret-token").ready()
    eventually(
        lambda: 'gistline_source_up{source="source 1"} 0' in daemon.http.get("/metrics").text, 20
    )
    assert "rival" not in daemon.http.get("/metrics").text
    assert "127.0.0.1/rival is source 1" in daemon.log


def test_promtool_accepts_the_settings_and_the_alerts_fire_when_they_should():
    for arguments in ("check config prometheus.yml", "test rules alerts.test.yml"):
        status, output = tool("promtool", *arguments.split(), cwd=PROMETHEUS)
        assert status == 0, output
    [job] = yaml.safe_load((PROMETHEUS / "prometheus.yml").read_text())["scrape_configs"]
    assert set(job["dns_sd_configs"][0]["names"]) == set(OURS)


def test_the_dashboard_fits_grafanas_schema(tmp_path):
    version = SERVICES["grafana"]["image"].partition(":")[2].rpartition(".")[0]
    packages = [f"@grafana/schema@{version}", "typescript@7"]
    status, output = tool(
        "npm", "install", "--ignore-scripts", "--no-audit", "--prefix", tmp_path, *packages
    )
    assert status == 0, output

    def check(dashboard):
        source = f'const dashboard: import("@grafana/schema").Dashboard = {dashboard};'
        (tmp_path / "check.ts").write_text(source)
        options = "--noEmit --strict --skipLibCheck --module nodenext --target es2022 check.ts"
        return tool("node", "node_modules/typescript/bin/tsc", *options.split(), cwd=tmp_path)

    assert check(DASHBOARD.read_text()) == (0, "")
    assert check(DASHBOARD.read_text().replace('"gridPos"', '"gridPosition"'))[0] != 0


@pytest.fixture
def stack(cluster, website, tmp_path):
    """Each of Compose's own commands, and a second replica of rank."""
    website.pages = {"/terms": page(TERMS)}
    (tmp_path / "sources.toml").write_text(f'[[terms]]\nurl = "{website.url}/terms"')
    shutil.copy(ROOT / "examples/rules.toml", tmp_path)
    commands = [service["command"] for service in [*OURS.values(), OURS["rank"]]]
    daemons = [
        cluster.start(*(part.removeprefix("/etc/gistline/") for part in command))
        for command in commands
    ]
    return [daemon.ready() for daemon in daemons]


@pytest.fixture
def query(stack, tmp_path):
    need(shutil.which("prometheus"), "needs Prometheus")
    job = {
        "job_name": "gistline",
        "static_configs": [{"targets": [f"127.0.0.1:{each.port}" for each in stack]}],
    }
    settings = {"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(settings))
    port = free_port()
    command = [
        "prometheus",
        "--config.file=prometheus.yml",
        "--storage.tsdb.path=data",
        f"--web.listen-address=127.0.0.1:{port}",
    ]

    def query(expression):
        response = httpx.get(
            f"http://127.0.0.1:{port}/api/v1/query", params={"query": expression}, trust_env=False
        )
        results = response.json()["data"]["result"] if response.status_code == 200 else []
        return [result["value"][1] for result in results if result["value"][1] != "NaN"]

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as prometheus:
        try:
            eventually(lambda: is_listening(port))
            yield query
        finally:
            prometheus.kill()


def test_every_dashboard_query_returns_data_from_the_running_services(stack, query, cluster):
    panels = json.loads(DASHBOARD.read_text())["panels"]
    waiting = {
        target["expr"].replace("$__rate_interval", "1m")
        for panel in panels
        for target in panel.get("targets", [])
    }
    assert len(waiting) > 10

    def all_answer():
        cluster.send([{"text": ARTICLE, "reference": REFERENCE}, b"poison"])
        waiting.difference_update(list(filter(query, waiting)))
        return not waiting

    eventually(all_answer, explain=lambda: waiting)
    eventually(lambda: query("sum(up)") == [str(len(stack))])
    metrics = stack[0].http.get("/metrics").text
    assert tool("promtool", "check", "metrics", input=metrics) == (0, "")
