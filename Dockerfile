FROM python:3.13-slim

ENV PATH=/opt/codebreaker/bin:$PATH \
    CODEBREAKER_DATA_DIR=/data \
    PYTHONUNBUFFERED=1
WORKDIR /source

COPY requirements.txt ./
RUN python -m venv /opt/codebreaker
RUN pip install --no-cache-dir --requirement requirements.txt

COPY pyproject.toml README.md ./
COPY config config
COPY frontend frontend
COPY games games
RUN pip install --no-cache-dir --no-deps .

RUN useradd --system --uid 10001 codebreaker && install --directory --owner codebreaker /data
USER codebreaker
WORKDIR /data

EXPOSE 8000
# The start period ends at the first success. Until then the server may be migrating.
HEALTHCHECK --interval=10s --timeout=8s --start-period=24h \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["codebreaker", "serve", "--host", "0.0.0.0"]
