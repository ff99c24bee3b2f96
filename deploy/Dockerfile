# From the project's root: docker build -f deploy/Dockerfile -t veilpost .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/veilpost && /opt/veilpost/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home veilpost && install -d -o veilpost -m 700 /data
COPY --from=build /opt/veilpost /opt/veilpost
ENV PATH=/opt/veilpost/bin:$PATH VEILPOST_DB=/data/veilpost.db
USER veilpost
WORKDIR /data
VOLUME /data
ENTRYPOINT ["veilpost"]
CMD ["run"]
