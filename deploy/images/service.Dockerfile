# One image runs any service: `mallbots serve NAME`. Build it from the root of the repository.
# The target `issuer` adds the development token issuer, for the bundled trial only.
ARG BASE_IMAGE=python:3.13-slim-bookworm

FROM ${BASE_IMAGE} AS build
ENV PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
WORKDIR /source
# The dependencies alone first, so that a change to the code does not install them again.
# The optional secret `ca` is a CA bundle for the package index; it stays out of the image.
COPY pyproject.toml requirements.txt ./
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi \
    && python -m venv /opt/mallbots \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > direct.txt \
    && /opt/mallbots/bin/pip install --quiet --constraint requirements.txt --requirement direct.txt
COPY . .
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi \
    && /opt/mallbots/bin/pip install --quiet --no-deps --prefix /opt/ours .

FROM ${BASE_IMAGE} AS build-issuer
COPY cli/mallbots_cli/stack/recipes/issuer.txt /issuer.txt
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi \
    && python -m venv /opt/issuer \
    && /opt/issuer/bin/pip install --quiet --no-cache-dir --no-deps --requirement /issuer.txt

FROM ${BASE_IMAGE} AS runtime
COPY --from=build /opt/mallbots /opt/mallbots
COPY --from=build /opt/ours /opt/mallbots
ENV PATH=/opt/mallbots/bin:$PATH PYTHONUNBUFFERED=1 MALLOC_ARENA_MAX=1 MALLBOTS_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["mallbots"]

FROM runtime AS issuer
COPY --from=build-issuer /opt/issuer /opt/issuer

# Last, so that it is the default target.
FROM runtime AS service
