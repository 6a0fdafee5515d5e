# The image for the workers and Flower. Extend it with the toolchains that your gates' commands require.
FROM python:3.14-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends git openssh-client make chromium \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/source,rw \
    pip install --no-cache-dir --constraint /source/constraints.txt '/source[bedrock,foundry,vertex]'

RUN useradd --create-home --uid 1000 orchestrator
USER orchestrator
WORKDIR /home/orchestrator

CMD ["orchestrator", "worker"]
