FROM python:3.11-slim AS build
RUN python -m venv /opt/tens
WORKDIR /source
COPY requirements/base.txt requirements/base.txt
RUN /opt/tens/bin/pip install --no-cache-dir --require-hashes -r requirements/base.txt
COPY . .
RUN /opt/tens/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home tens && install -d -o tens -g tens /data
COPY --from=build /opt/tens /opt/tens
ENV PATH=/opt/tens/bin:$PATH PYTHONUNBUFFERED=1 TENS_DATA_DIR=/data
USER tens
WORKDIR /data
EXPOSE 8000
CMD ["tens", "serve", "--host", "0.0.0.0"]
