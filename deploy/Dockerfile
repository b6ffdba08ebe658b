# From the project's folder: docker build -f deploy/Dockerfile -t rollwright .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/rollwright \
    && /opt/rollwright/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home rollwright \
    && install -d -o rollwright -m 700 /data
COPY --from=build /opt/rollwright /opt/rollwright
COPY --chmod=644 deploy/supervise.py /opt/supervise.py
ENV PATH=/opt/rollwright/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    MPLCONFIGDIR=/data/.matplotlib
USER rollwright
WORKDIR /data
# Railway refuses a VOLUME. With this, the bot will not keep its file where none is mounted.
ENV REQUIRE_VOLUME=yes
# Unhealthy while the bot waits for a restart, or for a person after exit 2 or 3.
HEALTHCHECK CMD ["test", "-e", "/tmp/running"]
CMD ["python", "/opt/supervise.py", "--running", "/tmp/running", "rollwright", "run"]
