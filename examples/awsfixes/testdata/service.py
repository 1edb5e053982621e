"""moto on a free loopback port, mended where it answers otherwise than AWS.

The argument is the catalogue of SSL policies, as JSON. The first line of output is the
port. The service ends when its standard input does. GET /calls lists the query calls
that it was sent, since no AWS call reveals a NoEcho parameter.
"""

import io
import json
import logging
import os
import sys
import threading
from urllib.parse import parse_qsl

from moto.cloudformation.exceptions import ValidationError
from moto.cloudformation.models import CloudFormationBackend, Stack
from moto.cognitoidp.models import CognitoIdpIdentityProvider
from moto.core.responses import ActionResult
from moto.ec2.models import ec2_backends
from moto.ec2.models.elastic_network_interfaces import NetworkInterface
from moto.ecr.models import ECRBackend
from moto.ecs.models import Service as EcsService
from moto.elasticache.models import ElastiCacheBackend
from moto.elasticache.responses import ElastiCacheResponse
from moto.elb.models import ELBBackend, FakeHealthCheck
from moto.elbv2.models import FakeAction
from moto.glue.models import GlueBackend
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

CATALOGUE = json.loads(sys.argv[1])


def mend(cls):
    """Replaces the method of the function's name. The function gets moto's own, bound, after self."""

    def install(function):
        original = getattr(cls, function.__name__)
        setattr(cls, function.__name__, lambda self, *args, **kwargs: function(self, original.__get__(self), *args, **kwargs))

    return install


# Classic load balancers


@mend(ELBBackend)
def create_load_balancer(self, create, **request):
    """With no group, AWS attaches the VPC's "default", or in the default VPC one shared "default_elb_" group."""
    ec2 = ec2_backends[self.account_id][self.region_name]
    if not request["security_groups"]:
        vpc = ec2.get_vpc(ec2.get_subnet(request["subnets"][0]).vpc_id) if request["subnets"] else ec2.default_vpc
        name = "default_elb_0a1b2c3d" if vpc.id == ec2.default_vpc.id else "default"
        group = ec2.get_security_group_from_name(name, vpc.id) or ec2.create_security_group(name, "Made by ELB", vpc.id)
        request["security_groups"] = [group.id]
    balancer = create(**request)
    # AWS always has a health check, and the provider crashes without one.
    balancer.health_check = FakeHealthCheck("5", "10", "2", "30", "TCP:80")
    return balancer


@mend(ELBBackend)
def create_load_balancer_policy(self, create, balancer, name, kind, attributes):
    """AWS answers an SSL policy with every switch, after the reference if there was one."""
    if kind == "SSLNegotiationPolicyType":
        key = "Reference-Security-Policy"
        sent = {a["AttributeName"]: a["AttributeValue"] for a in attributes} or {key: "ELBSecurityPolicy-2016-08"}
        enabled = CATALOGUE["predefined"].get(sent.get(key), [])
        answer = {key: sent[key]} if key in sent else {}
        answer |= {switch: sent.get(switch, json.dumps(switch in enabled)) for switch in CATALOGUE["switches"]}
        attributes = [{"AttributeName": k, "AttributeValue": v} for k, v in answer.items()]
    return create(balancer, name, kind, attributes)


# ElastiCache


@mend(ElastiCacheResponse)
def describe_cache_clusters(self, describe):
    """The provider reads a group's engine version and encryption from a member, and moto makes none."""
    member = self._get_param("CacheClusterId")
    for group in list(self.elasticache_backend.replication_groups.values()):
        if member in group.member_clusters:
            cluster = {
                "CacheClusterId": member,
                "CacheClusterStatus": "available",
                "CacheNodeType": group.cache_node_type,
                "CacheParameterGroup": {"CacheParameterGroupName": "default.redis"},
                "Engine": group.engine,
                "EngineVersion": group.engine_version + ".0",
                "TransitEncryptionEnabled": group.transit_encryption_enabled,
            }
            return ActionResult({"CacheClusters": [cluster]})
    return describe()


