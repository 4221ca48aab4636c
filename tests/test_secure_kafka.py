"""A broker with TLS, SASL and access rules, under which Gistline may not create topics."""

import shutil
import subprocess

import pytest
from confluent_kafka.admin import (
    AclBinding,
    AclOperation,
    AclPermissionType,
    ResourcePatternType,
    ResourceType,
)

from gistline_services.devbroker.broker import Broker, free_port
from gistline_services.kafka.topics import MESSAGE_TYPES
from support.cluster import STAGES, Cluster
from support.needs import need
from support.processes import eventually
from support.texts import EXAMPLES

PASSWORD = "correct-horse-battery"


@pytest.fixture(scope="module")
def secured(java, tmp_path_factory):
    """Yields the broker's plain address for the test's own client, and Gistline's settings."""
    need(shutil.which("openssl"), "making a certificate needs openssl")
    folder, port = tmp_path_factory.mktemp("secure"), free_port()
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    )
    subprocess.run(
        [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    (folder / "both.pem").write_text(
        (folder / "key.pem").read_text() + (folder / "cert.pem").read_text()
    )
    login = "org.apache.kafka.common.security.plain.PlainLoginModule required"
    properties = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": folder / "both.pem",
        "sasl.enabled.mechanisms": "PLAIN",
        "listener.name.sasl_ssl.plain.sasl.jaas.config": f'{login} user_gist="{PASSWORD}";',
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
    }
    broker = Broker(folder / "kafka", free_port(), {"SASL_SSL": port}, properties)
    broker.start()
    yield (
        broker.address,
        {
            "GISTLINE_KAFKA": f"127.0.0.1:{port}",
            "GISTLINE_KAFKA_SECURITY_PROTOCOL": "SASL_SSL",
            "GISTLINE_KAFKA_SSL_CAFILE": str(folder / "cert.pem"),
            "GISTLINE_KAFKA_SASL_USERNAME": "gist",
            "GISTLINE_KAFKA_SASL_PASSWORD": PASSWORD,
        },
    )
    broker.kill()


@pytest.fixture
def cluster(secured, tmp_path):
    address, settings = secured
    with Cluster(address, "gistline", tmp_path) as cluster:
        cluster.env |= settings
        yield cluster


def allow(resource, operation):
    return AclBinding(
        resource,
        "gistline.",
        ResourcePatternType.PREFIXED,
        "User:gist",
        "*",
        operation,
        AclPermissionType.ALLOW,
    )


def test_services_work_over_tls_and_sasl_on_topics_that_others_create(cluster):
    rules = [
        allow(ResourceType.TOPIC, AclOperation.READ),
        allow(ResourceType.TOPIC, AclOperation.WRITE),
        allow(ResourceType.GROUP, AclOperation.READ),
    ]
    for created in cluster.admin.create_acls(rules).values():
        created.result()
    service = cluster.service(*STAGES)
    eventually(lambda: "won't create gistline.summaries" in service.log, explain=cluster.logs)
    assert service.status("/ready") == 503
    for name in MESSAGE_TYPES:
        cluster.create(name)

    assert cluster.command("send", EXAMPLES / "ferry.txt").returncode == 0
    cluster.send([b"poison"])
    assert len(cluster.messages("evaluations", 1)) == 1
    shown = (
        service.log + service.http.get("/metrics").text + str(cluster.messages("dead-letters", 1))
    )
    assert PASSWORD not in shown


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"GISTLINE_KAFKA_SASL_PASSWORD": "wrong-horse"}, "Authentication"),
        ({"GISTLINE_KAFKA_SSL_CAFILE": ""}, "certificate"),
    ],
)
def test_a_wrong_password_or_certificate_stops_the_service(cluster, setting, cause):
    done = cluster.command("service", "ingest", env=setting)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "horse" not in done.stderr
