FROM python:3.15.1-slim-trixie

# Kernels are compiled below, for the processor that builds. Another kind compiles its own here.
ENV NUMBA_CACHE_DIR=/var/cache/gistline

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY schemas schemas
COPY shared shared
COPY services services
# "[gpu]" adds torch, which brings its own CUDA libraries.
ARG EXTRAS=""
RUN pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}"

RUN useradd --uid 10001 gistline && install -d -o gistline /var/cache/gistline /var/lib/gistline
USER 10001
WORKDIR /var/lib/gistline
RUN python -c "from gistline_services.process import compile_all; compile_all()"

ENV GISTLINE_HOST=0.0.0.0 GISTLINE_PORT=8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready')"]
ENTRYPOINT ["gistline"]