def modify_replication_group(self):
    """moto lacks this call."""
    group = self.elasticache_backend.replication_groups[self._get_param("ReplicationGroupId")]
    group.description = self._get_param("ReplicationGroupDescription", group.description)
    group.transit_encryption_enabled = self._get_bool_param("TransitEncryptionEnabled", group.transit_encryption_enabled)
    return ActionResult({"ReplicationGroup": group})


ElastiCacheResponse.modify_replication_group = modify_replication_group


@mend(ElastiCacheBackend)
def delete_replication_group(self, delete, **request):
    """moto leaves the group "deleting" for ever."""
    delete(**request)
    return self.replication_groups.pop(request["replication_group_id"])


# CloudFormation


def parameter_list(stack):
    """moto looks for the value among the NoEcho keys, and so masks nothing."""
    secret = stack.resource_map.no_echo_parameter_keys
    return [{"ParameterKey": k, "ParameterValue": "****" if k in secret else v} for k, v in stack.stack_parameters.items()]


Stack.parameter_list = property(parameter_list)
refused_once = set()


@mend(CloudFormationBackend)
def update_stack(self, update, **request):
    """Lets a test fail an update: a stack refuses the value "refused-once" the first time."""
    values = [parameter.get("ParameterValue") for parameter in request["parameters"]]
    if "refused-once" in values and request["name"] not in refused_once:
        refused_once.add(request["name"])
        raise ValidationError(message="The update was refused.")
    return update(**request)


# What the public reports in reports_test.go show AWS answering


# moto answers an empty object in these two places, where AWS answers none.
any_association = NetworkInterface.association.fget
NetworkInterface.association = property(lambda interface: any_association(interface) or None)


@mend(EcsService)
def __init__(self, init, *args, **request):
    init(*args, **request)
    self.network_configuration = self.network_configuration or None


@mend(ECRBackend)
def create_repository(self, create, **request):
    encryption = request["encryption_config"] or {}
    if not encryption.get("kmsKey", "arn:").startswith("arn:"):
        encryption["kmsKey"] = f"arn:aws:kms:{self.region_name}:{self.account_id}:key/{encryption['kmsKey']}"
    return create(**request)


@mend(CognitoIdpIdentityProvider)
def to_json(self, to_json, extended=False):
    answer = to_json(extended)
    if extended and answer["ProviderType"] == "Google":
        added = {"oidc_issuer": "https://accounts.google.com", "token_request_method": "POST", "token_url": "https://www.googleapis.com/oauth2/v4/token"}
        answer["ProviderDetails"] = added | answer["ProviderDetails"]
    return answer


@mend(GlueBackend)
def put_data_catalog_encryption_settings(self, put, catalog_id, data_catalog_encryption_settings):
    passwords = data_catalog_encryption_settings["ConnectionPasswordEncryption"]
    if passwords["ReturnConnectionPasswordEncrypted"]:
        passwords.setdefault("AwsKmsKeyId", "alias/aws/glue")
    return put(catalog_id, data_catalog_encryption_settings)


@mend(FakeAction)
def __init__(self, init, data):
    stickiness = data.get("ForwardConfig", {}).get("TargetGroupStickinessConfig", {})
    if not stickiness.get("Enabled"):
        stickiness.pop("DurationSeconds", None)
    init(data)


# The server

moto = DomainDispatcherApplication(create_backend_app)
one_at_a_time = threading.Lock()  # moto's models are not safe for threads
calls = []


@Request.application
def service(request):
    if not request.host.startswith("127.0.0.1:"):
        return Response("This service forwards nothing.", 403)
    if request.path == "/calls":
        return Response(json.dumps(calls))
    body = request.get_data()
    if request.mimetype == "application/x-www-form-urlencoded":
        calls.append(dict(parse_qsl(body.decode(), keep_blank_values=True)))
    with one_at_a_time:
        return Response.from_app(moto, request.environ | {"wsgi.input": io.BytesIO(body)}, buffered=True)


logging.getLogger("werkzeug").setLevel(logging.ERROR)
# Send each answer in one piece. On a busy machine the AWS SDK for Go may close the connection after
# the headers, and would then repeat a call that was carried out.
WSGIRequestHandler.wbufsize = 1 << 20
server = make_server("127.0.0.1", 0, service, threaded=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.port, flush=True)
sys.stdin.read()
os._exit(0)
