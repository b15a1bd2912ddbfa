"""The part of the Pact Broker's API that Pact's own clients use, with its state in memory."""

import base64
import hashlib
import json
from dataclasses import dataclass

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request

ENVIRONMENTS = ["test", "production"]  # A new broker has these two.


@dataclass(frozen=True)
class Publication:
    consumer: str
    version: str
    provider: str
    content: str

    @property
    def digest(self):
        """Results belong to the content, so a version that changes no pact inherits them."""
        return hashlib.sha256(self.content.encode()).hexdigest()


class BrokerStandIn:
    def __init__(self):
        self.authorization = None  # The header to insist on, if any.
        self.publications = []
        self.branches = {}  # (name, version): branch
        self.results = {}  # (digest, provider's version): success
        self.deployed = {environment: {} for environment in ENVIRONMENTS}  # name: version

        api = APIRouter(dependencies=[Depends(self._authenticate)])
        api.get("/")(self._index)
        api.post("/contracts/publish")(self._publish)
        api.get("/pacts/provider/{provider}/for-verification")(self._itself)
        api.post("/pacts/provider/{provider}/for-verification")(self._for_verification)
        api.get("/pact-versions/{digest}")(self._pact)
        api.post("/pact-versions/{digest}/verification-results", status_code=201)(self._verified)
        api.get("/pacticipants/{name}")(self._pacticipant)
        api.put("/pacticipants/{name}/branches/{branch:path}/versions/{version}")(self._branch)
        api.get("/pacticipants/{name}/versions/{version}")(self._version)
        deployments = "/pacticipants/{name}/versions/{version}/deployed-versions/environment"
        api.post(deployments + "/{environment}", status_code=201)(self._deploy)
        api.get("/matrix")(self._matrix)
        self.app = FastAPI()
        self.app.include_router(api)

    def _authenticate(self, request: Request):
        if request.headers.get("authorization") != self.authorization:
            raise HTTPException(401)

    def _index(self, request: Request):
        for_verification = "pacts/provider/{provider}/for-verification"
        links = {
            "pb:publish-contracts": _link(request, "contracts/publish"),
            "pb:provider-pacts-for-verification": _link(request, for_verification),
        }
        return {"_links": links}

    def _itself(self, request: Request):
        return {"_links": {"self": {"href": str(request.url)}}}

    def _publish(self, body: dict):
        name, version = body["pacticipantName"], body["pacticipantVersionNumber"]
        self.branches[name, version] = body["branch"]
        for contract in body["contracts"]:
            content = base64.b64decode(contract["content"]).decode()
            self.publications.append(Publication(name, version, contract["providerName"], content))
        return {
            "logs": [],
            "notices": [{"type": "success", "text": f"Published {name} version {version}"}],
            "_embedded": {"pacticipant": {"name": name}, "version": {"number": version}},
            "_links": {},
        }

    def _for_verification(self, provider: str, body: dict, request: Request):
        branch = body.get("providerVersionBranch")
        digests = {
            pact.digest
            for selector in body["consumerVersionSelectors"]
            for pact in self._select(provider, selector, branch)
        }
        pacts = [
            {
                "shortDescription": "selected",
                "verificationProperties": {
                    "pending": bool(body.get("includePendingStatus"))
                    and not self._has_passed(digest, provider, branch),
                    "notices": [],
                },
                "_links": {"self": _link(request, f"pact-versions/{digest}", name=digest)},
            }
            for digest in sorted(digests)
        ]
        return {"_embedded": {"pacts": pacts}} | self._itself(request)

    def _select(self, provider, selector, provider_branch):
        pacts = [pact for pact in self.publications if pact.provider == provider]
        if selector.get("deployedOrReleased"):
            running = {pair for versions in self.deployed.values() for pair in versions.items()}
            return [pact for pact in pacts if (pact.consumer, pact.version) in running]
        [kind] = (name for name, value in selector.items() if value)
        branch = {"mainBranch": "main", "matchingBranch": provider_branch}[kind]
        on_branch = [pact for pact in pacts if self.branches[pact.consumer, pact.version] == branch]
        latest = {pact.consumer: pact for pact in on_branch}
        return latest.values()

    def _has_passed(self, digest, provider, branch):
        return any(
            success and verified == digest and self.branches.get((provider, version)) == branch
            for (verified, version), success in self.results.items()
        )

    def _pact(self, digest: str, request: Request):
        pact = next(pact for pact in self.publications if pact.digest == digest)
        results = f"pact-versions/{digest}/verification-results"
        links = {
            "pb:provider": _link(request, f"pacticipants/{pact.provider}", name=pact.provider),
            "pb:publish-verification-results": _link(request, results),
        }
        return json.loads(pact.content) | {"_links": links}

    def _verified(self, digest: str, body: dict):
        self.results[digest, body["providerApplicationVersion"]] = body["success"]
        return body

    def _pacticipant(self, name: str, request: Request):
        path = f"pacticipants/{name}/branches/{{branch}}/versions/{{version}}"
        return {"name": name, "_links": {"pb:branch-version": _link(request, path)}}

    def _branch(self, name: str, branch: str, version: str):
        self.branches[name, version] = branch
        return {}

    def _version(self, name: str, version: str, request: Request):
        if (name, version) not in self.branches:
            raise HTTPException(404)
        path = f"pacticipants/{name}/versions/{version}/deployed-versions/environment"
        links = [_link(request, f"{path}/{place}", name=place) for place in ENVIRONMENTS]
        return {"number": version, "_links": {"pb:record-deployment": links}}

    def _deploy(self, name: str, version: str, environment: str):
        self.deployed[environment][name] = version
        return {"currentlyDeployed": True}

    def _matrix(self, environment: str, request: Request):
        query = request.query_params.getlist
        asked = dict(zip(query("q[][pacticipant]"), query("q[][version]"), strict=True))
        if environment not in ENVIRONMENTS or asked.items() - self.branches.keys():
            raise HTTPException(400, "no such environment or version")
        running = self.deployed[environment] | asked
        rows = [
            (pact, running.get(pact.provider))
            for pact in self.publications
            if running.get(pact.consumer) == pact.version
            and asked.keys() & {pact.consumer, pact.provider}
        ]
        outcomes = [self.results.get((pact.digest, version)) for pact, version in rows]
        matrix = [
            {
                "consumer": {"name": pact.consumer, "version": {"number": pact.version}},
                "provider": {"name": pact.provider, "version": version and {"number": version}},
                "verificationResult": None if success is None else {"success": success},
            }
            for (pact, version), success in zip(rows, outcomes, strict=True)
        ]
        deployable = None if None in outcomes and False not in outcomes else all(outcomes)
        return {"summary": {"deployable": deployable}, "notices": [], "matrix": matrix}


def _link(request, path, **more):
    return {"href": f"{request.base_url}{path}", "templated": "{" in path, **more}
